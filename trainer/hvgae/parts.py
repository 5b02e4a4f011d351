"""What both presets are made of: the GraphSAGE encoder, the Gaussians, and samples of links."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np
import torch
from torch import Tensor, nn
from torch_geometric.nn import SAGEConv

from trainer.hvgae.inputs import as_adjacency, filled, take
from trainer.hvgae.settings import Settings
from trainer.links import Links, Rows, among, sample_rows


@dataclass(frozen=True)
class Posterior:
    """Diagonal Gaussians. Both tensors have shape (nodes, dimensions)."""

    mu: Tensor
    log_sigma2: Tensor

    def at(self, rows: Rows) -> "Posterior":
        return Posterior(take(self.mu, rows), take(self.log_sigma2, rows))

    def divergence_from_prior(self) -> Tensor:
        """KL to the standard normal, averaged over nodes and dimensions."""
        return 0.5 * (self.mu.square() + self.log_sigma2.exp() - self.log_sigma2 - 1).mean()


class PaperEncoder(nn.Module):
    """Equation 3, computed only for the papers asked for and a sample of their neighbours."""

    def __init__(self, features: int, settings: Settings) -> None:
        super().__init__()
        self.neighbours, self.hidden = settings.neighbours, settings.hidden
        widths = [*[settings.hidden] * (len(self.neighbours) - 1), features]
        self.layers = nn.ModuleList(SAGEConv(width, settings.hidden) for width in widths)
        self._inner: Tensor | None = None

    def train(self, mode: bool = True) -> Self:
        self._inner = None
        return super().train(mode)

    def forward(self, features: Tensor, links: Links, papers: Rows, random: np.random.Generator) -> Tensor:
        """Shape (papers, hidden). Outside training, every neighbour counts."""
        if self.training:
            return self._sampled(0, features, links, papers, random)
        if self._inner is None:
            self._inner = self._inner_layers(features, links)
        return self._convolve(0, links[papers], papers, partial(take, self._inner))

    def _sampled(
        self, depth: int, features: Tensor, links: Links, papers: Rows, random: np.random.Generator
    ) -> Tensor:
        if depth == len(self.layers):
            return take(features, papers)
        near = sample_rows(links[papers], self.neighbours[depth], random)
        return self._convolve(
            depth, near, papers, lambda needed: self._sampled(depth + 1, features, links, needed, random)
        )

    def _inner_layers(self, values: Tensor, links: Links) -> Tensor:
        """What the last layer reads, for all papers: blocks of papers share most of their neighbours."""
        for depth in range(len(self.layers) - 1, 0, -1):
            values = self._whole_layer(depth, values, links)
        return values

    def _whole_layer(self, depth: int, values: Tensor, links: Links) -> Tensor:
        papers, below = np.arange(len(values)), partial(take, values)
        shape = len(papers), self.hidden
        return filled(shape, lambda rows: self._convolve(depth, links[rows], papers[rows], below), values)

    def _convolve(self, depth: int, near: Links, papers: Rows, below: Callable[[Rows], Tensor]) -> Tensor:
        needed = np.flatnonzero(np.bincount(np.concatenate([papers, near.indices])))
        values = below(needed).float()
        pair = (values, take(values, np.searchsorted(needed, papers)))
        return torch.relu(self.layers[depth](pair, as_adjacency(among(near, needed), values.device)))


def sample_edges(links: Links, count: int, random: np.random.Generator) -> tuple[Rows, Rows]:
    """The starts and ends of `count` random edges, or of none if there is none."""
    chosen = random.integers(links.nnz, size=count if links.nnz else 0)
    return np.searchsorted(links.indptr, chosen, side="right") - 1, links.indices[chosen]


class Autoencoder(nn.Module):
    """What fitting needs of a preset."""

    def loss(self, random: np.random.Generator, ranks: int = 1, progress: float = 1) -> Tensor:
        """On a batch that it draws itself, or on its share of one if several `ranks` train together.

        `progress` is the share of the steps that have been taken.
        """
        raise NotImplementedError

    def encode_datasets(self) -> Posterior:
        raise NotImplementedError

    def encode_papers(self, papers: Rows, datasets: Posterior, random: np.random.Generator) -> Posterior:
        raise NotImplementedError
