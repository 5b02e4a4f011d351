"""The HVGAE as its paper has it: equations 1 to 13, reading μ + σ²·ε as μ + σ·ε."""

import math

import numpy as np
import torch
from torch import Tensor, nn

from trainer.hvgae.inputs import Inputs, Rows, product, sample_rows
from trainer.hvgae.parts import Autoencoder, PaperEncoder, Posterior, reconstruction_loss, sample_edges
from trainer.hvgae.settings import Settings

HIGHEST_DEGREE = 134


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
            if weights.dim() == 2:
                nn.init.xavier_uniform_(weights)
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
        """The negative of equation 13 for each pair, estimated from a sample.

        As in VGAE, a matrix's present pairs together weigh as much as its absent ones. Otherwise the best
        that ReLU means can do is to be zero.
        """
        cites, uses = self.inputs.cites, self.inputs.uses
        count = math.ceil(min(self.settings.batch, cites.nnz + uses.nnz) / (2 * ranks))
        (citing, cited), (users, used) = sample_edges(cites, count, random), sample_edges(uses, count, random)
        strangers = random.integers(cites.shape[0], size=len(citing))
        papers = np.unique(np.concatenate([citing, cited, strangers, users]))
        datasets = self.encode_datasets()
        encoded = self.encode_papers(papers, datasets, random)
        z = [_draw(encoded.at(np.searchsorted(papers, rows))) for rows in (citing, cited, strangers, users)]
        unused = random.integers(uses.shape[1], size=len(users))
        of_uses = reconstruction_loss(z[3], _draw(datasets.at(used)), _draw(datasets.at(unused)))
        citable, usable = (math.prod(map(int, links.shape)) if links.nnz else 0 for links in (cites, uses))
        likelihood = citable / 2 * reconstruction_loss(*z[:3]) + usable / 2 * of_uses
        prior = self.settings.dimensions * self._divergence(encoded, datasets)
        loss: Tensor = (likelihood + prior) / float(citable + usable)
        return loss

    def _divergence(self, papers: Posterior, datasets: Posterior) -> Tensor:
        """The two KL terms of equation 13, for each dimension."""
        height, width = map(int, self.inputs.uses.shape)
        return height * papers.divergence_from_prior() + width * datasets.divergence_from_prior()


def _draw(posterior: Posterior) -> Tensor:
    return posterior.mu + (posterior.log_sigma2 / 2).exp() * torch.randn_like(posterior.mu)
