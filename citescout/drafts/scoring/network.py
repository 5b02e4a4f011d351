"""The networks that turn a candidate's evidence into a chance. `benchmarks/drafts` fits those that ship."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from citescout.arrays.sparse import Rows, Weights
from citescout.models.networks import Perceptron, shipped_network

SHIPPED = Path(__file__).with_name("weights.npz")


@dataclass(frozen=True)
class Candidates:
    """Rows of papers or of datasets. `features` has the shape (rows, features)."""

    rows: Rows
    features: Weights

    @classmethod
    def of(
        cls, rows: Rows, shares: list[Weights], others: list[ArrayLike], whole: list[float]
    ) -> "Candidates":
        """A share is read on a log scale and against the best candidate's. `whole` describes the draft."""
        stacked = np.vstack(shares)
        columns = [np.log(stacked + 0.003), stacked / (stacked.max(axis=1, keepdims=True, initial=0) + 0.01)]
        columns += [*map(np.asarray, others), np.repeat(np.array(whole)[:, None], len(rows), axis=1)]
        return cls(rows, np.vstack(columns).T.astype(np.float32))


@dataclass(frozen=True)
class Ranked:
    """Best first."""

    rows: Rows
    chances: Weights

    @classmethod
    def of(cls, candidates: Candidates, network: Perceptron) -> "Ranked":
        logits = network(candidates.features)[:, :, 0].mean(axis=0, dtype=np.float64)
        order = np.argsort(-logits, kind="stable")
        return cls(candidates.rows[order], np.exp(-np.logaddexp(0, -logits[order])))

    def where(self, kept: Rows | NDArray[np.bool_]) -> "Ranked":
        return Ranked(self.rows[kept], self.chances[kept])


@dataclass(frozen=True)
class Networks:
    benchmarks: Perceptron
    citations: Perceptron


def shipped_networks() -> Networks:
    return Networks(shipped_network(SHIPPED, "benchmarks"), shipped_network(SHIPPED, "citations"))
