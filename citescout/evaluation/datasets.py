"""The evaluation of dataset recommendations. It fits models of its own and publishes nothing."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from citescout.arrays.names import ABSENT, Names
from citescout.datasets.scoring.query import Query
from citescout.datasets.scoring.recommender import Method, score
from citescout.evaluation.baselines import BASELINES, Scorer, text_votes
from citescout.evaluation.measuring import Answer, Judge, figures, reliability
from citescout.evaluation.naming_vote import naming_votes
from citescout.evaluation.new_datasets import new_figures
from citescout.evaluation.results import DatasetEvaluation, Figures, Reliability
from citescout.evaluation.text_queries import TextQuery
from citescout.models.datasets import Recommender
from citescout.models.meanings import DatasetMeanings
from citescout.models.view import GraphView
from citescout.text.meanings import MeaningStore
from citescout.training.fitting.extending import extend
from citescout.training.fitting.pipeline import fit_recommender
from citescout.training.held_out import Case, known_in_hindsight, protocol_cases
from citescout.training.meanings import dataset_meanings
from citescout.training.options import TEXT_BASELINES, TEXT_METHODS
from graphdb.errors import GraphError
from graphdb.progress import notes, progress_bar
from graphdb.records import MINED
from graphdb.snapshot import Snapshot
from graphdb.weighing import stated_only
from trainer.run import Run

OURS: tuple[Method, ...] = ("hvgae", "best")
TEXT_ROUNDS = 8


@dataclass(frozen=True)
class Trial:
    """A model is fitted to `training`. Each round puts its cases to a graph that holds at least that."""

    training: Snapshot
    rounds: list[tuple[Snapshot, list[Case]]]
    methods: list[str]


def evaluate_datasets(
    whole: Snapshot,
    test_from: int | None,
    text_queries: Sequence[TextQuery],
    methods: Sequence[str],
    k: int,
    preset: str,
    run: Run,
    labels: Snapshot | None = None,
    store: MeaningStore | None = None,
) -> DatasetEvaluation:
    """`labels` has the papers of `whole`, and gives the truth in its place. No method sees it.

    Without a `store`, words alone answer.
    """
    methods = [name for name in methods if store or name != "text-votes"]
    trials = []
    if test_from is not None:
        trials.append(trial_by_year(whole, labels, test_from, methods, run.seed))
    if text_queries:
        trials.append(_by_text(whole, text_queries, methods))
    measured: list[Figures] = []
    chances: list[Reliability] = []
    for trial in trials:
        fitted = None
        if set(trial.methods) & set(OURS):
            meanings = dataset_meanings(trial.training, store) if store else None
            fitted, _ = fit_recommender(trial.training, preset, run, "best" in trial.methods, meanings)
        answers: dict[str, list[Answer]] = {name: [] for name in trial.methods}
        for graph, cases in trial.rounds:
            meanings, model = dataset_meanings(graph, store) if store else None, fitted
            if fitted and graph is not trial.training:
                model = extend(fitted, graph, meanings=meanings)
            view = model.view if model else GraphView.of(graph)
            if store:
                cases = [replace(case, query=case.query.encoded(store.encoder)) for case in cases]
            for name in trial.methods:
                answers[name] += _answers(_scorer(name, graph, view, model, meanings), view, cases, name)
        measured += [row for name in trial.methods for row in figures(name, answers[name], k)]
        if fitted and test_from is not None and trial is trials[0] and "best" in methods:
            measured += new_figures(whole, test_from, trial.training, fitted, k, store)
        if fitted and fitted.gives_chances:
            chances += reliability(answers.get("best", []))
    return DatasetEvaluation(test_from, k, preset, run.seed, tuple(measured), tuple(chances))


def trial_by_year(
    whole: Snapshot, labels: Snapshot | None, year: int, methods: Sequence[str], seed: int
) -> Trial:
    unmatched = known_in_hindsight(whole, whole.years >= year)
    # Which work introduces a dataset that was found in text may have been read in a test paper.
    is_listed = np.array([not id.startswith(MINED) for id in whole.dataset_ids], dtype=bool)
    whole = replace(whole, introductions=whole.introductions[:, is_listed[whole.introductions[1]]])
    training = whole.restrict(year, np.flatnonzero(unmatched).tolist())
    if not training.uses.size:
        raise GraphError(
            f"No paper before {year} uses a dataset, so there is nothing to learn. Give a later year."
        )
    view, askers = GraphView.of(training), np.flatnonzero(whole.years >= year)
    cases = protocol_cases(labels or stated_only(whole), view, askers, seed, unmatched)
    if not cases and not labels and (cases := protocol_cases(whole, view, askers, seed, unmatched)):
        notes.info("This graph states too few uses to test with, so those found in text are the truth.")
    if not cases:
        raise GraphError(
            f"No paper from {year} on both cites an earlier paper and uses a dataset of an earlier one, "
            "so there is nothing to test. Give an earlier year, or run `citescout enrich` for citations."
        )
    return Trial(training, [(training, cases)], [name for name in methods if name not in TEXT_BASELINES])


def _by_text(whole: Snapshot, queries: Sequence[TextQuery], methods: Sequence[str]) -> Trial:
    """Only a query's own source paper need be hidden, but a training for each would take hours.

    So the model is fitted without any of them, and each round embeds those of the other rounds.
    """

    def without(hidden: Collection[str | None]) -> Snapshot:
        visible = np.array([id not in hidden for id in whole.paper_ids], dtype=bool)
        return whole.select(visible, np.ones(len(whole.dataset_ids), dtype=bool))

    datasets = Names.of(whole.dataset_ids)
    by_source: dict[str | None, list[Case]] = {}
    for number, query in enumerate(queries):
        truth = datasets.rows(query.relevant)
        if (truth != ABSENT).any():
            case = Case("text", number, Query(truth[:0], text=query.text), truth[truth != ABSENT])
            by_source.setdefault(query.source_paper or None, []).append(case)
    sources = list(by_source)
    training = without(set(sources))
    if not sources or not training.uses.size:
        raise GraphError(
            "The text queries do not fit this graph: their `relevant` lists must hold ids of its datasets, "
            "and some paper other than their source papers must use a dataset."
        )
    if skipped := len(queries) - sum(map(len, by_source.values())):
        notes.info(f"{skipped} text queries name no dataset of this graph, and are left out.")
    if unknown := len(set(sources) - {None, *whole.paper_ids}):
        notes.info(f"{unknown} source papers are not ids of this graph, so nothing is hidden for them.")
    groups = [sources[start::TEXT_ROUNDS] for start in range(min(TEXT_ROUNDS, len(sources)))]
    rounds = [(without(set(group)), [case for id in group for case in by_source[id]]) for group in groups]
    return Trial(training, rounds, [name for name in methods if name in TEXT_METHODS])


def _scorer(
    name: str, graph: Snapshot, view: GraphView, model: Recommender | None, meanings: DatasetMeanings | None
) -> Scorer:
    for method in OURS:
        if model and name == method:
            return lambda query: score(model, query, method).values
    if meanings and name == "text-votes":
        return text_votes(view, meanings.users)
    return naming_votes(graph, view) if name == "naming-votes" else BASELINES[name](view)


def _answers(scorer: Scorer, view: GraphView, cases: Sequence[Case], name: str) -> Iterator[Answer]:
    judge = Judge(view)
    with progress_bar(f"Asking {name}", len(cases), "query") as bar:
        for case in cases:
            yield judge(case, scorer(case.query))
            bar.update()
