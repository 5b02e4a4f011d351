"""The row for datasets that no training paper uses.

In a corpus made from uses, a dataset with no training use must have a test use. That would give the answer
away, so these datasets are ranked only against each other.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from citescout.arrays.sparse import Rows, Weights
from citescout.datasets.scoring.query import Query
from citescout.datasets.scoring.unused import score_unused
from citescout.datasets.scoring.votes import rarity
from citescout.evaluation.baselines import Scorer
from citescout.evaluation.measuring import SHOWN, Answer, figures
from citescout.evaluation.results import Figures
from citescout.models.datasets import Recommender
from citescout.models.view import GraphView
from citescout.text.meanings import MeaningStore
from citescout.text.words import text_of, words
from citescout.training.fitting.extending import extend
from citescout.training.held_out import Case, full_cases, known_in_hindsight
from citescout.training.meanings import dataset_meanings
from graphdb.snapshot import Snapshot
from graphdb.weighing import stated_only

BASELINE = "text-similarity"


def new_figures(
    whole: Snapshot,
    year: int,
    training: Snapshot,
    fitted: Recommender,
    k: int,
    store: MeaningStore | None = None,
) -> Iterator[Figures]:
    """Of `best` and its baseline. A dataset that only a test paper's text names is not among the new ones."""
    labels = stated_only(whole)
    listed = np.isin(whole.dataset_ids, training.dataset_ids)
    listed[labels.uses[1]] = True
    graph = whole.select(np.isin(whole.paper_ids, training.paper_ids), listed)
    is_new = ~np.isin(np.arange(len(graph.dataset_ids)), graph.uses[1])
    if not np.isin(labels.uses[1], known := np.flatnonzero(listed)[is_new]).any():
        return
    meanings = dataset_meanings(graph, store) if store else None
    model, is_tested = extend(fitted, graph, meanings=meanings), whole.years >= year
    asked = full_cases(
        labels, model.view, np.flatnonzero(is_tested), known_in_hindsight(whole, is_tested), known
    )
    cases = [Case("new", case.paper, case.query, case.truth) for case in asked if len(case.query.papers)]
    scorers: dict[str, Scorer] = {
        BASELINE: text_similarity(graph, model.view),
        "best": partial(score_unused, model),
    }
    for name, scorer in scorers.items():
        yield from figures(
            name, [_answer(case, scorer(case.query), np.flatnonzero(is_new)) for case in cases], k
        )


def text_similarity(graph: Snapshot, view: GraphView) -> Scorer:
    """The TF-IDF cosine of a dataset's names and description with the references, the rare ones above all."""
    described = [
        " ".join([*names, text]) for names, text in zip(graph.dataset_names, graph.descriptions, strict=True)
    ]
    vectorizer = TfidfVectorizer(analyzer=words, sublinear_tf=True)
    vectors = vectorizer.fit_transform([*described, *map(text_of, graph.titles, graph.abstracts)])
    datasets, papers, squares = vectors[: len(described)], vectors[len(described) :], rarity(view) ** 2

    def scores(query: Query) -> Weights:
        asked = squares[query.papers] @ papers[query.papers]
        if query.titles:
            asked += squares.max() * np.ones(len(query.titles)) @ vectorizer.transform(query.titles)
        cosines: Weights = datasets @ asked
        return cosines

    return scores


def _answer(case: Case, scores: Weights, new: Rows) -> Answer:
    ranked = new[np.argsort(-scores[new], kind="stable")]
    return Answer(case, np.isin(ranked, case.truth), scores[ranked[:SHOWN]])
