"""A snapshot as the matrices that the encoders read: A, H and X in the paper's symbols."""

import warnings
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from trainer.links import Links, Rows, as_links, paper_ages
from trainer.text_features import Halves, Matrix


@dataclass(frozen=True)
class Inputs:
    """`features`, of half precision, has a row for each paper: its text, its log citations and its age.

    `uses` holds the weight of each use.
    """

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
        text: Halves,
        device: str,
        weights: Matrix | None = None,
    ) -> "Inputs":
        papers = len(years)
        cites = as_links(citations, papers, papers)
        ages = paper_ages(years, uses)
        counts = np.stack([np.log1p(cites.sum(axis=0)) / 2, ages / 3], axis=1)
        features = torch.as_tensor(np.hstack([text, counts], dtype=np.float16), device=device)
        features[:, :-2] *= 8
        return cls(
            cites=cites,
            cited_by=cites.T.tocsr(),
            uses=as_links(uses, papers, datasets, weights),
            recency=np.exp(-0.4 * ages),
            features=features,
        )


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
