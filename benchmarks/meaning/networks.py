"""Small networks that rank each query's candidates."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from citescout.models.networks import Perceptron

NETWORKS, HIDDEN = 4, 24


@dataclass(frozen=True)
class Example:
    """`right` marks the candidates that are among the `truths`. Examples of one `group` are held out as one.

    If it `is_record`, the truths are all that were chosen, so the scores learn to be chances.
    """

    kind: str
    group: int
    features: np.ndarray
    right: np.ndarray
    truths: int
    is_record: bool = False

    def logits(self, network: Perceptron) -> np.ndarray:
        return network(self.features)[:, :, 0].mean(axis=0)


def fit(examples: Sequence[Example], steps: int, batch_size: int, decay: float = 0.1) -> Perceptron:
    torch.manual_seed(0)
    table, widths = np.concatenate([one.features for one in examples]), [len(one.right) for one in examples]
    mean, spread = table.mean(axis=0), table.std(axis=0) + 1e-3
    present = torch.arange(max(widths)) < torch.tensor(widths)[:, None]
    features, right = torch.zeros(*present.shape, len(mean)), torch.zeros(present.shape)
    features[present] = torch.from_numpy((table - mean) / spread)
    right[present] = torch.from_numpy(np.concatenate([one.right for one in examples])).float()
    is_chance = present * torch.tensor([one.is_record for one in examples])[:, None]
    parameters = [
        torch.randn(NETWORKS, len(mean), HIDDEN) / len(mean) ** 0.5,
        torch.zeros(NETWORKS, 1, HIDDEN),
        torch.randn(NETWORKS, HIDDEN, 1) / HIDDEN,
        torch.full((NETWORKS, 1, 1), -4.0),
    ]
    first, bias, second, last = (parameter.requires_grad_() for parameter in parameters)
    groups = [{"params": [first, second], "weight_decay": decay}, {"params": [bias, last], "weight_decay": 0}]
    optimiser = torch.optim.AdamW(groups)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.015, total_steps=steps)
    for batch in torch.randint(len(examples), (steps, batch_size)):
        hidden, wanted = torch.relu(features[batch].flatten(0, 1) @ first + bias), right[batch]
        logits = (hidden @ second + last).view(NETWORKS, batch_size, -1)
        ranks = logits.masked_fill(~present[batch], -30).log_softmax(-1)
        errors = binary_cross_entropy_with_logits(logits, wanted.expand_as(logits), reduction="none")
        loss = (errors * is_chance[batch] / 2 - ranks * wanted / wanted.sum(1, keepdim=True).clamp(1)).sum()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    first, bias, second, last = (parameter.detach().numpy() for parameter in parameters)
    first = first / spread[:, None]
    return Perceptron(first, bias - mean[None] @ first, second, last)


def check(name: str, examples: Sequence[Example], k: int, **settings: float) -> None:
    """Prints the recall of each kind, and whether scores are chances, for a third that a fit has not seen."""
    network = fit([one for one in examples if one.group % 3], **settings)
    for kind in dict.fromkeys(one.kind for one in examples):
        unseen = [one for one in examples if one.kind == kind and not one.group % 3]
        recall = np.mean(
            [one.right[np.argsort(-one.logits(network))[:k]].sum() / one.truths for one in unseen]
        )
        print(f"By {name}, {kind}: Recall@{k} {recall:.3f} of {len(unseen)}")
    if records := [one for one in examples if one.is_record and not one.group % 3]:
        chances = 1 / (1 + np.exp(-np.concatenate([one.logits(network) for one in records])))
        right, bands = (
            np.concatenate([one.right for one in records]),
            np.digitize(chances, (0.05, 0.2, 0.4, 0.6)),
        )
        for band in np.unique(bands):
            print(f"  scored {chances[bands == band].mean():.0%}, used {right[bands == band].mean():.0%}")
