"""From a snapshot to the dataset model: a rehearsal for each ranker, and then the HVGAE on the whole."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from statistics import fmean

import numpy as np

from citescout.evaluation.protocol import Case
from citescout.fitting.assembly import assemble
from citescout.fitting.ranking import FEWEST_ASKERS, Outcome, fit_ranker
from citescout.fitting.rehearsal import (
    Split,
    hold_out_at_random,
    hold_out_newest,
    reference_cases,
    text_cases,
)
from citescout.results.training import DatasetTraining, HeldOut
from citescout.scoring.names import Names
from citescout.scoring.recommender import Recommender
from citescout.scoring.sparse import Rows
from citescout.scoring.view import GraphView
from graphdb.snapshot import Snapshot
from trainer.hvgae.fitting import fit
from trainer.hvgae.settings import PRESETS
from trainer.run import Run
from trainer.text_features import TextFeatures

FEWEST_FOR_A_FIGURE = 10
Cases = Callable[[Snapshot, GraphView, Rows, np.random.Generator], Iterable[Case]]


def fit_recommender(snapshot: Snapshot, preset: str, run: Run) -> tuple[Recommender, DatasetTraining]:
    """The snapshot must have a use."""
    features, text = TextFeatures.fit(snapshot.titles, snapshot.abstracts, seed=run.seed)
    papers, random = Names.of(snapshot.paper_ids), np.random.default_rng(run.seed)

    def fit_on(part: Snapshot, description: str) -> tuple[Recommender, tuple[float, ...]]:
        own_text = text[papers.rows(part.paper_ids)]
        encoding = fit(part, own_text, PRESETS[preset], run, description)
        return assemble(part, features, own_text, encoding, preset), encoding.losses

    def rehearse(split: Split, cases: Cases, fewest: int) -> Outcome:
        if len(split.askers) < fewest:
            return Outcome(None, (), (), ())
        model, _ = fit_on(split.known, "Rehearsing")
        return fit_ranker(model, list(cases(snapshot, model.view, split.askers, random)), run)

    # A reference list is newer than the papers in it. A description has no date.
    newest = hold_out_newest(snapshot, random)
    by_papers = rehearse(newest, reference_cases, FEWEST_FOR_A_FIGURE)
    by_text = rehearse(hold_out_at_random(snapshot, random), text_cases, FEWEST_ASKERS)
    model, losses = fit_on(snapshot, "Fitting the HVGAE")

    held_out = None
    if (count := len(by_papers.best)) >= FEWEST_FOR_A_FIGURE:
        held_out = HeldOut(
            count, newest.since, *map(fmean, (by_papers.best, by_papers.hvgae, by_papers.vote))
        )
    return replace(model, ranker=by_papers.ranker, text_ranker=by_text.ranker), DatasetTraining(
        papers=len(snapshot.paper_ids),
        datasets=len(snapshot.dataset_ids),
        citations=snapshot.citations.shape[1],
        uses=snapshot.uses.shape[1],
        ranker=by_papers.ranker is not None,
        held_out=held_out,
        losses=losses,
    )
