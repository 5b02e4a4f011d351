"""The papers nearest to a paper, and the datasets nearest to a dataset."""

import numpy as np

from citescout.scoring.gaussians import Gaussians
from citescout.scoring.sparse import Rows, Weights

SHRINKAGE = 0.5


def closeness(gaussians: Gaussians, row: int, links: Rows) -> Weights:
    """The cosine between each row's mu and that of `row`, which itself gets −inf. Shape (rows,).

    A node with few `links` has little more than a copy of one neighbour's mu, so its cosine is shrunk.
    KL would favour the hubs instead, whatever their subject.
    """
    mu = gaussians.mu
    lengths = np.sqrt(np.einsum("ij,ij->i", mu, mu))
    cosines: Weights = mu @ mu[row] / np.maximum(lengths * lengths[row], 1e-12)
    cosines *= 1 - SHRINKAGE / np.sqrt(1 + links)
    cosines[row] = -np.inf
    return cosines
