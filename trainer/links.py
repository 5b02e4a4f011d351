"""Links as sparse matrices. Placing a few new papers needs these and has no time to import torch."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from graphdb.snapshot import UNDATED
from trainer.text_features import PAPERS_AT_ONCE, Matrix

Rows = NDArray[np.integer]
Links: TypeAlias = sparse.csr_array
OLDEST = 6  # years; older papers count as this old


def paper_ages(years: Rows, uses: Rows) -> Matrix:
    """Years before the last one that is well covered by uses. Undated papers get the mean."""
    dated = years != UNDATED
    users = uses[0, dated[uses[0]]]
    if not len(users):
        return np.zeros(len(dated), np.float32)
    ages = np.clip(np.quantile(years[users], 0.85, method="higher") - years, 0, OLDEST)
    filled: Matrix = np.where(dated, ages, ages[dated].mean()).astype(np.float32)
    return filled


def rarity_of(cites: Links) -> Matrix:
    """How much it says of a paper that it cites each one. Shape (papers,)."""
    rarity: Matrix = np.log((1 + cites.shape[0]) / (1 + cites.sum(axis=0))).astype(np.float32)
    return rarity


def subject_weights(cites: Links, papers: Rows) -> Links:
    """A paper's subject is the text of its references, rare ones above all, and twice its own."""
    itself = as_links(np.stack([np.arange(len(papers)), papers]), len(papers), cites.shape[0])
    return (cites[papers] + 2 * itself) @ sparse.diags_array(rarity_of(cites) ** 2)


def as_links(edges: Rows, height: int, width: int, weights: Matrix | None = None) -> Links:
    data = np.ones(edges.shape[1], np.float32) if weights is None else weights
    return Links((data, tuple(edges)), shape=(height, width))


def scale_rows(links: Links, factors: NDArray[np.floating]) -> Links:
    data = links.data * np.repeat(factors, np.diff(links.indptr)).astype(np.float32)
    return Links((data, links.indices, links.indptr), shape=links.shape)


def sample_rows(links: Links, counts: Rows | int, random: np.random.Generator) -> Links:
    """Keep at most `counts` links of each row, at random."""
    degrees = np.diff(links.indptr)
    owners = np.repeat(np.arange(len(degrees)), degrees)
    shuffled = np.argsort(owners + random.random(len(owners)))
    kept_degrees = np.minimum(degrees, counts)
    kept = np.sort(shuffled[np.arange(len(owners)) - links.indptr[owners] < kept_degrees[owners]])
    indptr = np.concatenate([[0], np.cumsum(kept_degrees)])
    return Links((links.data[kept], links.indices[kept], indptr), shape=links.shape)


def thin_rows(links: Links, most: int, random: np.random.Generator) -> Links:
    """Keep about `most` links of each longer row, weighted so that its expected sum stays the same."""
    shares = most / np.maximum(np.diff(links.indptr), most)
    thinned = scale_rows(links, 1 / shares).copy()
    thinned.data *= random.random(links.nnz) < np.repeat(shares, np.diff(links.indptr))
    thinned.eliminate_zeros()
    return thinned


def blocks_of(count: int) -> list[Rows]:
    return np.array_split(np.arange(count), 1 + count // PAPERS_AT_ONCE)


def slices_of(count: int) -> list[slice]:
    return [slice(start, start + PAPERS_AT_ONCE) for start in range(0, count, PAPERS_AT_ONCE)]


def among(links: Links, columns: Rows) -> Links:
    """Renumber the columns by their position in `columns`, which must hold them all."""
    places = np.zeros(links.shape[1], np.int32)
    places[columns] = np.arange(len(columns))
    return Links((links.data, places[links.indices], links.indptr), shape=(links.shape[0], len(columns)))
