"""Fit an HVGAE to a snapshot, or run a stored one on a snapshot that has grown."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from graphdb.progress import progress_bar
from graphdb.snapshot import Snapshot
from trainer.hvgae.default import DefaultHvgae
from trainer.hvgae.inputs import Inputs
from trainer.hvgae.parts import Autoencoder
from trainer.hvgae.published import PublishedHvgae
from trainer.hvgae.settings import Settings
from trainer.run import Run
from trainer.text_features import Matrix

PAPERS_AT_ONCE = 20_000


@dataclass(frozen=True)
class Encoding:
    """A dataset's score is −KL × `kl_scale` + its bias. `weights` are the network's, by name."""

    paper_mu: Matrix
    paper_sigma2: Matrix
    dataset_mu: Matrix
    dataset_sigma2: Matrix
    kl_scale: float
    dataset_bias: Matrix
    weights: dict[str, Matrix]
    losses: tuple[float, ...]


def fit(snapshot: Snapshot, text: Matrix, settings: Settings, run: Run, description: str) -> Encoding:
    """`text` has a row for each paper. The snapshot must have a use."""
    with run.seeded() as random, progress_bar(description, settings.steps, "step") as bar:
        network = _network(snapshot, text, settings, run)
        optimizer, schedule = _optimizer(network, settings)
        losses = []
        for _ in range(settings.steps):
            optimizer.zero_grad()
            loss = network.loss(random)
            torch.autograd.backward(loss)
            optimizer.step()
            schedule.step()
            losses.append(loss.item())
            bar.update()
        return _encode(network, len(text), random, tuple(losses))


def encode(snapshot: Snapshot, text: Matrix, settings: Settings, weights: dict[str, Matrix]) -> Encoding:
    """The rows of `paper_vectors` and `dataset_vectors`, among the weights, must be the snapshot's."""
    run = Run()
    with run.seeded() as random:
        network = _network(snapshot, text, settings, run)
        network.load_state_dict({name: torch.tensor(array) for name, array in weights.items()})
        return _encode(network, len(text), random, ())


def _network(snapshot: Snapshot, text: Matrix, settings: Settings, run: Run) -> Autoencoder:
    kind = PublishedHvgae if settings.published else DefaultHvgae
    return kind(Inputs.of(snapshot, text, run.device), settings).to(run.device)


def _optimizer(
    network: Autoencoder, settings: Settings
) -> tuple[torch.optim.Optimizer, torch.optim.lr_scheduler.LRScheduler]:
    rate, decay = settings.learning_rate, settings.weight_decay
    if settings.published:
        adam = torch.optim.Adam(network.parameters(), rate, weight_decay=decay, fused=True)
        return adam, torch.optim.lr_scheduler.ConstantLR(adam, factor=1)
    layers = [weights for part in network.children() for weights in part.parameters()]
    groups: list[dict[str, object]] = [
        {"params": layers},
        {"params": list(network.parameters(recurse=False)), "weight_decay": 0.0},
    ]
    adamw = torch.optim.AdamW(groups, rate, weight_decay=decay, fused=True)
    return adamw, torch.optim.lr_scheduler.OneCycleLR(adamw, rate, settings.steps, pct_start=0.1)


@torch.no_grad()
def _encode(
    network: Autoencoder, papers: int, random: np.random.Generator, losses: tuple[float, ...]
) -> Encoding:
    datasets = network.eval().encode_datasets()
    blocks = np.array_split(np.arange(papers), 1 + papers // PAPERS_AT_ONCE)
    encoded = [network.encode_papers(block, datasets, random) for block in blocks]
    learned = network if isinstance(network, DefaultHvgae) else None
    return Encoding(
        paper_mu=np.concatenate([_array(block.mu) for block in encoded]),
        paper_sigma2=np.concatenate([_array(block.log_sigma2.exp()) for block in encoded]),
        dataset_mu=_array(datasets.mu),
        dataset_sigma2=_array(datasets.log_sigma2.exp()),
        kl_scale=learned.log_scale.exp().item() if learned else 1.0,
        dataset_bias=_array(learned.bias) if learned else np.zeros(len(datasets.mu), np.float32),
        weights={name: _array(weights) for name, weights in network.state_dict().items()},
        losses=losses,
    )


def _array(values: Tensor) -> Matrix:
    return values.cpu().contiguous().numpy()
