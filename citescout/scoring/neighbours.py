"""The papers nearest to a paper, and the datasets nearest to a dataset."""

import numpy as np

from citescout.scoring.gaussians import Gaussians
from citescout.scoring.sparse import Weights


def closeness(gaussians: Gaussians, row: int) -> Weights:
    """The cosine between each row's mu and that of `row`, which itself gets −inf. Shape (rows,)."""
    mu = gaussians.mu
    lengths = np.sqrt(np.einsum("ij,ij->i", mu, mu))
    cosines: Weights = mu @ mu[row] / np.maximum(lengths * lengths[row], 1e-12)
    cosines[row] = -np.inf
    return cosines
