"""What the directed encoder sees of a paper: its text, and that of the papers around it.

These messages hold no weights, so they are passed once a round, outside autograd, and a training step costs
the same on a graph of any size.
"""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import torch
from numpy.typing import NDArray
from scipy import sparse
from torch import Tensor
from torch.nn.functional import normalize

from graphdb.snapshot import UNDATED
from trainer.hvgae.inputs import filled, mean_of, product, take
from trainer.links import Links, Rows, scale_rows, slices_of
from trainer.text_features import Halves, Matrix

STANDING_WIDTH = 11


def centred(text: Halves) -> Tensor:
    """Unit vectors, of half precision, such that the cosine of two unrelated papers is zero."""
    features = torch.as_tensor(text)
    mean = mean_of(features)
    return filled((len(text), len(mean)), lambda block: normalize(features[block] - mean), features)


def smoothing_matrix(cites: sparse.csr_array) -> sparse.csr_array:
    """D^-½ (A + Aᵀ + I) D^-½, the step of a graph convolution."""
    joined = cites + sparse.eye_array(cites.shape[0], dtype=np.float32, format="csr") + cites.T
    scale = joined.sum(axis=1) ** -0.5
    joined.data *= scale[joined.indices]
    joined.data *= np.repeat(scale, np.diff(joined.indptr))
    return joined


def channels(
    text: Halves, cites: sparse.csr_array, hops: tuple[int, ...], rows: Rows
) -> Iterator[tuple[slice, int, Tensor]]:
    """Unit vectors for a paper's text, its references', its citers', and its neighbourhood's at each depth.

    They come in pieces, since a large graph's would not fit at once: some of `rows`, a channel, its vectors.
    """

    def pieces(channel: int, vectors_of: Callable[[Rows], Tensor]) -> Iterator[tuple[slice, int, Tensor]]:
        return (
            (block, channel, normalize(vectors_of(rows[block]).float())) for block in slices_of(len(rows))
        )

    def heard(links: Links, papers: Rows) -> Tensor:
        near = links[papers] * damping
        # Only the direction counts, and a hub's plain sum could outgrow half precision.
        return product(
            scale_rows(near.tocsr(), np.maximum(np.diff(links.indptr)[papers], 1) ** -0.5), features
        )

    features, smoothing = centred(text), smoothing_matrix(cites)
    damping = np.sqrt(smoothing.diagonal())
    yield from pieces(0, partial(take, features))
    yield from pieces(1, partial(heard, cites))
    yield from pieces(2, partial(heard, cites.T.tocsr()))
    for depth in range(1, max(hops) + 1):
        features = _smoothed(smoothing, features)
        if depth in hops:
            yield from pieces(3 + hops.index(depth), partial(take, features))


def _smoothed(smoothing: Links, features: Tensor) -> Tensor:
    papers, dimensions = features.shape
    return filled((papers, dimensions), lambda block: product(smoothing[block], features), features)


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
