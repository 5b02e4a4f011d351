"""A connection that runs the queries of `cypher/` by name and turns driver failures into our errors."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import TypeVar

import neo4j
from neo4j.exceptions import AuthError, DriverError, Neo4jError, ServiceUnavailable, SessionExpired

import cypher
from graphdb import disk
from graphdb.errors import DiskError, HaltedError, ServerError
from graphdb.overlapping import in_twos
from graphdb.settings import Address

T = TypeVar("T")

# Long enough to outlast a deadlock or a change of leader; the driver's 30 s feels like a hang.
RETRY_SECONDS = 8
NODES_PER_PAGE = 5000
TURN_SECONDS = 10
# How Neo4j says that it could not write its log, or has given up writing since.
_HALTED_CODES = ("ReadOnly", "TransactionLogError", "DatabaseUnavailable")
_HALTED_WORDS = ("critical error", "No space left", "Could not append")

# Set by the holder of the graph's lock. It raises to keep a transaction from being committed.
before_commit = ContextVar[Callable[[], None]]("before_commit", default=lambda: None)
# Set by `trail.counted`. It is the last step of a transaction.
counting = ContextVar[Callable[["Transaction"], None]]("counting", default=lambda _: None)


class _Items(list[object]):
    def __repr__(self) -> str:
        return f"<{len(self)} items>"


class _Bytes(bytes):
    def __repr__(self) -> str:
        return f"<{len(self)} bytes>"


def _briefly(parameters: Mapping[str, object]) -> dict[str, object]:
    """The driver spells out all parameters for a log that is off. That takes ten times as long as sending."""
    return {
        name: _Items(value)
        if isinstance(value, list)
        else _Bytes(value)
        if isinstance(value, bytes)
        else value
        for name, value in parameters.items()
    }


def _says_halted(error: Neo4jError) -> bool:
    code, message = error.code or "", error.message or ""
    # A client's error may quote the user's own text.
    is_servers = not code.startswith("Neo.ClientError")
    return any(part in code for part in _HALTED_CODES) or (
        is_servers and any(part in message for part in _HALTED_WORDS)
    )


class Transaction:
    """Several named queries that commit or fail together. `touched` and `commits` are for `trail.py`."""

    def __init__(
        self, transaction: neo4j.ManagedTransaction, ending: threading.Lock, turn: ExitStack
    ) -> None:
        self.touched: set[str] = set()
        self.commits = 1
        self.is_schema = self.changed_schema = self._has_turn = False
        self._transaction, self._ending, self._turn = transaction, ending, turn

    def run(self, query: str, /, **parameters: object) -> list[neo4j.Record]:
        records = list(result := self._transaction.run(cypher.load(query), _briefly(parameters)))
        if (summary := result.consume()).query_type == "s":
            self.is_schema = True
            self.changed_schema |= summary.counters.contains_updates
        return records

    def count_previous(self) -> None:
        self.commits += 1

    def take_turn(self) -> None:
        """Wait until no other thread is between this call and its commit, before locking what all of them do.

        Queueing for a lock on the server makes Neo4j report deadlocks that are none. A true one, by way of a
        curator's transaction, shows only there, hence the timeout.
        """
        if not self._has_turn and self._ending.acquire(timeout=TURN_SECONDS):
            self._turn.callback(self._ending.release)
        self._has_turn = True


class Graph:
    """One Neo4j database. Reads and writes are told apart, so that a cluster routes them."""

    def __init__(self, address: Address, cache: Path | None = None) -> None:
        """`cache` is a folder in which imports may keep an index of the ledger."""
        self.address, self.cache = address, cache
        self._ending = threading.Lock()
        self._bookmarks = neo4j.GraphDatabase.bookmark_manager()
        with self.explained():
            self._driver = neo4j.GraphDatabase.driver(
                address.uri,
                auth=(address.username, address.password),
                max_transaction_retry_time=RETRY_SECONDS,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
            try:
                self._driver.verify_connectivity()
                if address.uri.startswith("neo4j"):
                    self._catch_up()
            except BaseException:
                self._driver.close()
                raise

    def close(self) -> None:
        self._driver.close()

    def read(self, query: str, /, **parameters: object) -> list[neo4j.Record]:
        return self.stream(query, list, **parameters)

    def stream(self, query: str, take: Callable[[Iterable[neo4j.Record]], T], /, **parameters: object) -> T:
        """Read, and hand the records to `take` as they come. It starts again if a cluster loses a member."""
        # Unlike a session, this sends the query without waiting for its transaction to begin.
        with self.explained():
            return self._driver.execute_query(
                cypher.load(query),
                _briefly(parameters),
                routing_=neo4j.RoutingControl.READ,
                database_=self.address.database,
                bookmark_manager_=self._bookmarks,
                result_transformer_=take,
            )

    def pages(self, query: str, nodes: Sequence[int], /, **parameters: object) -> Iterator[neo4j.Record]:
        """Read with a page of these internal ids at a time as `$nodes`, so that no transaction holds much."""

        def page(start: int) -> list[neo4j.Record]:
            return self.read(query, nodes=nodes[start : start + NODES_PER_PAGE], **parameters)

        for records in in_twos(page, range(0, len(nodes), NODES_PER_PAGE)):
            yield from records

    def write(self, query: str, /, **parameters: object) -> list[neo4j.Record]:
        return self.transaction(lambda tx: tx.run(query, **parameters))

    def transaction(self, work: Callable[[Transaction], T]) -> T:
        """Run `work` in one write transaction. It runs again after a deadlock, so it must be repeatable."""

        def guarded(managed: neo4j.ManagedTransaction) -> tuple[T, Transaction]:
            turn.close()
            result = work(tx := Transaction(managed, self._ending, turn))
            if not tx.is_schema:
                counting.get()(tx)
            before_commit.get()()
            return result, tx

        disk.require_least(self.address.folder)
        with ExitStack() as turn, self.session() as session:
            result, tx = session.execute_write(guarded)
        # A change of the schema can write nothing else, so the next transaction counts it.
        if tx.changed_schema:
            self.transaction(Transaction.count_previous)
        return result

    def run_text(self, text: str, parameters: Mapping[str, object] | None = None) -> list[neo4j.Record]:
        """Run Cypher that is not one of our files, in a transaction of its own making."""
        try:
            disk.require_least(self.address.folder)
        except DiskError as full:
            # Only the server can tell whether this text writes.
            with self.session(neo4j.READ_ACCESS) as session:
                try:
                    return list(session.run(text, dict(parameters or {})))
                except Neo4jError as error:
                    if error.code == "Neo.ClientError.Statement.AccessMode":
                        raise full from None
                    raise
        with self.session() as session:
            return list(session.run(text, dict(parameters or {})))

    def last_transaction(self) -> frozenset[str]:
        """The bookmark of the newest commit. Later reads on this connection wait until it is whole."""
        # A session that may write is served by a cluster's leader, which alone is sure to know.
        with self.session() as session:
            session.run(cypher.load("internal/schema/nothing")).consume()
            return session.last_bookmarks().raw_values

    def _catch_up(self) -> None:
        """Have a cluster show what earlier commands wrote. Without a leader it can still be read."""
        with suppress(ServerError):
            self.last_transaction()

    @contextmanager
    def session(self, access: str = neo4j.WRITE_ACCESS) -> Iterator[neo4j.Session]:
        """A driver session that sees this connection's earlier writes, for streaming large results."""
        with (
            self.explained(),
            self._driver.session(
                database=self.address.database, bookmark_manager=self._bookmarks, default_access_mode=access
            ) as session,
        ):
            yield session

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turn the driver's failures into our errors."""
        uri, folder = self.address.uri, self.address.folder
        try:
            yield
        except AuthError as error:
            raise ServerError(
                f"Neo4j at {uri} refused the password of user {self.address.username}. "
                "Check NEO4J_USERNAME and NEO4J_PASSWORD."
            ) from error
        except (ServiceUnavailable, SessionExpired) as error:
            raise ServerError(
                f"Neo4j at {uri} does not answer. Run the command again; "
                "if NEO4J_URI is set, check that address and that its server is running."
            ) from error
        except Neo4jError as error:
            if folder and _says_halted(error):
                raise HaltedError(
                    f"Neo4j has stopped writing, as it does when its disk fills; {disk.describe(folder)} "
                    "now. Nothing that was saved is lost. Make room there, then run `citescout db start`."
                ) from error
            raise ServerError(f"Neo4j refused the request: {error.message}") from error
        except DriverError as error:
            raise ServerError(f"Cannot use Neo4j at {uri}: {error}") from error
