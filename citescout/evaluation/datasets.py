"""The evaluation of dataset recommendations. It fits models of its own and publishes nothing."""

from collections.abc import Iterator, Sequence

import numpy as np

from citescout.evaluation.baselines import BASELINES, Scorer
from citescout.evaluation.measuring import Answer, Judge, figures, reliability
from citescout.evaluation.protocol import Case, protocol_cases
from citescout.evaluation.text_queries import TextQuery
from citescout.fitting.pipeline import fit_recommender
from citescout.results.evaluation import DatasetEvaluation, Figures, Reliability
from citescout.scoring.names import ABSENT
from citescout.scoring.query import Query
from citescout.scoring.recommender import Method, Recommender, score
from citescout.scoring.view import GraphView
from citescout.training_options import TEXT_METHODS
from graphdb.errors import GraphError
from graphdb.progress import notes, progress_bar
from graphdb.snapshot import Snapshot
from trainer.run import Run

OURS: tuple[Method, ...] = ("hvgae", "best")
Trial = tuple[Snapshot, GraphView, list[Case], list[str]]


def evaluate_datasets(
    whole: Snapshot,
    test_from: int | None,
    text_queries: Sequence[TextQuery],
    methods: Sequence[str],
    k: int,
    preset: str,
    run: Run,
) -> DatasetEvaluation:
    trials = []
    if test_from is not None:
        trials.append(_by_year(whole, test_from, methods, run.seed))
    if text_queries:
        trials.append(_by_text(whole, text_queries, methods))
    measured: list[Figures] = []
    chances: list[Reliability] = []
    for training, view, cases, names in trials:
        model = fit_recommender(training, preset, run)[0] if set(names) & set(OURS) else None
        for name in names:
            answers = list(_answers(_scorer(name, view, model), view, cases, name))
            measured += figures(name, answers, k)
            if name == "best" and model and model.ranker:
                chances += reliability(answers)
    return DatasetEvaluation(test_from, k, preset, run.seed, tuple(measured), tuple(chances))


def _by_year(whole: Snapshot, year: int, methods: Sequence[str], seed: int) -> Trial:
    training = whole.restrict(year)
    if not training.uses.size:
        raise GraphError(
            f"No paper before {year} uses a dataset, so there is nothing to learn. Give a later year."
        )
    view = GraphView.of(training)
    cases = protocol_cases(whole, view, np.flatnonzero(whole.years >= year), seed)
    if not cases:
        raise GraphError(
            f"No paper from {year} on both cites an earlier paper and uses a dataset of an earlier one, "
            "so there is nothing to test. Give an earlier year, or run `citescout enrich` for citations."
        )
    return training, view, cases, [name for name in methods if name != "bm25"]


def _by_text(whole: Snapshot, queries: Sequence[TextQuery], methods: Sequence[str]) -> Trial:
    """All the source papers are hidden at once. Their datasets stay, known by their descriptions."""
    sources = {query.source_paper for query in queries}
    visible = np.array([id not in sources for id in whole.paper_ids], dtype=bool)
    training = whole.select(visible, np.ones(len(whole.dataset_ids), dtype=bool))
    view = GraphView.of(training)
    cases = []
    for number, query in enumerate(queries):
        truth = view.datasets.rows(query.relevant)
        if (truth != ABSENT).any():
            cases.append(Case("text", number, Query(truth[:0], text=query.text), truth[truth != ABSENT]))
    if not cases or not training.uses.size:
        raise GraphError(
            "The text queries do not fit this graph: their `relevant` lists must hold ids of its datasets, "
            "and some paper other than their source papers must use a dataset."
        )
    if skipped := len(queries) - len(cases):
        notes.info(f"{skipped} text queries name no dataset of this graph, and are left out.")
    return training, view, cases, [name for name in methods if name in TEXT_METHODS]


def _scorer(name: str, view: GraphView, model: Recommender | None) -> Scorer:
    for method in OURS:
        if model and name == method:
            return lambda query: score(model, query, method).values
    return BASELINES[name](view)


def _answers(scorer: Scorer, view: GraphView, cases: Sequence[Case], name: str) -> Iterator[Answer]:
    judge = Judge(view)
    with progress_bar(f"Asking {name}", len(cases), "query") as bar:
        for case in cases:
            yield judge(case, scorer(case.query))
            bar.update()
