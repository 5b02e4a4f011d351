"""What the benchmarks share: the data, a home of their own, and the cost of a command."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import citescout
from graphdb.server import LocalServer

SHARED = Path(__file__).parents[2] / "shared"
CORPORA = SHARED / "corpora"
CITESCOUT = Path(sys.executable).with_name("citescout")


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float  # peak resident memory, the server's not included

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:,.0f} MB"


@contextmanager
def fresh_home() -> Iterator[citescout.Scout]:
    """An empty graph on a running server, which commands started inside the block reach too."""
    os.environ.pop("NEO4J_URI", None)
    with tempfile.TemporaryDirectory() as home:
        os.environ["CITESCOUT_HOME"] = home
        with citescout.connect() as scout:
            try:
                scout.cypher("RETURN 1")
                yield scout
            finally:
                LocalServer(scout.settings).stop()


def measure(*command: str | Path) -> Cost:
    """Run a command to its end, discarding its results. Linux and macOS only."""
    with tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            errors.seek(0)
            raise RuntimeError(f"{command} failed:\n{errors.read()}")
    return Cost(seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))
