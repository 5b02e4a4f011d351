"""One thread for a query's matrix products.

They are too small to gain from more, and idle BLAS threads spin on the cores that Neo4j needs next.
Queries take turns too: two at once would hand the interpreter to each other at every small array.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from threading import Lock
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from threadpoolctl import ThreadpoolController

# Then numpy has started no threads, and a cold query need not look for them.
_IS_ALONE = os.environ.get("OMP_NUM_THREADS") == "1"
_turn = Lock()


@cache
def _controller() -> "ThreadpoolController":
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


@contextmanager
def one_thread() -> Iterator[None]:
    with _turn, nullcontext() if _IS_ALONE else _controller().limit(limits=1, user_api="blas"):
        yield
