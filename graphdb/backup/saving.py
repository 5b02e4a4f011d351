"""Writing a backup.

Neo4j gives a reader no snapshot, and Browser takes no lock. So a copy counts only if the last transaction,
which the bookmark names, is the same afterwards as before; otherwise it is thrown away and taken again.
"""

import time
from collections.abc import Generator, Iterator
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import cypher
from graphdb import disk, locking, schema
from graphdb.backup.archive import Header, Node, is_archive, write_archive
from graphdb.backup.contents import Contents, contents_of, index_statements
from graphdb.backup.values import to_stored
from graphdb.connection import Graph
from graphdb.errors import GraphError, InputError, ServerError
from graphdb.models.manifest import published_bytes
from graphdb.progress import notes, progress_bar
from graphdb.replacing import replacing_bytes

PAUSES = (0.0, 0.5, 2.0)  # seconds before each attempt
PAGE_NODES = 1000
# Compressed, and with their copies in the ledger.
BYTES_PER_NODE, BYTES_PER_LINK = 600, 15


class _GraphChangedError(Exception):
    pass


def back_up(graph: Graph, path: Path, *, unfinished_too: bool = False, force: bool = False) -> Header:
    """Write the graph as it stood at one moment. On any failure, a file already at `path` is kept."""
    _check_destination(path, force)
    with locking.copying(graph, "A backup"):
        return _until_unchanged(graph, path, unfinished_too)


def _until_unchanged(graph: Graph, path: Path, unfinished_too: bool) -> Header:
    for pause in PAUSES:
        if pause:
            notes.info("The graph changed while it was being copied. Trying again.")
            time.sleep(pause)
        before = graph.last_transaction()
        try:
            return _attempt(graph, path, before, unfinished_too)
        except _GraphChangedError:
            continue
        except ServerError:
            # Reading fails when what it is reading is deleted.
            if graph.last_transaction() == before:
                raise
    raise GraphError(
        "The backup failed, and no file was written: the graph kept changing while it was being copied. "
        "Let the edits finish, then run the command again."
    )


def _attempt(graph: Graph, path: Path, before: frozenset[str], unfinished_too: bool) -> Header:
    contents = contents_of(graph)
    if contents.restoring and not unfinished_too:
        schema.inspect(graph)
    if contents.is_empty and path.is_file() and is_archive(path):
        raise InputError(
            f"The graph is empty, so the backup {path} was kept. To load it, run `citescout db restore`."
        )
    disk.require("This backup", (path.parent, _estimate(graph, contents)))
    created = datetime.now(UTC).isoformat(timespec="seconds")
    header = Header(contents.format, created, contents.nodes, contents.relationships, index_statements(graph))
    with replacing_bytes(path, private=True) as file, closing(_nodes(graph, header, before)) as nodes:
        write_archive(file, header, nodes)
        _check_unchanged(graph, before)
    return header


def _estimate(graph: Graph, contents: Contents) -> int:
    """Models hardly compress, and the vectors on the nodes are as large again."""
    models = published_bytes(graph)
    return 2 * models + BYTES_PER_NODE * contents.nodes + BYTES_PER_LINK * contents.relationships


def _check_destination(path: Path, force: bool) -> None:
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent}. Make it, or choose another place.")
    if not path.exists():
        return
    if not path.is_file():
        raise InputError(f"{path} is not a file. Name a file, such as {path / 'graph.backup'}.")
    if path.stat().st_size and not force and not is_archive(path):
        raise InputError(
            f"{path} exists and is not a Citescout backup, so it was kept. "
            "Name another file, or replace it with --force (force=True in Python)."
        )


def _nodes(graph: Graph, header: Header, before: frozenset[str]) -> Generator[Node, None, None]:
    nodes = relationships = 0
    with progress_bar("Backing up", header.nodes, "node") as bar:
        for _, numbers in graph.read("internal/backup/numbers"):
            for start in range(0, len(numbers), PAGE_NODES):
                for node in read_nodes(graph, numbers[start : start + PAGE_NODES]):
                    yield node
                    nodes, relationships = nodes + 1, relationships + len(node.links)
                    bar.update()
                _check_unchanged(graph, before)
    if (nodes, relationships) != (header.nodes, header.relationships):
        raise _GraphChangedError


def read_nodes(graph: Graph, numbers: list[int], *, own: bool = True) -> Iterator[Node]:
    """Streamed, since a node may hold megabytes. Without `own`, the nodes' properties are left out."""
    with graph.session() as session:
        rows = session.run(cypher.load("internal/backup/nodes"), numbers=numbers, own=own)
        for number, labels, links, (of_node, *of_links) in rows:
            leaving = [
                (kind, end, to_stored(pairs)) for (kind, end), pairs in zip(links, of_links, strict=True)
            ]
            yield Node(number, labels, to_stored(of_node, vectors=True), leaving)


def _check_unchanged(graph: Graph, before: frozenset[str]) -> None:
    if graph.last_transaction() != before:
        raise _GraphChangedError
