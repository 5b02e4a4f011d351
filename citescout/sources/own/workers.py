"""Work on all cores that survives a crash or an endless loop in native code.

Each process has a pool to itself and one item at a time, so a failure is that item's alone. Loky's processes
never import the caller's main module, so they start from a plain script, a notebook or a thread.
"""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from multiprocessing import resource_tracker
from typing import TypeVar

import loky
from loky.backend import resource_tracker as loky_tracker

from citescout.documents.processes import ENVIRONMENT, IDLE, MOST_WORKERS, begin_work

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_ENVIRONMENT = ENVIRONMENT | {"PYTHONFAULTHANDLER": ""}


@dataclass(frozen=True, slots=True)
class Lost:
    """In place of a result: the process died, or `hung` and was ended."""

    hung: bool


def in_workers(
    work: Callable[[Item], Outcome], items: Sequence[Item], seconds: float
) -> Iterator[tuple[Item, Outcome | Lost]]:
    """Each item with its result, as they finish. An item may take `seconds`."""
    _start_trackers()
    waiting = list(reversed(items))
    free = [_pool() for _ in range(min(loky.cpu_count(), MOST_WORKERS, len(items)))]
    busy: dict[Future[Outcome], tuple[loky.ProcessPoolExecutor, Item, float]] = {}
    finished: list[tuple[Item, Outcome | Lost]] = []
    try:
        while waiting or busy:
            while waiting and free:
                future = free[-1].submit(work, waiting[-1])
                busy[future] = free.pop(), waiting.pop(), time.monotonic() + seconds
            # Only now, so that no worker waits for what the caller does with these.
            yield from finished
            finished.clear()
            soonest = min(deadline for *_, deadline in busy.values())
            wait(busy, max(soonest - time.monotonic(), 0), FIRST_COMPLETED)
            for future, (pool, item, deadline) in list(busy.items()):
                if not (is_done := future.done()) and time.monotonic() < deadline:
                    continue
                del busy[future]
                if is_done and not isinstance(future.exception(), loky.BrokenProcessPool):
                    free.append(pool)
                    finished.append((item, future.result()))
                else:
                    pool.shutdown(kill_workers=True)
                    free.append(_pool())
                    finished.append((item, Lost(hung=not is_done)))
        yield from finished
    finally:
        for pool, *_ in busy.values():
            pool.shutdown(kill_workers=True)
        for pool in free:
            pool.shutdown(wait=False)


def _start_trackers() -> None:
    """These two helpers of the pools take their environment from this process alone."""
    was_safe = "PYTHONSAFEPATH" in os.environ
    os.environ.setdefault("PYTHONSAFEPATH", "1")
    try:
        loky_tracker.ensure_running()
        if os.name == "posix":
            resource_tracker.ensure_running()
    finally:
        if not was_safe:
            os.environ.pop("PYTHONSAFEPATH", None)


def _pool() -> loky.ProcessPoolExecutor:
    return loky.ProcessPoolExecutor(
        1, timeout=IDLE, initializer=begin_work, initargs=(os.getpid(),), env=_ENVIRONMENT
    )
