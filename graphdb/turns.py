"""Transactions that run side by side, and end one at a time on the same locked node."""

import threading
from collections.abc import Callable
from contextlib import ExitStack
from typing import TypeVar

from graphdb.connection import Graph, Transaction

T = TypeVar("T")

TURN_SECONDS = 10


class Turns:
    """Queueing for a lock on the server makes Neo4j report deadlocks that are none, so threads queue here."""

    def __init__(self) -> None:
        self._ending = threading.Lock()

    def transaction(
        self, graph: Graph, work: Callable[[Transaction], T], end: Callable[[Transaction, T], None]
    ) -> T:
        """Run `work`, then wait for the turn to run `end` with its result and to commit."""

        def both(tx: Transaction) -> T:
            turn.close()
            result = work(tx)
            # A true deadlock, by way of a curator's transaction, shows only on the server, hence the timeout.
            if self._ending.acquire(timeout=TURN_SECONDS):
                turn.callback(self._ending.release)
            end(tx, result)
            return result

        with ExitStack() as turn:
            return graph.transaction(both)
