"""A trained model carried over to a graph that has changed, by its stored encoder."""

from dataclasses import replace

import numpy as np
from sklearn.preprocessing import normalize

from citescout.fitting.assembly import assemble
from citescout.scoring.gaussians import Gaussians
from citescout.scoring.names import ABSENT
from citescout.scoring.recommender import Recommender
from citescout.scoring.sparse import Rows
from graphdb.snapshot import Snapshot
from trainer.hvgae.fitting import encode
from trainer.hvgae.inputs import as_links
from trainer.hvgae.settings import PRESETS
from trainer.text_features import Matrix, TextFeatures


def extend(model: Recommender, snapshot: Snapshot) -> Recommender:
    """Papers and datasets that the model knows keep their Gaussians; its view and evidence become today's."""
    papers, datasets = (
        model.view.papers.rows(snapshot.paper_ids),
        model.view.datasets.rows(snapshot.dataset_ids),
    )
    encoder = model.encoder
    weights = dict(encoder.weights)
    if "paper_vectors" in weights:
        weights["paper_vectors"] = _carried(weights["paper_vectors"], papers, 0)
    if "dataset_vectors" in weights:
        vectors = weights["dataset_vectors"]
        guesses = _guess_vectors(snapshot, _carried(model.papers.mu, papers, 0).astype(np.float32))
        weights["dataset_vectors"] = _carried(
            vectors, datasets, guesses * np.linalg.norm(vectors, axis=1).mean()
        )
    features = TextFeatures(encoder.vocabulary, encoder.projection)
    text = features.encode(snapshot.titles, snapshot.abstracts)
    encoding = encode(snapshot, text, PRESETS[encoder.preset], weights)
    fresh = assemble(snapshot, features, text, encoding, encoder.preset)
    return replace(
        fresh,
        ranker=model.ranker,
        around=model.around,
        papers=_keep(model.papers, papers, fresh.papers),
        datasets=_keep(model.datasets, datasets, fresh.datasets).prepared(),
        dataset_bias=_carried(model.dataset_bias, datasets, fresh.dataset_bias),
    )


def _guess_vectors(snapshot: Snapshot, paper_mu: Matrix) -> Matrix:
    """A unit vector for each dataset: half its papers and what they cite, half a direction of its own."""
    papers, datasets = len(snapshot.paper_ids), len(snapshot.dataset_ids)
    around = paper_mu + normalize(as_links(snapshot.citations, papers, papers), norm="l1") @ paper_mu
    context = as_links(snapshot.uses, papers, datasets).T @ around
    own = np.random.default_rng(datasets).standard_normal(context.shape, dtype=np.float32)
    vectors: Matrix = normalize(normalize(context) + normalize(own))
    return vectors


def _keep(old: Gaussians, rows: Rows, new: Gaussians) -> Gaussians:
    return Gaussians(_carried(old.mu, rows, new.mu), _carried(old.sigma2, rows, new.sigma2))


def _carried(old: Matrix, rows: Rows, otherwise: Matrix | float) -> Matrix:
    known = (rows != ABSENT).reshape(-1, *[1] * (old.ndim - 1))
    carried: Matrix = np.where(known, old[rows], otherwise).astype(old.dtype, copy=False)
    return carried
