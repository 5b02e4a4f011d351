"""The copy of the datasets model's `mu` and `sigma2` on the nodes, for Cypher and Browser.

The marker's `vectors` names the model whose copy is complete. Each node carries a hash of what it was given,
so a copy that was interrupted, or that follows `embed`, writes only what differs.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from graphdb.connection import Graph, Transaction
from graphdb.models.holding import write_if_held
from graphdb.overlapping import in_twos
from graphdb.progress import progress_bar
from graphdb.turns import Turns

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
        bias = b"" if self.bias is None else self.bias[row].tobytes()
        # Neo4j's integers are signed.
        return xxh3_64_intdigest(self.mu[row].tobytes() + self.sigma2[row].tobytes() + bias) >> 1

    def properties(self, row: int) -> dict[str, object]:
        return {
            "mu": self.mu[row].tolist(),
            "sigma2": self.sigma2[row].tolist(),
            "bias": None if self.bias is None else float(self.bias[row]),
            "hash": self.hash(row),
        }


class _ReplacedError(Exception):
    """Another model has been published, and its publisher takes over."""


def pending(graph: Graph) -> bool:
    """Whether the nodes lag behind the published model."""
    return any(row["pending"] for row in graph.read("internal/models/vectors_state"))


def copy_to_nodes(
    graph: Graph, model_id: str, parts: Sequence[NodeVectors], pooling: str, scale: float
) -> None:
    """Make the nodes agree with a model. Those that it lacks lose their vectors."""
    (every,) = graph.read("internal/snapshot/nodes")
    with suppress(_ReplacedError):
        for part in parts:
            copy_part(graph, model_id, part, every[part.kind])
        size = parts[0].mu.shape[1]
        write_if_held(
            graph, "model_datasets", model_id, "vectors_done", pooling=pooling, scale=scale, size=size
        )


def copy_part(graph: Graph, model_id: str, part: NodeVectors, nodes: list[int]) -> None:
    """The copy onto the nodes of these internal ids."""
    pages = (nodes[n : n + NODES_PER_TRANSACTION] for n in range(0, len(nodes), NODES_PER_TRANSACTION))
    with progress_bar(f"Writing μ and σ² on {part.kind}", len(nodes), "node") as bar:
        for count in in_twos(partial(_copy, graph, model_id, Turns(), part), pages):
            bar.update(count)


def _copy(graph: Graph, model_id: str, turns: Turns, part: NodeVectors, page: list[int]) -> int:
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

    def write(tx: Transaction) -> None:
        tx.run("internal/models/set_vectors", rows=rows, stale=stale)

    def confirm(tx: Transaction, _: None) -> None:
        if not tx.run("internal/models/hold", key="model_datasets", value=model_id):
            raise _ReplacedError

    if rows or stale:
        turns.transaction(graph, write, confirm)
    return len(page)
