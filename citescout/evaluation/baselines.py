"""The simple methods that ours must beat. Each turns a view into a function from a query to its scores."""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy import linalg, sparse

from citescout.arrays.sparse import Adjacency, Weights, best, relative
from citescout.datasets.scoring.query import Query
from citescout.datasets.scoring.text_signals import nearest_vote
from citescout.datasets.scoring.votes import SharingVote, citing_vote, poll, weighted_vote
from citescout.models.view import GraphView
from citescout.text.meanings import Meanings

Scorer = Callable[[Query], Weights]
RIDGE_PENALTY = 30
RIDGE_PAPERS = 10_000  # the newest; it solves a dense system of this size


def popularity(view: GraphView) -> Scorer:
    uses = view.used_by.degrees().astype(np.float64)
    return lambda query: uses


def naive(view: GraphView, hops: int) -> Scorer:
    """The datasets of the papers within `hops` citations, either way, by their uses in the whole graph."""
    uses = view.used_by.degrees().astype(np.float64)

    def scores(query: Query) -> Weights:
        papers = query.papers
        for _ in range(hops):
            papers = np.concatenate([papers, view.cites.gather(papers)[1], view.cited_by.gather(papers)[1]])
        return uses * (view.uses.spread(papers) > 0)

    return scores


def summed_votes(view: GraphView) -> Scorer:
    votes = partial(weighted_vote, view), partial(citing_vote, view), SharingVote(view)
    return lambda query: relative(np.stack([vote(query) for vote in votes])).sum(axis=0)


def ridge(view: GraphView) -> Scorer:
    """Ridge regression from a paper's references, itself among them, to its datasets."""
    users = np.flatnonzero(view.uses.degrees())
    users = users[np.argsort(-view.years[users], kind="stable")[:RIDGE_PAPERS]]
    references = (_matrix(view.cites) + sparse.eye_array(len(view.papers), dtype=np.float32)).tocsr()[users]
    kernel = (
        references @ references.T + RIDGE_PENALTY * sparse.eye_array(len(users), dtype=np.float32)
    ).toarray()
    uses, used = view.weighed_uses(users), np.zeros((len(users), len(view.datasets)), np.float32)
    used[uses.papers, uses.datasets] = uses.weights
    duals = np.ascontiguousarray(linalg.solve(kernel, used, assume_a="pos"))
    citing = references.T.tocsr()

    def scores(query: Query) -> Weights:
        shared = citing[query.papers].sum(axis=0)
        result: Weights = (sparse.csr_array(shared[None]) @ duals)[0]
        return result

    return scores


def bm25_vote(view: GraphView) -> Scorer:
    """The 50 best papers by BM25, of those with a dataset, vote with weight (score / best)⁴."""
    has_dataset = view.uses.degrees() > 0

    def scores(query: Query) -> Weights:
        matches = view.paper_text.scores(query.text) * has_dataset
        voters = best(matches, 50)
        return poll(view, voters, relative(matches[voters]) ** 4)

    return scores


def text_votes(view: GraphView, meanings: Meanings) -> Scorer:
    """The BM25 vote and that of the users nearest by their `meanings`, each over its best."""
    worded, users = bm25_vote(view), np.flatnonzero(view.uses.degrees())

    def scores(query: Query) -> Weights:
        cosines = np.zeros(len(users)) if query.meaning is None else meanings.cosines(query.meaning)
        return relative(worded(query)) + relative(nearest_vote(view, users, cosines, 50, 8))

    return scores


def _matrix(links: Adjacency) -> sparse.csr_array:
    parts = np.ones(len(links.indices), np.float32), links.indices, links.indptr
    return sparse.csr_array(parts, shape=(len(links), links.width))


BASELINES: dict[str, Callable[[GraphView], Scorer]] = {
    "popularity": popularity,
    "naive1": partial(naive, hops=0),
    "naive2": partial(naive, hops=1),
    "vote": lambda view: partial(weighted_vote, view),
    "citing-vote": lambda view: partial(citing_vote, view),
    "sharing-vote": SharingVote,
    "summed-votes": summed_votes,
    "ridge": ridge,
    "bm25": bm25_vote,
}
