"""What the directed encoder sees of a paper: its text, and that of the papers around it.

These messages hold no weights, so they are passed once a round, outside autograd, and a training step costs
the same on a graph of any size.
"""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.preprocessing import normalize

from graphdb.snapshot import UNDATED, Edges
from trainer.text_features import Matrix

STANDING_WIDTH = 11


def links_matrix(citations: Edges, papers: int) -> sparse.csr_array:
    return sparse.csr_array(
        (np.ones(citations.shape[1], np.float32), tuple(citations)), shape=(papers, papers)
    )


def smoothing_matrix(cites: sparse.csr_array) -> sparse.csr_array:
    """D^-½ (A + Aᵀ + I) D^-½, the step of a graph convolution."""
    joined = cites + cites.T + sparse.eye_array(cites.shape[0], dtype=np.float32)
    scale = sparse.diags_array(joined.sum(axis=1) ** -0.5)
    return sparse.csr_array(scale @ joined @ scale)


def channels(features: Matrix, cites: sparse.csr_array, hops: tuple[int, ...]) -> Matrix:
    """Shape (papers, 3 + len(hops), dimensions): unit vectors for a paper's own text, its references', its
    citers', and its neighbourhood's at each depth."""
    smoothing = smoothing_matrix(cites)
    damped = features * np.sqrt(smoothing.diagonal())[:, None]
    seen = np.empty((len(features), 3 + len(hops), features.shape[1]), np.float32)
    seen[:, 0], seen[:, 1], seen[:, 2] = features, cites @ damped, cites.T @ damped
    for depth in range(1, max(hops) + 1):
        features = smoothing @ features
        if depth in hops:
            seen[:, 3 + hops.index(depth)] = features
    normalize(seen.reshape(-1, features.shape[1]), copy=False)
    return seen


def standing(cites: sparse.csr_array, years: NDArray[np.int32]) -> Matrix:
    """Shape (papers, STANDING_WIDTH): how much a paper and its neighbours cite and are cited, and its age."""
    references, citers = cites.sum(axis=1), cites.sum(axis=0)
    around = [np.log1p(step @ count) / 2 for step in (cites, cites.T) for count in (references, citers)]
    undated = years == UNDATED
    age = np.where(undated, 0, years.max() - years)
    own = [np.log1p(references), np.log1p(citers), references == 0, citers == 0]
    return np.stack(
        [*own, *around, undated, np.log1p(age), np.minimum(age, 30) / 10], axis=1, dtype=np.float32
    )
