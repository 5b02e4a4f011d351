"""The graph, or the part of it before a year, pulled into arrays."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import compress

import neo4j
import numpy as np
from numpy.typing import NDArray

import cypher
from graphdb.connection import Graph
from graphdb.records import as_text, as_texts, as_year

UNDATED = 0
Edges = NDArray[np.int32]


@dataclass(frozen=True)
class Snapshot:
    """Papers and datasets are rows, in the order of their ids, so equal graphs give equal snapshots.

    Edges have shape (2, edges), are sorted and distinct, and start at a paper's row.
    """

    paper_ids: list[str]
    titles: list[str]
    abstracts: list[str]
    years: NDArray[np.int32]
    dataset_ids: list[str]
    dataset_names: list[tuple[str, ...]]  # the name, then its aliases
    descriptions: list[str]
    citations: Edges
    uses: Edges
    introductions: Edges

    def restrict(self, before: int | None = None, hidden: Collection[int] = ()) -> "Snapshot":
        """Leave out the papers of the year `before` and later, and those at the rows `hidden`.

        Their edges go with them, and so does a dataset that only they use or introduce. Undated papers stay.
        """
        papers = np.ones(len(self.paper_ids), dtype=bool) if before is None else self.years < before
        papers[list(hidden)] = False
        linking, linked = np.concatenate([self.uses, self.introductions], axis=1)
        datasets = np.ones(len(self.dataset_ids), dtype=bool)
        datasets[linked] = False
        datasets[linked[papers[linking]]] = True
        return self.select(papers, datasets)

    def select(self, papers: NDArray[np.bool_], datasets: NDArray[np.bool_]) -> "Snapshot":
        """The subgraph on two masks, with its rows numbered anew."""

        def within(edges: Edges, ends: NDArray[np.bool_]) -> Edges:
            start, end = edges[:, papers[edges[0]] & ends[edges[1]]]
            return np.stack([np.cumsum(papers)[start] - 1, np.cumsum(ends)[end] - 1]).astype(np.int32)

        return Snapshot(
            paper_ids=list(compress(self.paper_ids, papers)),
            titles=list(compress(self.titles, papers)),
            abstracts=list(compress(self.abstracts, papers)),
            years=self.years[papers],
            dataset_ids=list(compress(self.dataset_ids, datasets)),
            dataset_names=list(compress(self.dataset_names, datasets)),
            descriptions=list(compress(self.descriptions, datasets)),
            citations=within(self.citations, papers),
            uses=within(self.uses, datasets),
            introductions=within(self.introductions, datasets),
        )


def pull(graph: Graph, before: int | None = None) -> Snapshot:
    """Read the graph. A node whose id is not text is left out; `citescout doctor` names it."""
    with graph.session() as session:
        snapshot = session.execute_read(_pull)
    return snapshot if before is None else snapshot.restrict(before)


def _pull(tx: neo4j.ManagedTransaction) -> Snapshot:
    def blocks(query: str, **parameters: object) -> Iterator[neo4j.Record]:
        return iter(tx.run(cypher.load(f"internal/snapshot/{query}"), parameters))

    papers = sorted((row for block in blocks("papers") for row in block["rows"]), key=lambda row: row[1])
    datasets = sorted((row for block in blocks("datasets") for row in block["rows"]), key=lambda row: row[1])
    paper_nodes = np.array([row[0] for row in papers], dtype=np.int64)
    dataset_nodes = np.array([row[0] for row in datasets], dtype=np.int64)

    def edges(kind: str, end_nodes: NDArray[np.int64]) -> Edges:
        parts = [np.array([block["starts"], block["ends"]], dtype=np.int64) for block in blocks(kind)]
        start, end = np.concatenate([np.empty((2, 0), dtype=np.int64), *parts], axis=1)
        start, end = _rows(paper_nodes, start), _rows(end_nodes, end)
        known = (start >= 0) & (end >= 0) & ((start != end) | (kind != "citations"))
        pairs = np.unique(start[known] << 32 | end[known])
        return np.stack([pairs >> 32, pairs & 0xFFFFFFFF]).astype(np.int32)

    return Snapshot(
        paper_ids=[row[1] for row in papers],
        titles=[as_text(row[2]) for row in papers],
        abstracts=[as_text(row[3]) for row in papers],
        years=np.array([as_year(row[4]) or UNDATED for row in papers], dtype=np.int32),
        dataset_ids=[row[1] for row in datasets],
        dataset_names=[(as_text(row[2]) or row[1], *as_texts(row[3])) for row in datasets],
        descriptions=[as_text(row[4]) for row in datasets],
        citations=edges("citations", paper_nodes),
        uses=edges("uses", dataset_nodes),
        introductions=edges("introductions", dataset_nodes),
    )


def _rows(nodes: NDArray[np.int64], wanted: NDArray[np.int64]) -> NDArray[np.int64]:
    """The position in `nodes` of each wanted internal id, or -1."""
    row_of = np.full(max(nodes.max(initial=0), wanted.max(initial=0)) + 1, -1, dtype=np.int64)
    row_of[nodes] = np.arange(len(nodes))
    return row_of[wanted]
