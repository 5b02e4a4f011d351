"""Fit either citation autoencoder to arrays."""

import numpy as np
from numpy.typing import NDArray
from sklearn.preprocessing import normalize

from graphdb.snapshot import Edges
from trainer.citations.directed import fit_directed
from trainer.citations.settings import CitationSettings, DirectedSettings
from trainer.run import Run
from trainer.text_features import Matrix


def fit_citations(
    features: Matrix, years: NDArray[np.int32], citations: Edges, settings: CitationSettings, run: Run
) -> tuple[Matrix, Matrix]:
    """Two vectors for each paper, such that `citing[a] @ cited[b]` is the logit that a cites b."""
    # Centred, so that the cosine of two unrelated papers is zero.
    features = normalize(features - features.mean(axis=0))
    if isinstance(settings, DirectedSettings):
        return fit_directed(features, years, citations, settings, run)
    # PyG takes seconds to import, and only this model needs it.
    from trainer.citations.published import fit_published

    vectors = fit_published(features, citations, settings, run)
    return vectors, vectors
