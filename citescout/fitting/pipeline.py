"""From a snapshot to the dataset model: two rehearsals, the ranker, and then the HVGAE on the whole."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from citescout.fitting.assembly import assemble
from citescout.fitting.ranking import Practice
from citescout.fitting.rehearsal import hold_out_at_random, hold_out_newest, reference_cases, text_cases
from citescout.results.training import DatasetTraining, HeldOut
from citescout.scoring.names import Names
from citescout.scoring.ranker import Ranker
from citescout.scoring.recommender import Recommender
from graphdb.snapshot import Snapshot
from trainer.hvgae.fitting import fit
from trainer.hvgae.settings import PRESETS
from trainer.run import Run
from trainer.text_features import TextFeatures

FEWEST_FOR_A_FIGURE = 10


def fit_recommender(
    snapshot: Snapshot, preset: str, run: Run, with_ranker: bool = True
) -> tuple[Recommender, DatasetTraining]:
    """The snapshot must have a use."""
    features, text = TextFeatures.fit(snapshot.titles, snapshot.abstracts, seed=run.seed)
    papers = Names.of(snapshot.paper_ids)

    def rehearsal_model(part: Snapshot) -> Recommender:
        own_text = text[papers.rows(part.paper_ids)]
        return assemble(
            part, features, own_text, fit(part, own_text, PRESETS[preset], run, "Rehearsing"), preset
        )

    ranker, held_out = _rehearse(snapshot, rehearsal_model, run) if with_ranker else (None, None)
    encoding = fit(snapshot, text, PRESETS[preset], run, "Fitting the HVGAE")
    return replace(assemble(snapshot, features, text, encoding, preset), ranker=ranker), DatasetTraining(
        papers=len(snapshot.paper_ids),
        datasets=len(snapshot.dataset_ids),
        citations=snapshot.citations.shape[1],
        uses=snapshot.uses.shape[1],
        ranker=ranker is not None,
        held_out=held_out,
        losses=encoding.losses,
    )


def _rehearse(
    snapshot: Snapshot, model_of: Callable[[Snapshot], Recommender], run: Run
) -> tuple[Ranker | None, HeldOut | None]:
    """A reference list is newer than the papers in it, whereas a description has no date."""
    random, practice = np.random.default_rng(run.seed), Practice()
    newest = hold_out_newest(snapshot, random)
    if np.isin(newest.askers, snapshot.citations[0]).sum() >= FEWEST_FOR_A_FIGURE:
        model = model_of(newest.known)
        practice.add(model, list(reference_cases(snapshot, model.view, newest.askers, random)))
        del model
    if len(practice.checks) < FEWEST_FOR_A_FIGURE:
        return None, None
    if practice.is_enough:
        drawn = hold_out_at_random(snapshot, random)
        model = model_of(drawn.known)
        practice.add(model, list(text_cases(snapshot, model.view, drawn.askers, random)))
        del model
    ranker = practice.ranker(run)
    recalls = np.mean([(check.best(ranker), check.hvgae, check.vote) for check in practice.checks], axis=0)
    return ranker, HeldOut(len(practice.checks), newest.since, *recalls.tolist())
