"""Replacing the graph with a backup. The marker says `restoring` from first to last write."""

import secrets
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from neo4j.exceptions import ClientError, DatabaseError

import cypher
from graphdb import disk, schema
from graphdb.backup.archive import Archive
from graphdb.backup.contents import Contents, contents_of, index_statements, refuse_newer
from graphdb.backup.loading import Loader
from graphdb.backup.saving import back_up
from graphdb.connection import Graph, Transaction
from graphdb.errors import GraphError, ServerError
from graphdb.progress import notes


@dataclass(frozen=True)
class Restored:
    """`saved` holds the graph that was replaced. `problems` names the indexes that the server refused."""

    saved: Path | None
    problems: tuple[str, ...]


def restore(graph: Graph, archive: Archive, copies: Path, *, server_is_ours: bool) -> Restored:
    """Save the graph in the folder `copies`, then replace it."""
    refuse_newer(archive.header.format, "The graph in this backup")
    disk.require("This restore", disk.in_graph(graph, _growth(graph, archive)))
    token = secrets.token_hex(8)
    saved = _begin(graph, token, copies, server_is_ours)
    for name in index_statements(graph):
        if server_is_ours or name in archive.header.indexes:
            graph.write("internal/backup/drop_constraint", name=name)
            graph.write("internal/backup/drop_index", name=name)
    graph.run_text(cypher.load("internal/backup/delete_relationships"), {"token": token})
    graph.run_text(cypher.load("internal/backup/delete_nodes"), {"token": token})
    loader = Loader(graph, token)
    loader.load(archive)
    problems = tuple(filter(None, (_make_index(graph, *index) for index in archive.header.indexes.items())))
    graph.read("internal/schema/await")
    loader.finish(archive.header)
    return Restored(saved, problems)


def _growth(graph: Graph, archive: Archive) -> int:
    """The space of the present graph is used again. Saving that graph has a check of its own."""
    header = archive.header
    size = disk.stored_size(header.nodes, header.relationships, archive.size)
    folder = graph.address.folder
    return max(size - disk.folder_size(folder / "databases"), 0) if folder else 0


def _begin(graph: Graph, token: str, copies: Path, server_is_ours: bool) -> Path | None:
    """Save the graph, and mark it as being restored only if that copy is still all of it."""
    _replaceable(graph, server_is_ours)
    graph.write("internal/backup/await_writers")
    before = graph.last_transaction()
    saved = _save(graph, _replaceable(graph, server_is_ours), copies)

    def mark(transaction: Transaction) -> None:
        transaction.run("internal/backup/await_writers")
        if graph.last_transaction() != before:
            raise GraphError(
                "The graph changed while it was being saved, so it was not replaced. "
                "Let the import, training or edits finish, then run the command again."
            )
        transaction.run(
            "internal/backup/begin", format=schema.FORMAT, token=token, saved=saved and str(saved)
        )

    graph.transaction(mark)
    return saved


def _replaceable(graph: Graph, server_is_ours: bool) -> Contents:
    contents = contents_of(graph)
    if not (server_is_ours or contents.is_empty or contents.restoring):
        raise GraphError(
            f"The database at {graph.address.uri} is not empty, and Citescout never clears a server that it "
            "does not run. It was left untouched. Point NEO4J_URI or NEO4J_DATABASE at an empty database."
        )
    return contents


def _save(graph: Graph, contents: Contents, copies: Path) -> Path | None:
    """The copy of the last whole graph. Half a graph is saved too: it may have been edited since."""
    saved = Path(contents.saved) if contents.restoring and contents.saved else None
    if not contents.is_empty:
        copies.mkdir(mode=0o700, parents=True, exist_ok=True)
        kind = "unfinished" if contents.restoring else "replaced"
        copy = copies / f"{kind}-{datetime.now():%Y-%m-%d-%H%M%S}-{secrets.token_hex(2)}.backup"
        back_up(graph, copy, unfinished_too=True)
        if not contents.restoring:
            saved = copy
    if saved:
        notes.info("The graph as it was is saved in %s", saved)
    return saved


def _make_index(graph: Graph, name: str, statement: str) -> str | None:
    """Why the server refused it, if it did: Community lacks some of Enterprise's constraints."""
    try:
        graph.run_text(statement)
    except ServerError as error:
        if not isinstance(error.__cause__, ClientError | DatabaseError):
            raise
        return f"The index or constraint {name} was not restored. {error}"
    return None
