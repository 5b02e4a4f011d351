"""A snapshot as the matrices that the encoders read: A, H and X in the paper's symbols."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from trainer.links import Links, Rows, as_links, paper_ages, slices_of
from trainer.text_features import PAPERS_AT_ONCE, Halves, Matrix


@dataclass(frozen=True)
class Inputs:
    """`features` are those of `features_of`, and only to be read. `uses` holds the weight of each use."""

    cites: Links
    cited_by: Links
    uses: Links
    recency: Matrix
    features: Tensor

    @classmethod
    def of(
        cls,
        years: Rows,
        citations: Rows,
        uses: Rows,
        datasets: int,
        features: Halves,
        device: str,
        weights: Matrix | None = None,
    ) -> "Inputs":
        papers = len(years)
        cites = as_links(citations, papers, papers)
        return cls(
            cites=cites,
            cited_by=cites.T.tocsr(),
            uses=as_links(uses, papers, datasets, weights),
            recency=np.exp(-0.4 * paper_ages(years, uses)),
            features=torch.as_tensor(features, device=device),
        )


def features_of(years: Rows, citations: Rows, uses: Rows, text: Halves) -> Halves:
    """A row for each paper: its text, its log citations and its age."""
    citers = np.bincount(citations[1], minlength=len(years)).astype(np.float32)
    counts = np.stack([np.log1p(citers) / 2, paper_ages(years, uses) / 3], axis=1)
    features = np.hstack([text, counts], dtype=np.float16)
    torch.from_numpy(features)[:, :-2] *= 8  # numpy is slow at half precision
    return features


def mean_of(values: Tensor) -> Tensor:
    """Of the rows, as float32, with no whole copy in that precision."""
    return torch.stack([block.float().sum(dim=0) for block in torch.split(values, PAPERS_AT_ONCE)]).sum(
        dim=0
    ) / len(values)


def filled(shape: tuple[int, int], rows_of: Callable[[slice], Tensor], like: Tensor) -> Tensor:
    """A tensor of the precision and device of `like`, worked out a few rows at a time."""
    values = like.new_empty(shape)
    for block in slices_of(len(values)):
        values[block] = rows_of(block)
    return values


def take(values: Tensor, rows: Rows) -> Tensor:
    """Unlike `values[rows]`, this sums its gradient in a fixed order, so a seed gives one result."""
    return values.index_select(0, torch.as_tensor(rows, dtype=torch.int64, device=values.device))


def product(links: Links, values: Tensor) -> Tensor:
    """`links @ values` as float32, with a quicker gradient than torch's sparse product has."""
    indptr, indices, data = _parts(links, values.device)
    weights = data.to(values.dtype)
    return functional.embedding_bag(
        indices, values, indptr[:-1], mode="sum", per_sample_weights=weights
    ).float()


def as_adjacency(links: Links, device: torch.device) -> Tensor:
    """The form in which PyG aggregates without making a message for each edge."""
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # "CSR support is in beta"
        return torch.sparse_csr_tensor(*_parts(links, device), size=links.shape, check_invariants=False)


def _parts(links: Links, device: torch.device) -> tuple[Tensor, Tensor, Tensor]:
    return (
        torch.as_tensor(links.indptr, dtype=torch.int64, device=device),
        torch.as_tensor(links.indices, dtype=torch.int64, device=device),
        torch.as_tensor(links.data, dtype=torch.float32, device=device),
    )
