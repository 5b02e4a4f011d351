"""Datasets in order, by a query that needs no model or by the stored model."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from citescout.arrays.names import ABSENT
from citescout.arrays.sparse import Weights
from citescout.datasets.question import DatasetQuestion
from citescout.datasets.scoring.query import Query
from citescout.datasets.scoring.recommender import DatasetScores, Method, score
from citescout.datasets.scoring.threads import one_thread
from citescout.datasets.scoring.unused import score_unused
from citescout.models.datasets import Recommender
from citescout.models.view import GraphView
from citescout.text.encoder import SentenceEncoder
from graphdb.connection import Graph
from graphdb.weighing import LIKELIEST, WeighedUses

EVERYTHING = 1_000_000
FIRST = 32


@dataclass(frozen=True)
class RankedDatasets:
    """`scores` yields each dataset's id and score, best first. The rest is as in `DatasetScores`."""

    scores: Iterable[tuple[str, float]]
    calibrated: bool = False
    plain: bool = False


def by_cypher(
    graph: Graph, name: str, question: DatasetQuestion, hops: int = 0, k: int = EVERYTHING
) -> RankedDatasets:
    rows = graph.read(f"retrieval/{name}", papers=list(question.papers), hops=hops, k=k)
    return RankedDatasets([(row["id"], float(row["score"])) for row in rows if row["id"] is not None])


def by_votes(graph: Graph, question: DatasetQuestion, *, of_citers: bool) -> RankedDatasets:
    if not question.copies:
        return by_cypher(graph, "citing_vote" if of_citers else "weighted_vote", question)
    rows = graph.read(
        "internal/recommend/votes_without",
        papers=list(question.papers),
        left_out=question.left_out,
        of_citers=of_citers,
    )
    return RankedDatasets([(row["id"], float(row["score"])) for row in rows])


def by_hops(graph: Graph, question: DatasetQuestion, hops: int, needed: int) -> RankedDatasets:
    """Naive retrieval is far quicker for a few datasets than for all, so the rest come only if read."""

    def scores() -> Iterator[tuple[str, float]]:
        first = dict(by_cypher(graph, "naive", question, hops, needed).scores)
        yield from first.items()
        if len(first) == needed:
            yield from (
                pair for pair in by_cypher(graph, "naive", question, hops).scores if pair[0] not in first
            )

    return RankedDatasets(scores())


def by_model(
    graph: Graph,
    model: Recommender,
    question: DatasetQuestion,
    method: Method,
    unlinked: bool,
    encoder: SentenceEncoder | None,
    unused: bool = False,
) -> RankedDatasets:
    view = model.view
    query, unseen = as_query(model, question, method)
    query = query.encoded(encoder)
    with one_thread:
        if unused:
            scores = DatasetScores(score_unused(model, query), calibrated=False)
        else:
            scores = score(model, query, method, unlinked=unlinked)
    ranked = _in_order(view, scores.values)
    if method == "best" and unseen and not (unlinked or unused):
        ranked = _with_unseen_uses(dict(ranked), unseen, by_cypher(graph, "weighted_vote", question))
    return RankedDatasets(ranked, scores.calibrated, scores.plain)


def _in_order(view: GraphView, values: Weights) -> Iterator[tuple[str, float]]:
    """Ties go to the most used. Few answers read beyond the first datasets, so the rest are sorted late."""
    least = np.partition(values, -FIRST)[-FIRST] if len(values) > FIRST else -np.inf
    for is_first in (True, False):
        rows = np.flatnonzero(np.isfinite(values) & ((values >= least) == is_first))
        for row in rows[np.lexsort((-view.used_by.degrees(rows), -values[rows]))].tolist():
            yield view.datasets[row], float(values[row])


def as_query(model: Recommender, question: DatasetQuestion, method: Method) -> tuple[Query, set[str]]:
    """The question in the model's rows, and the datasets of those uses that no rows can express."""
    ids = list(question.papers)
    rows = model.view.papers.rows(ids)
    position = {
        id: place for place, id in enumerate(id for id, row in zip(ids, rows, strict=True) if row != ABSENT)
    }
    uses = question.uses
    users = np.array([position.get(link.start, ABSENT) for link in uses], dtype=np.int64)
    used = model.view.datasets.rows([link.end for link in uses])
    seen = (users != ABSENT) & (used != ABSENT)
    titles = (*question.titles, *(paper.title for id, paper in question.papers.items() if id not in position))
    # `hvgae` is the KL ranking of the papers' own Gaussians, as Cypher computes it, whenever there are any.
    if method == "hvgae" and position:
        titles = ()
    chances = [min(question.chances[link], LIKELIEST) if link in question.chances else 1 for link in uses]
    today = WeighedUses(users, used, np.array(chances, np.float32)).at(seen)
    copies = tuple(row for row in model.view.papers.rows(question.left_out).tolist() if row != ABSENT)
    query = Query(rows[rows != ABSENT], today, question.text, titles, unfindable=copies, silent=copies)
    return query, {link.end for link, is_seen in zip(uses, seen, strict=True) if not is_seen}


def _with_unseen_uses(
    scores: dict[str, float], unseen: set[str], votes: RankedDatasets
) -> Iterator[tuple[str, float]]:
    """Count uses newer than the model: n-th in today's vote earns at least the model's n-th score."""
    ladder = list(scores.values()) or [0.0]
    raised = {
        id: max(ladder[min(place, len(ladder) - 1)], scores.get(id, -np.inf))
        for place, (id, _) in enumerate(votes.scores)
        if id in unseen
    }
    others = {id: value for id, value in scores.items() if id not in raised}
    return iter(sorted((raised | others).items(), key=lambda pair: -pair[1]))
