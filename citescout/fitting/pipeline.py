"""From a snapshot to the dataset model."""

from citescout.fitting.assembly import assemble
from citescout.results.training import DatasetTraining
from citescout.scoring.recommender import Recommender
from graphdb.snapshot import Snapshot
from trainer.hvgae.fitting import fit
from trainer.hvgae.settings import PRESETS
from trainer.run import Run
from trainer.text_features import TextFeatures


def fit_recommender(snapshot: Snapshot, preset: str, run: Run) -> tuple[Recommender, DatasetTraining]:
    """The snapshot must have a use."""
    features, text = TextFeatures.fit(snapshot.titles, snapshot.abstracts, seed=run.seed)
    encoding = fit(snapshot, text, PRESETS[preset], run, "Fitting the HVGAE")
    return assemble(snapshot, features, text, encoding, preset), DatasetTraining(
        papers=len(snapshot.paper_ids),
        datasets=len(snapshot.dataset_ids),
        citations=snapshot.citations.shape[1],
        uses=snapshot.uses.shape[1],
        ranker=False,
        held_out=None,
        losses=encoding.losses,
    )
