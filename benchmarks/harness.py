"""What the benchmarks share: the data, a home of their own, and the cost of a command."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from unittest.mock import patch

import psutil

import citescout
from graphdb.server import LocalServer

SHARED = Path(__file__).parents[2] / "shared"
CORPORA = SHARED / "corpora"
CITESCOUT = Path(sys.executable).with_name("citescout")
MAXRSS_PER_MEGABYTE = 1e6 if sys.platform == "darwin" else 1e6 / 1024

Command = Sequence[str | Path]

# A process starts with its parent's peak memory as its own, so the parent of a command must be this small.
LAUNCHER = """
import os, signal, sys, time
limit, *command = sys.argv[1:]
start = time.perf_counter()
quiet = (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)
pid = os.posix_spawnp(command[0], command, os.environ, file_actions=[quiet])
signal.signal(signal.SIGALRM, lambda *_: os.kill(pid, signal.SIGKILL))
signal.alarm(int(limit))
_, status, usage = os.wait4(pid, 0)
signal.alarm(0)
print(os.waitstatus_to_exitcode(status), time.perf_counter() - start, usage.ru_maxrss, sum(usage[:2]))
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float  # peak resident memory, the server's not included
    stopped: bool = False
    cpu_seconds: float = 0  # likewise without the server

    def __str__(self) -> str:
        return f"{'stopped unfinished after ' * self.stopped}{self.seconds:.2f} s, {self.megabytes:,.0f} MB"


@contextmanager
def at_home(home: Path) -> Iterator[citescout.Scout]:
    """This home's graph on a running server, which commands started inside the block reach too."""
    with patch.dict(os.environ, CITESCOUT_HOME=str(home)):
        os.environ.pop("NEO4J_URI", None)
        with citescout.connect() as scout:
            try:
                scout.cypher("RETURN 1")
                yield scout
            finally:
                LocalServer(scout.settings).stop()


@contextmanager
def fresh_home() -> Iterator[citescout.Scout]:
    """An empty graph, which is gone after the block."""
    with tempfile.TemporaryDirectory() as home, at_home(Path(home)) as scout:
        yield scout


def server_of(scout: citescout.Scout) -> psutil.Process:
    launch = LocalServer(scout.settings).folder.read_launch()
    assert launch and launch.pid
    return psutil.Process(launch.pid)


def measure(*command: str | Path, limit: int = 0) -> Cost:
    """Run a command to its end, or for `limit` seconds, discarding its results. Linux and macOS only."""
    launcher = [sys.executable, "-IS", "-c", LAUNCHER, str(limit), *map(str, command)]
    done = subprocess.run(launcher, capture_output=True, text=True, check=False)
    code, seconds, peak, cpu_seconds = map(float, done.stdout.split() or (1, 0, 0, 0))
    stopped = 0 < limit <= seconds
    if code and not stopped:
        raise RuntimeError(f"{' '.join(map(str, command))[:200]} ended with {code:.0f}:\n{done.stderr}")
    return Cost(seconds, peak / MAXRSS_PER_MEGABYTE, stopped, cpu_seconds)


def in_turn(commands: Mapping[str, Command], runs: int, warm_ups: int = 1, limit: int = 0) -> dict[str, Cost]:
    """The median cost of each command. Taking turns spreads any drift of the machine evenly."""
    rounds = [[measure(*words, limit=limit) for words in commands.values()] for _ in range(warm_ups + runs)]
    return {
        name: Cost(
            median(cost.seconds for cost in costs),
            median(cost.megabytes for cost in costs),
            any(cost.stopped for cost in costs),
            median(cost.cpu_seconds for cost in costs),
        )
        for name, *costs in zip(commands, *rounds[warm_ups:], strict=True)
    }
