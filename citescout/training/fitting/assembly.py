"""A snapshot and the trainer's arrays, put together as the model that queries read."""

from dataclasses import replace
from functools import partial

import numpy as np

from citescout.models.datasets import Encoder, Recommender
from citescout.models.gaussians import Gaussians
from citescout.models.usage import Usage
from citescout.models.view import GraphView
from citescout.training.fitting.tables import usage_of
from citescout.training.text_vectors import TextVectors
from graphdb.snapshot import Snapshot
from trainer.hvgae.fitting import Encoding
from trainer.hvgae.settings import PRESETS
from trainer.run import Run


def assemble(
    snapshot: Snapshot, text: TextVectors, encoding: Encoding, preset: str, run: Run | None = None
) -> Recommender:
    """The model has no ranker yet. Its large parts are stages of `run`."""
    words, run = text.features, run or Run()
    # The topics are on disk already.
    usage = run.stage(
        "usage", Usage, lambda: replace(usage_of(snapshot, text.vectors), topics=text.vectors[:0])
    )
    return Recommender(
        view=run.stage("view", GraphView, partial(GraphView.of, snapshot)),
        papers=Gaussians(encoding.paper_mu, encoding.paper_sigma2),
        datasets=Gaussians(encoding.dataset_mu, encoding.dataset_sigma2).prepared(),
        pooling="mean" if PRESETS[preset].published else "precision",
        kl_scale=encoding.kl_scale,
        dataset_bias=np.zeros(len(snapshot.dataset_ids), np.float32),
        usage=replace(usage, topics=text.vectors),
        encoder=Encoder(preset, words.vocabulary, words.projection, encoding.weights, text.alignment),
    )
