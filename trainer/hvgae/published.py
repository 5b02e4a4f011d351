"""The HVGAE as its paper has it: equations 1 to 13, reading μ + σ²·ε as μ + σ·ε.

docs/paper.md lists what the paper leaves open, and the reason for each of our choices.
"""

import math

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from trainer.hvgae.inputs import Inputs, product, take
from trainer.hvgae.parts import Autoencoder, PaperEncoder, Posterior, sample_edges
from trainer.hvgae.settings import Settings
from trainer.links import Links, Rows, sample_rows

HIGHEST_DEGREE = 134
# A step's absent pairs are all those between so many starts and so many ends.
STRANGERS = 384
# The heads' first biases. A ReLU that starts below zero never learns: no mean may, and a variance is then 1.
MEAN_BIAS, VARIANCE_BIAS = 0.1, -1.0


class PublishedHvgae(Autoencoder):
    def __init__(self, inputs: Inputs, settings: Settings) -> None:
        super().__init__()
        self.inputs, self.settings = inputs, settings
        hidden = settings.hidden
        self.paper_encoder = PaperEncoder(inputs.features.shape[1], settings)
        self.paper_head = nn.Linear(hidden, 2 * settings.dimensions)
        # The first layer of the MLP on Hᵀ: a row for each paper.
        self.paper_vectors = nn.Parameter(torch.empty(inputs.uses.shape[0], hidden))
        self.dataset_encoder = nn.Sequential(nn.ReLU(), nn.Linear(hidden, hidden), nn.ReLU())
        self.dataset_head = nn.Linear(hidden, 2 * settings.dimensions)
        for weights in self.parameters():
            nn.init.xavier_uniform_(weights) if weights.dim() == 2 else nn.init.zeros_(weights)
        for head in (self.paper_head, self.dataset_head):
            nn.init.constant_(head.bias[: settings.dimensions], MEAN_BIAS)
            nn.init.constant_(head.bias[settings.dimensions :], VARIANCE_BIAS)
        self.used_by = inputs.uses.T.tocsr()
        undirected = inputs.cites.maximum(inputs.cited_by)
        self.links = sample_rows(undirected, HIGHEST_DEGREE, np.random.default_rng(0))

    def encode_datasets(self) -> Posterior:
        hidden = self.dataset_encoder(product(self.used_by, self.paper_vectors))
        return self._posterior(self.dataset_head(hidden))

    def encode_papers(self, papers: Rows, datasets: Posterior, random: np.random.Generator) -> Posterior:
        hidden = self.paper_encoder(self.inputs.features, self.links, papers, random)
        return self._posterior(self.paper_head(hidden))

    def _posterior(self, head: Tensor) -> Posterior:
        """Equations 2 and 5."""
        return Posterior(*head.relu().chunk(2, dim=1))

    def loss(self, random: np.random.Generator, ranks: int = 1) -> Tensor:
        """The negative of equation 13, summed over the whole graph as there, estimated from a sample."""
        cites, uses, settings = self.inputs.cites, self.inputs.uses, self.settings
        count = math.ceil(min(settings.batch, cites.nnz + uses.nnz) / (2 * ranks))
        citations, usage = _sample(cites, count, random), _sample(uses, count, random)
        papers = np.unique(np.concatenate([*citations, usage[0]]))
        datasets = self.encode_datasets()
        encoded = self.encode_papers(papers, datasets, random)
        z_p, z_d = self._draw(encoded), self._draw(datasets)
        citing, cited, strangers, users = (
            take(z_p, np.searchsorted(papers, rows)) for rows in (*citations, usage[0])
        )
        of_citations = self._reconstruction(citing, cited, strangers)
        of_uses = self._reconstruction(users, take(z_d, usage[1]), take(z_d, usage[2]))
        loss: Tensor = (
            settings.citation_weight * cites.nnz * of_citations
            + settings.use_weight * uses.nnz * of_uses
            + settings.dimensions * self._divergence(encoded, datasets)
        )
        return loss

    def _draw(self, posterior: Posterior) -> Tensor:
        """No variance is below 1, and means that start under so much noise fall to zero. So it fades in."""
        noise = min(max(4 * self.progress - 1, 0), 1)
        return posterior.mu + noise * (posterior.log_sigma2 / 2).exp() * torch.randn_like(posterior.mu)

    def _reconstruction(self, starts: Tensor, ends: Tensor, strangers: Tensor) -> Tensor:
        """Equation 7 or 8, for one link and its share of the absent pairs."""
        if not len(starts):
            return starts.sum()
        present = functional.softplus(-(starts * ends).sum(dim=1)).mean()
        absent = functional.softplus(starts[:STRANGERS] @ strangers.T).mean()
        return present + self.settings.absent_weight * absent

    def _divergence(self, papers: Posterior, datasets: Posterior) -> Tensor:
        """The two KL terms of equation 13, for each dimension."""
        height, width = map(int, self.inputs.uses.shape)
        return height * papers.divergence_from_prior() + width * datasets.divergence_from_prior()


def _sample(links: Links, count: int, random: np.random.Generator) -> tuple[Rows, Rows, Rows]:
    """The starts and ends of some links, and other ends, drawn by their degree to the ¾ as in GraphSAGE."""
    starts, ends = sample_edges(links, count, random)
    if not links.nnz:
        return starts, ends, ends
    chances = np.bincount(links.indices) ** 0.75
    return starts, ends, random.choice(len(chances), min(count, STRANGERS), p=chances / chances.sum())
