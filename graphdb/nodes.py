"""Today's papers and datasets, by id."""

from collections.abc import Iterable

from graphdb.connection import Graph
from graphdb.records import Dataset, Paper


def fetch_papers(graph: Graph, ids: Iterable[str]) -> dict[str, Paper]:
    """The papers that exist, without their vectors."""
    rows = graph.read("internal/nodes/papers", ids=list(ids))
    return {paper.id: paper for paper in (Paper.from_node(row["paper"]) for row in rows)}


def fetch_datasets(graph: Graph, ids: Iterable[str]) -> dict[str, Dataset]:
    """The datasets that exist, without their vectors."""
    rows = graph.read("internal/nodes/datasets", ids=list(ids))
    return {dataset.id: dataset for dataset in (Dataset.from_node(row["dataset"]) for row in rows)}
