"""GAE and VGAE (Kipf and Welling, 2016) from PyG, and CAN (Meng et al., 2019), on one homogeneous graph.

Their losses weigh all present pairs as much as all absent ones. Each step estimates that from a sample.
"""

from dataclasses import dataclass

import numpy as np
import torch
from scipy import sparse
from torch import Tensor, nn
from torch_geometric.nn import GAE, VGAE

from benchmarks.paper.problem import Problem, Scorers, by_gaussians, by_vectors
from citescout.models.gaussians import Gaussians
from trainer.descent import cooled
from trainer.hvgae.inputs import as_adjacency, take
from trainer.hvgae.parts import sample_edges
from trainer.links import Links
from trainer.run import FUSED, Run

PAIRS = 8192


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: torch.autograd.function.FunctionCtx, fixed: "Fixed", values: Tensor) -> Tensor:
        vars(context)["fixed"] = fixed
        return fixed.matrix @ values

    @staticmethod
    def backward(context: torch.autograd.function.FunctionCtx, gradient: Tensor) -> tuple[None, Tensor]:
        return None, vars(context)["fixed"].transposed @ gradient


class Fixed:
    """A sparse matrix that keeps its transpose, which torch would otherwise work out in every step."""

    def __init__(self, links: Links) -> None:
        cpu = torch.device("cpu")
        self.matrix, self.transposed = as_adjacency(links.tocsr(), cpu), as_adjacency(links.T.tocsr(), cpu)

    def __matmul__(self, values: Tensor) -> Tensor:
        product: Tensor = _Product.apply(self, values)
        return product


def attributes_of(problem: Problem) -> Links:
    """A paper has its words. A dataset has no text, and so has an attribute of its own."""
    own = sparse.eye_array(problem.uses.shape[1], dtype=np.float32)
    return sparse.block_diag([problem.words.sign(), own], format="csr")


def _glorot(inputs: int, outputs: int) -> nn.Parameter:
    return nn.Parameter(nn.init.xavier_uniform_(torch.empty(inputs, outputs)))


class Convolution(nn.Module):
    """Â ReLU(Â X W₀) W₁, with Â = D^-½ (A + I) D^-½. If `variational`, it gives a mean and a log σ."""

    def __init__(self, problem: Problem, hidden: int, dimensions: int, variational: bool) -> None:
        super().__init__()
        attributes = attributes_of(problem)
        looped = problem.graph + sparse.eye_array(attributes.shape[0], dtype=np.float32)
        scale = sparse.diags_array(looped.sum(axis=1) ** -0.5)
        self.graph, self.attributes = Fixed(scale @ looped @ scale), Fixed(attributes)
        self.first = _glorot(attributes.shape[1], hidden)
        self.second = _glorot(hidden, dimensions * (1 + variational))
        self.variational = variational

    def forward(self) -> Tensor | tuple[Tensor, ...]:
        output = self.graph @ ((self.graph @ (self.attributes @ self.first)).relu() @ self.second)
        return output.chunk(2, dim=1) if self.variational else output


class _Decoder(nn.Module):
    """PyG's inner product, with a gradient that is summed in a fixed order."""

    def forward(self, z: Tensor, pairs: Tensor, sigmoid: bool) -> Tensor:
        return (z.index_select(0, pairs[0]) * z.index_select(0, pairs[1])).sum(dim=1).sigmoid()


