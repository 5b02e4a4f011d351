"""One thread for a query's matrix products.

They are too small to gain from more, and idle BLAS threads spin on the cores that Neo4j needs next.
"""

import os
from contextlib import ExitStack
from functools import cache
from threading import Lock
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from threadpoolctl import ThreadpoolController

# Then numpy has started no threads, and a cold query need not look for them.
_IS_ALONE = os.environ.get("OMP_NUM_THREADS") == "1"


@cache
def _controller() -> "ThreadpoolController":
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


class _SharedLimit:
    """The limit is the whole process's, so the first query to come sets it and the last to leave lifts it."""

    def __init__(self) -> None:
        self._counting, self._queries, self._limit = Lock(), 0, ExitStack()

    def __enter__(self) -> None:
        with self._counting:
            if not (self._queries or _IS_ALONE):
                self._limit.enter_context(_controller().limit(limits=1, user_api="blas"))
            self._queries += 1

    def __exit__(self, *exception: object) -> None:
        with self._counting:
            self._queries -= 1
            if not self._queries:
                self._limit.close()


one_thread = _SharedLimit()
