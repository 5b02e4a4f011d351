"""The autoencoder of Li (2024): a two-layer GCN and an inner-product decoder, which knows no direction."""

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch_geometric.nn import GCNConv

from graphdb.progress import progress_bar
from graphdb.snapshot import Edges
from trainer.citations.neighbourhoods import links_matrix, smoothing_matrix
from trainer.citations.settings import PublishedSettings
from trainer.hvgae.inputs import as_adjacency
from trainer.run import Run
from trainer.text_features import Matrix

# Pairs decoded at once. All of a large graph's, with their gradients, would take gigabytes.
PAIRS_AT_ONCE = 16_384


class GcnEncoder(nn.Module):
    def __init__(self, dimensions: int, widths: tuple[int, int]) -> None:
        super().__init__()
        self.first = GCNConv(dimensions, widths[0], normalize=False)
        self.second = GCNConv(widths[0], widths[1], normalize=False)

    def forward(self, features: Tensor, smoothing: Tensor) -> Tensor:
        vectors: Tensor = self.second(self.first(features, smoothing).relu(), smoothing)
        return vectors


def pair_losses(logits: Tensor, linked: Tensor, cosines: Tensor, similarity_weight: float) -> Tensor:
    """Cross-entropy, mixed with the negative cosine of the two papers' texts.

    As published, that cosine compares fixed inputs and so has no gradient. Here the predicted chance of the
    link weighs it, which rewards links between like papers and penalises those between unlike ones.
    """
    link = functional.binary_cross_entropy_with_logits(logits, linked, reduction="none")
    return (1 - similarity_weight) * link - similarity_weight * logits.sigmoid() * cosines


def fit_published(features: Matrix, citations: Edges, settings: PublishedSettings, run: Run) -> Matrix:
    papers, count = len(features), citations.shape[1]
    smoothing = as_adjacency(smoothing_matrix(links_matrix(citations, papers)), torch.device(run.device))
    texts, true = torch.from_numpy(features).to(run.device), torch.from_numpy(citations).long().to(run.device)
    linked = (torch.arange(2 * count, device=run.device) < count).float()
    epochs = settings.epochs if count else 0
    with run.seeded(), progress_bar("Learning citations", epochs, "epoch") as bar:
        encoder = GcnEncoder(features.shape[1], settings.widths).to(run.device)
        optimiser = torch.optim.Adam(encoder.parameters(), settings.learning_rate)
        for _ in range(epochs):
            optimiser.zero_grad()
            vectors = encoder(texts * features.shape[1] ** 0.5, smoothing)
            pairs = torch.cat([true, torch.randint_like(true, papers)], dim=1)
            gradient = torch.zeros_like(vectors)
            for ends, labels in zip(
                torch.split(pairs, PAIRS_AT_ONCE, dim=1), torch.split(linked, PAIRS_AT_ONCE), strict=True
            ):
                both = vectors.detach()[ends].requires_grad_()
                logits, cosines = (both[0] * both[1]).sum(dim=1), (texts[ends[0]] * texts[ends[1]]).sum(dim=1)
                loss = pair_losses(logits, labels, cosines, settings.similarity_weight).sum() / len(linked)
                gradient.index_add_(0, ends.flatten(), torch.autograd.grad(loss, both)[0].flatten(0, 1))
            vectors.backward(gradient)
            optimiser.step()
            bar.update()
    with torch.no_grad():
        encoded: Matrix = encoder(texts * features.shape[1] ** 0.5, smoothing).cpu().numpy()
    return encoded
