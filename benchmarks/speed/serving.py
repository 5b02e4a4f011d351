"""What the web API and MCP add to a call, and whether the web app holds up under twenty clients."""

import json
import os
import subprocess
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from http.client import HTTPConnection
from urllib.parse import urlsplit

import mcp
import psutil
from anyio.from_thread import start_blocking_portal
from urllib3 import encode_multipart_formdata

from benchmarks.harness import CITESCOUT
from benchmarks.speed.bench import PDF, Bench, seconds_in_turn

CLIENTS, ROUNDS, RUNS, WARM_UPS = 20, 6, 15, 5
# A request may take this many times the Python call, plus so many seconds.
FACTOR, ALLOWANCE = 1.3, 0.010
# Memory is level if the later half of the rounds adds less than this share.
LEVEL = 0.05

Call = tuple[str, dict[str, object]]


class Client:
    """One kept-alive connection."""

    def __init__(self, link: str) -> None:
        parts = urlsplit(link)
        self._connection = HTTPConnection(parts.netloc)
        token = parts.query.removeprefix("token=")
        self._headers = {"Authorization": f"Bearer {token}"}

    def ask(self, name: str, arguments: dict[str, object]) -> bytes:
        if name == "check":
            sent, kind = encode_multipart_formdata({"file": (PDF.name, PDF.read_bytes())})
        else:
            sent, kind = json.dumps(arguments).encode(), "application/json"
        self._connection.request("POST", f"/api/{name}", sent, {**self._headers, "Content-Type": kind})
        reply = self._connection.getresponse()
        body = reply.read()
        if reply.status != 200:
            raise RuntimeError(f"{name} answered {reply.status}: {body!r:.300}")
        return body


@contextmanager
def _serving() -> Iterator[tuple[str, psutil.Process]]:
    command = [CITESCOUT, "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        try:
            yield server.stdout.readline().strip(), psutil.Process(server.pid)
        finally:
            server.terminate()


@contextmanager
def _assistant() -> Iterator[Callable[[str, dict[str, object]], None]]:
    server = mcp.StdioServerParameters(command=str(CITESCOUT), args=["mcp"], env=dict(os.environ))
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(mcp.Client(server)) as client:

        def ask(name: str, arguments: dict[str, object]) -> None:
            reply = portal.call(client.call_tool, name, {"path": str(PDF)} if name == "check" else arguments)
            if reply.is_error:
                raise RuntimeError(f"{name} answered {reply.content!r:.300}")

        yield ask


def _calls(bench: Bench) -> dict[str, Call]:
    """With `k` given, since a tool's default may be another."""
    papers, title = bench.papers, bench.titles[1]
    return {
        "recommend, 1 paper": ("recommend", {"papers": papers[-1:]}),
        "recommend, 50 papers": ("recommend", {"papers": papers}),
        "recommend, text": ("recommend", {"text": title}),
        "reading_path": ("reading_path", {"papers": papers[-1:]}),
        "search": ("search", {"text": " ".join(title.split()[:3]), "k": 10}),
        "show": ("show", {"what": papers[-1]}),
    }


def served(bench: Bench) -> None:
    calls = _calls(bench) | {"check PDF": ("check", {"draft": PDF})}
    with _serving() as (link, _), _assistant() as use_tool:
        for label, (name, arguments) in calls.items():
            with bench.step(f"Warm: {label}") as report:
                works = [
                    partial(getattr(bench.scout, name), **arguments),
                    partial(Client(link).ask, name, arguments),
                    partial(use_tool, name, arguments),
                ]
                own, *others = seconds_in_turn(works, RUNS, WARM_UPS)
                web, tool = (
                    f"{1000 * taken:.0f} ms{' (too slow)' * (taken > FACTOR * own + ALLOWANCE)}"
                    for taken in others
                )
                report(f"Python {1000 * own:.0f} ms; web {web}; MCP {tool}")


def crowded(bench: Bench) -> None:
    calls = _calls(bench)
    with bench.step(f"{CLIENTS} web clients at once") as report, _serving() as (link, server):

        def everything(first: int) -> dict[str, bytes]:
            client, labels = Client(link), [*calls]
            order = labels[first % len(labels) :] + labels[: first % len(labels)]
            return {label: client.ask(*calls[label]) for label in order}

        alone, megabytes = everything(0), []
        with ThreadPoolExecutor(CLIENTS) as clients:
            for _ in range(ROUNDS):
                answers = clients.map(everything, range(CLIENTS))
                assert all(each == alone for each in answers), "An answer differs from that of one alone"
                megabytes.append(server.memory_info().rss / 1e6)
        memory = f"MB after each round: {', '.join(f'{each:.0f}' for each in megabytes)}"
        assert megabytes[-1] < (1 + LEVEL) * megabytes[ROUNDS // 2 - 1], f"Memory grows. {memory}"
        report(f"{ROUNDS * CLIENTS * len(calls)} requests, each answered as if alone; {memory}")
