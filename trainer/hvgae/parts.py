"""What both presets are made of: the GraphSAGE encoder, the Gaussians, and the terms of equation 13."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch_geometric.nn import SAGEConv

from trainer.hvgae.inputs import Links, Rows, among, as_adjacency, sample_rows, take
from trainer.hvgae.settings import Settings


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
        self.neighbours = settings.neighbours
        widths = [*[settings.hidden] * (len(self.neighbours) - 1), features]
        self.layers = nn.ModuleList(SAGEConv(width, settings.hidden) for width in widths)

    def forward(
        self, features: Tensor, links: Links, papers: Rows, random: np.random.Generator, depth: int = 0
    ) -> Tensor:
        """Shape (papers, hidden). Outside training, every neighbour counts."""
        near = links[papers]
        if self.training:
            near = sample_rows(near, self.neighbours[depth], random)
        if depth + 1 < len(self.layers):
            needed = np.union1d(papers, near.indices)
            features = self(features, links, needed, random, depth + 1)
            near, papers = among(near, needed), np.searchsorted(needed, papers)
        pair = (features, take(features, papers))
        return torch.relu(self.layers[depth](pair, as_adjacency(near, features.device)))


def reconstruction_loss(starts: Tensor, ends: Tensor, strangers: Tensor) -> Tensor:
    """Equations 7 and 8 on sampled pairs: each start links to its end and not to its stranger."""
    linked, unlinked = (starts * ends).sum(dim=1), (starts * strangers).sum(dim=1)
    return (functional.softplus(-linked) + functional.softplus(unlinked)).sum() / max(len(starts), 1)


def sample_edges(links: Links, count: int, random: np.random.Generator) -> tuple[Rows, Rows]:
    """The starts and ends of `count` random edges, or of none if there is none."""
    chosen = random.integers(links.nnz, size=count if links.nnz else 0)
    return np.searchsorted(links.indptr, chosen, side="right") - 1, links.indices[chosen]


class Autoencoder(nn.Module):
    """What fitting needs of a preset."""

    def loss(self, random: np.random.Generator) -> Tensor:
        raise NotImplementedError

    def encode_datasets(self) -> Posterior:
        raise NotImplementedError

    def encode_papers(self, papers: Rows, datasets: Posterior, random: np.random.Generator) -> Posterior:
        raise NotImplementedError
