"""The copy of the datasets model's `mu` and `sigma2` on the nodes, for Cypher and Browser.

The marker's `vectors` names the model whose copy is complete. Each node carries a hash of what it was given,
so a copy that was interrupted, or that follows `embed`, writes only what differs.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from graphdb import locking, trail
from graphdb.connection import Graph
from graphdb.models.manifest import current_id
from graphdb.overlapping import in_twos
from graphdb.progress import progress_bar

NODES_PER_TRANSACTION = 500
NO_VECTORS = -1


@dataclass(frozen=True)
class NodeVectors:
    """`mu` and `sigma2` have shape (nodes, dimensions); `bias`, for datasets, (nodes,).

    `rows` gives the row of each id, or a negative number.
    """

    kind: Literal["papers", "datasets"]
    rows: Callable[[Sequence[str]], NDArray[np.integer]]
    mu: NDArray[np.floating]
    sigma2: NDArray[np.floating]
    bias: NDArray[np.floating] | None = None

    def hash(self, row: int) -> int:
        # The suffix outdates the datasets that were written without a `kl_form`.
        bias = b"" if self.bias is None else self.bias[row].tobytes() + b"form"
        # Neo4j's integers are signed.
        return xxh3_64_intdigest(self.mu[row].tobytes() + self.sigma2[row].tobytes() + bias) >> 1

    def properties(self, row: int) -> dict[str, object]:
        """A dataset also gets the `form` and `offset` by which `retrieval/kl_ranking` rules out most."""
        mu, sigma2 = self.mu[row], self.sigma2[row]
        shared = {"mu": mu.tolist(), "sigma2": sigma2.tolist(), "hash": self.hash(row)}
        if self.bias is None:
            return shared
        mu, sigma2 = mu.astype(float), sigma2.astype(float)
        form = np.concatenate([mu / sigma2, 1 / sigma2])
        offset = np.sum(mu**2 / sigma2 + np.log(sigma2)) - form @ form
        return shared | {"bias": float(self.bias[row]), "form": form.tolist(), "offset": float(offset)}


def pending(graph: Graph) -> bool:
    """Whether the nodes lag behind the published model."""
    return any(row["pending"] for row in graph.read("internal/models/vectors_state"))


def copy_to_nodes(
    graph: Graph,
    model_id: str,
    parts: Sequence[NodeVectors],
    pooling: str,
    scale: float,
    only: Collection[str] | None = None,
) -> None:
    """Make the nodes agree with a model. Those that it lacks lose their vectors.

    `only` are the ids of all the nodes that may disagree, if the caller knows them.
    """
    with locking.writing(graph, "Publishing a model"), trail.counted():
        # The publisher of a newer model makes its own copy.
        if current_id(graph, "datasets") == model_id:
            (every,) = (
                graph.read("internal/snapshot/nodes")
                if only is None
                else graph.read("internal/snapshot/by_ids", ids=list(only))
            )
            for part in parts:
                copy_part(graph, part, every[part.kind])
            size = parts[0].mu.shape[1]
            graph.write("internal/models/vectors_done", pooling=pooling, scale=scale, size=size)


def copy_part(graph: Graph, part: NodeVectors, nodes: list[int]) -> None:
    """The copy onto the nodes of these internal ids."""
    pages = (nodes[n : n + NODES_PER_TRANSACTION] for n in range(0, len(nodes), NODES_PER_TRANSACTION))
    with progress_bar(f"Writing μ and σ² on {part.kind}", len(nodes), "node") as bar:
        for count in in_twos(partial(_copy, graph, part), pages):
            bar.update(count)


def _copy(graph: Graph, part: NodeVectors, page: list[int]) -> int:
    ((nodes, ids, hashes),) = graph.read("internal/models/vector_hashes", nodes=page)
    found = list(zip(nodes, ids, hashes, part.rows(ids).tolist(), strict=True))
    current = {node for node, _, held, row in found if row >= 0 and held >= 0 and held == part.hash(row)}
    if current:
        damaged = graph.read("internal/models/damaged_vectors", nodes=sorted(current), size=part.mu.shape[1])
        current.difference_update(damaged[0]["nodes"])
    stale = [{"node": node, "id": id} for node, id, held, row in found if row < 0 and held != NO_VECTORS]
    rows = [
        {"node": node, "id": id, **part.properties(row)}
        for node, id, _, row in found
        if row >= 0 and node not in current
    ]
    if rows or stale:
        graph.write("internal/models/set_vectors", rows=rows, stale=stale)
    return len(page)
