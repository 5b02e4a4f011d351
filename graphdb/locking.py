"""Who may write when: one lock for the whole graph, on every machine. docs/graph.md has the rules.

The lock is a transaction that creates a unique node and is never committed. So it stores nothing, needs no
room on the disk, outlives a restore, and is freed by the server when a killed command's connection drops.
Whoever holds it may take it again. Queries and Browser never take it.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar, copy_context

import neo4j
from neo4j.exceptions import DriverError, Neo4jError

import cypher
from graphdb import disk, schema
from graphdb.connection import Graph, before_commit
from graphdb.errors import CitescoutError, GraphError, HaltedError, ServerError
from graphdb.progress import notes
from graphdb.settings import Address

CONSTRAINT = "citescout_lock"
PATIENCE_SECONDS = 2
# Neo4j reports deadlocks that are none when several transactions queue for one lock.
_STILL_WAITING = (".DeadlockDetected", ".LockAcquisitionTimeout")

_held = ContextVar[Address | None]("held", default=None)


@contextmanager
def writing(graph: Graph, work: str, *, begun_on: schema.State | None = None) -> Iterator[None]:
    """Be the only command that changes the graph, which is then ours, whole and indexed.

    `work` begins a sentence, as in "An import". `begun_on` is what `reading` gave to work that rests on it.
    """
    schema.inspect(graph)
    with replacing(graph, work):
        if begun_on and schema.inspect(graph).generation != begun_on.generation:
            raise GraphError(
                f"{work} began on a graph that a restore or an import has since replaced, so its result was "
                "not stored. Run the command again."
            )
        schema.ensure(graph)
        yield


@contextmanager
def replacing(graph: Graph, work: str) -> Iterator[None]:
    """Be the only command that changes the database, whatever it holds."""
    with ExitStack() as stack:
        if _held.get() != graph.address:
            disk.require(work, disk.in_graph(graph, 1))
            if not graph.read("internal/locking/exists"):
                graph.write("internal/locking/constraint")
            stack.enter_context(_locked(graph, work))
        yield


@contextmanager
def reading(graph: Graph, work: str) -> Iterator[schema.State]:
    """Read all of a graph that no command is changing, and that no import has left half done."""
    with copying(graph, work):
        state = schema.inspect(graph)
        if state.unfinished:
            raise GraphError(f"{work} needs the whole graph. {state.warning}")
        yield state
        require_unchanged(graph, state)


@contextmanager
def copying(graph: Graph, work: str) -> Iterator[None]:
    """Keep commands from changing the database, whatever it holds. Nothing is written.

    Where even that is forbidden, as it is to a read-only account, the caller's own check must do.
    """
    with ExitStack() as stack:
        if _held.get() != graph.address and graph.read("internal/locking/exists"):
            try:
                stack.enter_context(_locked(graph, work))
            except ServerError as error:
                if not (isinstance(error, HaltedError) or _is_forbidden(error.__cause__)):
                    raise
        yield


def prepare(graph: Graph) -> None:
    """Mark and index an empty database, for writes that take no lock."""
    with writing(graph, "Preparing the graph"):
        pass


def require_unchanged(graph: Graph, state: schema.State) -> None:
    if schema.inspect(graph) != state:
        raise GraphError("An import or a restore changed the graph meanwhile. Run the command again.")


def renew(graph: Graph) -> None:
    """Say that this is another graph from now on, so that work begun on the old one is not stored."""
    graph.write("internal/locking/renew")


def require_writable(graph: Graph) -> None:
    """Raise `HaltedError` if the local server takes no writes. It neither waits nor writes."""
    with graph.session() as session:
        session.begin_transaction().run(cypher.load("internal/locking/take"), name=None).consume()


@contextmanager
def _locked(graph: Graph, work: str) -> Iterator[None]:
    with ExitStack() as stack:
        waiting = threading.Timer(PATIENCE_SECONDS, copy_context().run, [_name_the_holder, graph])
        waiting.start()
        try:
            while (holder := _take(graph, work, stack)) is None:
                stack.close()
        finally:
            waiting.cancel()
        stack.callback(_held.reset, _held.set(graph.address))
        stack.callback(before_commit.reset, before_commit.set(_guard(holder)))
        yield


def _take(graph: Graph, work: str, stack: ExitStack) -> neo4j.Transaction | None:
    with graph.explained():
        # A timeout of 0 lifts the server's own. Closing the session rolls the transaction back.
        session = stack.enter_context(graph.session())
        holder = session.begin_transaction(metadata={"citescout": work}, timeout=0)
        try:
            holder.run(cypher.load("internal/locking/take"), name="graph").consume()
        except Neo4jError as error:
            if (error.code or "").endswith(_STILL_WAITING):
                return None
            raise
        return holder


def _guard(holder: neo4j.Transaction) -> Callable[[], None]:
    """Writes use other connections than the lock does, so each makes sure that it is still held."""
    one_at_a_time = threading.Lock()

    def check() -> None:
        try:
            with one_at_a_time:
                holder.run(cypher.load("internal/schema/nothing")).consume()
        except (DriverError, Neo4jError) as error:
            raise ServerError(
                "The connection to Neo4j was interrupted, so this command stopped. Run it again to finish it."
            ) from error

    return check


def _name_the_holder(graph: Graph) -> None:
    work = "Another command"
    with suppress(CitescoutError):
        work = next((row["work"] for row in graph.read("internal/locking/holder")), work)
    notes.info(f"{work} is under way. Waiting for it to finish.")


def _is_forbidden(error: BaseException | None) -> bool:
    return isinstance(error, Neo4jError) and any(
        word in (error.code or "") for word in ("Forbidden", "ReadOnly", "NotALeader")
    )
