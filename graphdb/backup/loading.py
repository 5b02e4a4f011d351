"""Writing a backup's nodes and then its relationships, one bounded batch at a time."""

from array import array
from collections.abc import Callable
from typing import TypeVar

import numpy as np

from graphdb.backup.archive import Archive, Header, Node
from graphdb.backup.values import Parameters, to_parameters
from graphdb.connection import Graph, Transaction
from graphdb.errors import GraphError
from graphdb.progress import progress_bar

T = TypeVar("T")

MARKER = "Citescout"
BATCH_ROWS = 20_000
BATCH_BYTES = 4 << 20


class Loader:
    """Writes only while the marker holds `token`, so of two restores at once the later one wins."""

    def __init__(self, graph: Graph, token: str) -> None:
        self._graph = graph
        self._token = token
        self._markers: list[int] = []

    def load(self, archive: Archive) -> None:
        header = archive.header
        in_file, in_graph = array("q"), array("q")
        with progress_bar("Restoring", header.nodes + header.relationships, "row") as bar:
            for nodes in archive.batches(BATCH_ROWS, BATCH_BYTES):
                in_file.extend(node.number for node in nodes)
                in_graph.extend(self._create_nodes(nodes))
                bar.update(len(nodes))
            order = np.argsort(in_file)
            known, numbers = np.asarray(in_file)[order], np.asarray(in_graph)[order]

            def renumber(old: list[int]) -> list[int]:
                return [*numbers[np.searchsorted(known, old)].tolist()]

            for nodes in archive.batches(BATCH_ROWS, BATCH_BYTES):
                bar.update(self._create_relationships(nodes, renumber))

    def finish(self, header: Header) -> None:
        def check_and_finish(transaction: Transaction) -> None:
            (found,) = transaction.run("internal/backup/counts")
            counts = found["nodes"] - found["markers"], found["relationships"]
            if counts != (header.nodes, header.relationships):
                raise GraphError(
                    "Something else wrote to the graph during the restore, so it does not equal the backup. "
                    "Stop other writers, then run `citescout db restore FILE` again."
                )
            transaction.run("internal/backup/finish", markers=self._markers)

        self._write(check_and_finish)

    def _create_nodes(self, nodes: list[Node]) -> list[int]:
        values = [to_parameters(node.properties) for node in nodes]
        rows = [
            {
                "labels": [label for label in node.labels if label != MARKER],
                "properties": own.plain,
                "vectors": own.vectors,
            }
            for node, own in zip(nodes, values, strict=True)
        ]
        numbers = self._create("internal/backup/create_nodes", values, on_nodes=True, rows=rows)
        self._markers += [new for node, new in zip(nodes, numbers, strict=True) if MARKER in node.labels]
        return numbers

    def _create_relationships(self, nodes: list[Node], renumber: Callable[[list[int]], list[int]]) -> int:
        links = [link for node in nodes for link in node.links]
        values = [to_parameters(properties) for _, _, properties in links]
        self._create(
            "internal/backup/create_relationships",
            values,
            on_nodes=False,
            starts=renumber([node.number for node in nodes for _ in node.links]),
            ends=renumber([end for _, end, _ in links]),
            types=[kind for kind, _, _ in links],
            properties=[own.plain for own in values],
        )
        return len(links)

    def _create(self, query: str, values: list[Parameters], *, on_nodes: bool, **rows: object) -> list[int]:
        """Run `query`, which makes a node or relationship for each of `values`, and return their numbers."""

        def create(transaction: Transaction) -> list[int]:
            numbers: list[int] = transaction.run(query, **rows)[0]["numbers"]
            spelled_out = [
                {**value, "number": number}
                for number, own in zip(numbers, values, strict=False)
                for value in own.spelled_out
            ]
            if spelled_out:
                transaction.run("internal/backup/set_spelled_out", values=spelled_out, on_nodes=on_nodes)
            return numbers

        return self._write(create)

    def _write(self, work: Callable[[Transaction], T]) -> T:
        def while_ours(transaction: Transaction) -> T:
            if not transaction.run("internal/models/hold", key="restoring", value=self._token):
                raise GraphError(
                    "Another restore took this graph over, so this one stopped. Let that one finish."
                )
            return work(transaction)

        return self._graph.transaction(while_ours)
