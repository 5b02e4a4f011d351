"""CDL (Wang et al., 2015) and CVAE (Li and She, 2017): a weighted factorisation tied to a text autoencoder.

Their items are the side with text, so here a paper is an item v and a dataset is a user u.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import torch
from scipy.sparse.linalg import LinearOperator, cg
from sklearn.preprocessing import normalize
from torch import Tensor, nn
from torch.nn import functional

from benchmarks.paper.problem import Problem, Scorers, by_vectors
from trainer.links import Links
from trainer.run import FUSED, Run
from trainer.text_features import Matrix

PRESENT, ABSENT = 1, 0.01  # the confidences a and b
BATCH = 128
CORRUPTION = 0.3
WEIGHT_DECAY = 1e-5


def best_factors(links: Links, others: Matrix, prior: Matrix, precision: float) -> Matrix:
    """For each row, the x that minimises Σⱼ cⱼ (linkⱼ − x·otherⱼ)² + `precision` ‖x − prior‖²."""
    rows, linked = np.repeat(np.arange(len(prior)), np.diff(links.indptr)), others[links.indices]
    shared = ABSENT * others.T @ others + precision * np.eye(prior.shape[1], dtype=np.float32)
    inverse = np.linalg.inv(shared)

    def normal_equations(flat: Matrix) -> Matrix:
        x = flat.reshape(prior.shape)
        fitted = Links((np.einsum("ij,ij->i", x[rows], linked), links.indices, links.indptr), links.shape)
        return np.ravel(x @ shared + (PRESENT - ABSENT) * (fitted @ others))

    size = (prior.size, prior.size)
    solution, _ = cg(
        LinearOperator(size, normal_equations, dtype=np.float32),
        np.ravel(PRESENT * (links @ others) + precision * prior),
        M=LinearOperator(size, lambda flat: np.ravel(flat.reshape(prior.shape) @ inverse), dtype=np.float32),
        rtol=1e-3,
    )
    return np.reshape(solution, prior.shape)


def _layers(*widths: int) -> nn.Sequential:
    """With a sigmoid between each two."""
    linear = [nn.Linear(*pair) for pair in pairwise(widths)]
    for layer in linear:
        nn.init.xavier_uniform_(layer.weight, gain=4)  # Glorot's scale for sigmoids
    return nn.Sequential(*[part for layer in linear for part in (layer, nn.Sigmoid())][:-1])


@dataclass(frozen=True)
class Cdl:
    """`paper_precision` is λᵥ, `dataset_precision` λᵤ, and `text_precision` λₙ.

    The autoencoder learns alone for the first half of the epochs. In the rest, each pass over the texts is
    followed by the best U and V.
    """

    dimensions: int = 16
    dataset_precision: float = 0.1
    paper_precision: float = 10
    text_precision: float = 100
    learning_rate: float = 0.003
    epochs: int = 40

    def fit(self, problem: Problem, seed: int) -> Scorers:
        words = torch.as_tensor(normalize(problem.words, norm="max").toarray())
        with Run(seed).seeded():
            encoder, decoder = self._autoencoder(words.shape[1])
            with torch.no_grad():
                # It starts by giving every text the mean word counts.
                decoder[-1].get_parameter("weight").mul_(0.1)
                decoder[-1].get_parameter("bias").copy_(words.mean(dim=0).logit(1e-4))
            weights = [*encoder.parameters(), *decoder.parameters()]
            optimizer = torch.optim.Adam(weights, self.learning_rate, weight_decay=WEIGHT_DECAY, fused=FUSED)
            papers = self._codes(encoder, words)
            datasets = 0.1 * torch.randn(problem.uses.shape[1], self.dimensions).numpy()
            for epoch in range(self.epochs):
                is_joint = epoch > self.epochs // 2
                for batch in torch.split(torch.randperm(len(words)), BATCH):
                    optimizer.zero_grad()
                    codes, loss = self._reconstruct(encoder, decoder, words[batch])
                    if is_joint:
                        offsets = torch.as_tensor(papers)[batch] - codes
                        loss = loss + self.paper_precision / self.text_precision / 2 * offsets.square().sum()
                    torch.autograd.backward(loss / len(batch))
                    optimizer.step()
                if epoch >= self.epochs // 2:
                    prior = self._codes(encoder, words)
                    papers = papers if is_joint else prior
                    datasets = best_factors(
                        problem.uses.T.tocsr(), papers, 0 * datasets, self.dataset_precision
                    )
                    papers = best_factors(problem.uses, datasets, prior, self.paper_precision)
        return by_vectors(papers, datasets)

    def _autoencoder(self, words: int) -> tuple[nn.Sequential, nn.Sequential]:
        return _layers(words, 200, self.dimensions).append(nn.Sigmoid()), _layers(self.dimensions, 200, words)

    def _reconstruct(self, encoder: nn.Module, decoder: nn.Module, words: Tensor) -> tuple[Tensor, Tensor]:
        """The codes that V is drawn to, and the negative log likelihood of the texts over λₙ."""
        codes = encoder(words * (torch.rand_like(words) >= CORRUPTION))
        return codes, functional.mse_loss(decoder(codes).sigmoid(), words, reduction="sum") / 2

    @torch.no_grad()
    def _codes(self, encoder: nn.Module, words: Tensor) -> Matrix:
        return np.asarray(encoder(words)[:, : self.dimensions])


@dataclass(frozen=True)
class Cvae(Cdl):
    """The code is a Gaussian, the words are Bernoulli, and `text_precision` is λᵣ."""

    dimensions: int = 128
    text_precision: float = 1

    def _autoencoder(self, words: int) -> tuple[nn.Sequential, nn.Sequential]:
        return _layers(words, 200, 100, 2 * self.dimensions), _layers(self.dimensions, 100, 200, words)

    def _reconstruct(self, encoder: nn.Module, decoder: nn.Module, words: Tensor) -> tuple[Tensor, Tensor]:
        mu, log_sigma2 = encoder(words).chunk(2, dim=1)
        z = mu + (log_sigma2 / 2).exp() * torch.randn_like(mu)
        divergence = (mu.square() + log_sigma2.exp() - log_sigma2 - 1).sum() / 2
        return z, functional.binary_cross_entropy_with_logits(decoder(z), words, reduction="sum") + divergence
