"""The autoencoder of Li (2024): a two-layer GCN and an inner-product decoder, which knows no direction."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.optim.lr_scheduler import ConstantLR, LRScheduler
from torch_geometric.nn import GCNConv

from graphdb.snapshot import Edges
from trainer.citations.autoencoder import Autoencoder
from trainer.citations.neighbourhoods import centred, smoothing_matrix
from trainer.citations.settings import PublishedSettings
from trainer.descent import Batch, Task
from trainer.hvgae.inputs import as_adjacency
from trainer.links import as_links
from trainer.text_features import Halves, Matrix

# Pairs decoded at once. All of a large graph's, with their gradients, would take gigabytes.
PAIRS_AT_ONCE = 16_384


@dataclass(frozen=True)
class PublishedTask(Task[Autoencoder]):
    text: Halves
    citations: Edges
    settings: PublishedSettings

    def learner(self, device: str) -> "PublishedAutoencoder":
        return PublishedAutoencoder(self, device)


class PublishedAutoencoder(Autoencoder):
    """Each step is an epoch: every citation, and as many random pairs."""

    def __init__(self, task: PublishedTask, device: str) -> None:
        super().__init__()
        (papers, dimensions), widths = task.text.shape, task.settings.widths
        self.task, self.steps = task, task.settings.epochs if task.citations.size else 0
        self.texts = centred(task.text).to(device, torch.float32)
        cites = as_links(task.citations, papers, papers)
        self.smoothing = as_adjacency(smoothing_matrix(cites), torch.device(device))
        self.first = GCNConv(dimensions, widths[0], normalize=False)
        self.second = GCNConv(widths[0], widths[1], normalize=False)

    def schedule(self) -> LRScheduler:
        return ConstantLR(torch.optim.Adam(self.parameters(), self.task.settings.learning_rate), 1)

    def forward(self, batch: Batch) -> Tensor:
        texts, vectors, true = self.texts, self._vectors(), batch.share(self.task.citations)
        pairs = torch.from_numpy(np.hstack([true, batch.random.integers(len(texts), size=true.shape)]))
        linked = (torch.arange(pairs.shape[1], device=texts.device) < true.shape[1]).float()
        gradient, total = torch.zeros_like(vectors), vectors.new_zeros(())
        for ends, labels in zip(
            torch.split(pairs.to(texts.device), PAIRS_AT_ONCE, dim=1),
            torch.split(linked, PAIRS_AT_ONCE),
            strict=True,
        ):
            both = vectors.detach()[ends].requires_grad_()
            logits, cosines = (both[0] * both[1]).sum(dim=1), (texts[ends[0]] * texts[ends[1]]).sum(dim=1)
            losses = pair_losses(logits, labels, cosines, self.task.settings.similarity_weight)
            loss = losses.sum() / len(linked)
            gradient.index_add_(0, ends.flatten(), torch.autograd.grad(loss, both)[0].flatten(0, 1))
            total += loss.detach()
        # It has the value of the loss, and the gradient that was gathered piece by piece.
        return total + ((vectors - vectors.detach()) * gradient).sum()

    @torch.no_grad()
    def encode(self) -> tuple[Matrix, Matrix]:
        vectors = self._vectors().cpu().numpy()
        return vectors, vectors

    def _vectors(self) -> Tensor:
        hidden = self.first(self.texts * self.texts.shape[1] ** 0.5, self.smoothing).relu()
        vectors: Tensor = self.second(hidden, self.smoothing)
        return vectors


def pair_losses(logits: Tensor, linked: Tensor, cosines: Tensor, similarity_weight: float) -> Tensor:
    """Cross-entropy, mixed with the negative cosine of the two papers' texts.

    As published, that cosine compares fixed inputs and so has no gradient. Here the predicted chance of the
    link weighs it, which rewards links between like papers and penalises those between unlike ones.
    """
    link = functional.binary_cross_entropy_with_logits(logits, linked, reduction="none")
    return (1 - similarity_weight) * link - similarity_weight * logits.sigmoid() * cosines
