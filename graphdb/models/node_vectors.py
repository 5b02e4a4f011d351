"""The copy of the datasets model's `mu` and `sigma2` on the nodes, for Cypher and Browser.

The marker's `vectors` names the model whose copy is complete. Each node carries a hash of what it was given,
so a copy that was interrupted, or that follows `embed`, writes only what differs.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from graphdb.connection import Graph
from graphdb.models.holding import write_if_held
from graphdb.progress import progress_bar

NODES_PER_TRANSACTION = 1000


@dataclass(frozen=True)
class NodeVectors:
    """`mu` and `sigma2` have shape (nodes, dimensions); `bias`, for datasets, (nodes,)."""

    kind: Literal["papers", "datasets"]
    ids: Sequence[str]
    mu: NDArray[np.floating]
    sigma2: NDArray[np.floating]
    bias: NDArray[np.floating] | None = None

    def hash(self, row: int) -> int:
        bias = b"" if self.bias is None else self.bias[row].tobytes()
        # Neo4j's integers are signed.
        return xxh3_64_intdigest(self.mu[row].tobytes() + self.sigma2[row].tobytes() + bias) >> 1

    def properties(self, row: int) -> dict[str, object]:
        return {
            "id": self.ids[row],
            "mu": self.mu[row].tolist(),
            "sigma2": self.sigma2[row].tolist(),
            "bias": None if self.bias is None else float(self.bias[row]),
            "hash": self.hash(row),
        }


def pending(graph: Graph) -> bool:
    """Whether the nodes lag behind the published model."""
    return any(row["pending"] for row in graph.read("internal/models/vectors_state"))


def copy_to_nodes(
    graph: Graph, model_id: str, parts: Sequence[NodeVectors], pooling: str, scale: float
) -> None:
    """Make the nodes agree with a model. If another is published meanwhile, its publisher takes over."""
    write = partial(write_if_held, graph, "model_datasets", model_id)
    for part in parts:
        held = graph.read(f"internal/models/vectors_of_{part.kind}")[0]
        hashes = dict(zip(held["ids"], held["hashes"], strict=True))
        changed = [row for row, id in enumerate(part.ids) if id in hashes and hashes[id] != part.hash(row)]
        stale = list({id for id, hash in hashes.items() if hash != -1}.difference(part.ids))
        with progress_bar(f"Writing μ and σ² on {part.kind}", len(changed), "node") as bar:
            for start in range(0, max(len(changed), len(stale)), NODES_PER_TRANSACTION):
                batch = slice(start, start + NODES_PER_TRANSACTION)
                rows = [part.properties(row) for row in changed[batch]]
                if not write(f"vectors_to_{part.kind}", rows=rows, stale=stale[batch]):
                    return
                bar.update(len(rows))
    write("vectors_done", pooling=pooling, scale=scale, size=parts[0].mu.shape[1])
