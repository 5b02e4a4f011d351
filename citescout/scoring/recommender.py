"""The dataset model, and the one function that scores with it, for `recommend` and `evaluate` alike."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from citescout.scoring.gaussians import Gaussians, Pooling
from citescout.scoring.query import Query
from citescout.scoring.sparse import Weights, best
from citescout.scoring.view import GraphView
from citescout.scoring.votes import SharingVote, citing_vote, over_best, weighted_vote

MODEL_NAME = "datasets"
Method = Literal["best", "hvgae"]


@dataclass(frozen=True)
class Encoder:
    """What `embed` needs to place new papers and datasets. No query reads it."""

    preset: str
    vocabulary: str
    projection: NDArray[np.float32]
    weights: dict[str, NDArray[np.float32]]


@dataclass(frozen=True)
class Recommender:
    """What `train` publishes under `MODEL_NAME`. Every array is by the rows of `view`."""

    view: GraphView
    papers: Gaussians
    datasets: Gaussians
    pooling: Pooling
    kl_scale: float
    dataset_bias: NDArray[np.float32]
    encoder: Encoder


@dataclass(frozen=True)
class Scores:
    """Shape (datasets,). Higher is better, and −inf must not be shown. `calibrated`: they are chances of use."""

    values: Weights
    calibrated: bool


def score(model: Recommender, query: Query, method: Method, *, unlinked: bool = False) -> Scores:
    """Score every dataset. `unlinked` leaves out those that the query's own papers use."""
    view, papers, weights = model.view, query.papers, None
    if not len(papers):
        matches = view.paper_text.scores(query.wording)
        papers = best(matches, 10)
        weights = over_best(matches[papers]) ** 4
    if not len(papers):
        return Scores(np.full(len(view.datasets), -np.inf), calibrated=False)
    divergences = model.datasets.divergences(*model.papers.pool(papers, model.pooling, weights))
    values = model.dataset_bias - model.kl_scale * divergences
    if method == "best":
        votes = [weighted_vote(view, query), citing_vote(view, query), SharingVote(view)(query)]
        values = over_best(np.stack([*votes, np.exp(values - values.max(initial=-np.inf))])).mean(axis=0)
    if unlinked:
        values[query.own_uses(view)[1]] = -np.inf
    return Scores(values, calibrated=False)