@dataclass(frozen=True)
class Gae:
    """The hidden layer is `widening` times as wide as the output. A use counts as `use_weight` citations.

    The learning rate falls to zero over the last `cooling` of the epochs.
    """

    dimensions: int = 16
    widening: int = 2
    learning_rate: float = 0.01
    epochs: int = 200
    use_weight: int = 1
    cooling: float = 0

    def fit(self, problem: Problem, seed: int) -> Scorers:
        with Run(seed).seeded() as random:
            network = self._network(problem)
            optimizer = torch.optim.Adam(network.parameters(), self.learning_rate, fused=FUSED)
            schedule = cooled(optimizer, self.epochs, self.cooling)
            links = np.stack(problem.graph.tocoo().coords, dtype=np.int64)
            links = links.repeat(np.where(links.max(axis=0) < problem.papers, 1, self.use_weight), axis=1)
            for _ in range(self.epochs):
                present = links[:, random.integers(links.shape[1], size=min(PAIRS, links.shape[1]))]
                optimizer.zero_grad()
                loss = self._loss(network, network.encode(), torch.as_tensor(present), random)
                torch.autograd.backward(loss)
                optimizer.step()
                schedule.step()
        with torch.no_grad():
            encoded = network.encoder()
        if isinstance(encoded, Tensor):
            return by_vectors(*np.split(encoded.numpy(), [problem.papers]))
        mu, sigma2 = (
            np.split(part.numpy(), [problem.papers]) for part in (encoded[0], (2 * encoded[1]).exp())
        )
        return by_gaussians(*map(Gaussians, mu, sigma2))

    def _network(self, problem: Problem) -> GAE:
        return GAE(Convolution(problem, self.widening * self.dimensions, self.dimensions, False), _Decoder())

    def _loss(self, network: GAE, z: Tensor, present: Tensor, random: np.random.Generator) -> Tensor:
        loss: Tensor = network.recon_loss(z, present, torch.randint(len(z), present.shape)) / 2
        return loss


@dataclass(frozen=True)
class Vgae(Gae):
    def _network(self, problem: Problem) -> GAE:
        return VGAE(Convolution(problem, self.widening * self.dimensions, self.dimensions, True), _Decoder())

    def _loss(self, network: GAE, z: Tensor, present: Tensor, random: np.random.Generator) -> Tensor:
        loss: Tensor = super()._loss(network, z, present, random) + network.kl_loss() / len(z)
        return loss


class _AttributeEncoder(nn.Module):
    """An attribute's mean and log σ, from the nodes that have it, through one tanh layer."""

    def __init__(self, attributes: Links, hidden: int, dimensions: int) -> None:
        super().__init__()
        self.attributes, self.holders = attributes, Fixed(attributes.T)
        self.first, self.bias = _glorot(attributes.shape[0], hidden), nn.Parameter(torch.zeros(hidden))
        self.second = nn.Linear(hidden, 2 * dimensions)

    def forward(self) -> tuple[Tensor, ...]:
        output: Tensor = self.second((self.holders @ self.first + self.bias).tanh())
        return output.chunk(2, dim=1)


@dataclass(frozen=True)
class Can(Vgae):
    """A VGAE whose nodes also reconstruct their attributes, which are Gaussians in the same space.

    `attribute_share` of the likelihood is the attributes', and the rest the edges'.
    """

    attribute_share: float = 0.5

    def _network(self, problem: Problem) -> GAE:
        network = super()._network(problem)
        hidden = self.widening * self.dimensions
        network.of_attributes = VGAE(_AttributeEncoder(attributes_of(problem), hidden, self.dimensions))
        return network

    def _loss(self, network: GAE, z: Tensor, present: Tensor, random: np.random.Generator) -> Tensor:
        other = network.of_attributes
        drawn, attributes = other.encode(), other.encoder.attributes
        count = min(PAIRS, attributes.nnz)
        nodes, had = sample_edges(attributes, count, random)
        anyone, anything = (random.integers(size, size=count) for size in attributes.shape)
        held = (take(z, nodes) * take(drawn, had)).sum(dim=1)
        absent = (take(z, anyone) * take(drawn, anything)).sum(dim=1)
        of_attributes = (nn.functional.softplus(-held) + nn.functional.softplus(absent)).mean() / 2
        of_edges = Gae._loss(self, network, z, present, random)
        prior: Tensor = network.kl_loss() / len(z) + other.kl_loss() / len(drawn)
        return 2 * torch.lerp(of_edges, of_attributes, self.attribute_share) + prior
