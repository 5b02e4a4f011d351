"""The smallest task for `descend`: a line through points that are drawn anew in each round."""

import os
from dataclasses import dataclass

import numpy as np
import torch
from torch import nn

from trainer.descent import Learner, Task


class Line(Learner):
    rounds, steps = 3, 4

    def __init__(self, task):
        super().__init__()
        self.task, self.layers = task, nn.Sequential(nn.Dropout(task.dropout), nn.Linear(1, 1))

    def schedule(self):
        return torch.optim.lr_scheduler.OneCycleLR(torch.optim.AdamW(self.parameters()), 0.5, 12)

    def begin_round(self, random, run):
        self.points = random.standard_normal((self.steps, 8), dtype=np.float32)

    def forward(self, batch):
        if batch.rank == self.task.dying_rank and batch.number == 2:
            os._exit(9)
        x = torch.from_numpy(batch.share(self.points[batch.number]))[:, None]
        noise = self.task.dropout * batch.random.normal()
        return (self.layers(x) - float(self.task.slope[0]) * x + noise).square().mean()


@dataclass(frozen=True)
class LineFitting(Task[Line]):
    slope: np.ndarray
    dropout: float = 0.0
    dying_rank: int | None = None

    def learner(self, device):
        return Line(self)


def weights_of(learner):
    return [weights.item() for weights in learner.parameters()]
