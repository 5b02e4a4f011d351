"""Fit the ranker: networks that weigh each piece of evidence, add the weights up, and judge the sums.

citescout/datasets/scoring/ranker.py runs the same networks in numpy.
"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from graphdb.progress import progress_bar
from trainer.hvgae.inputs import take
from trainer.links import Rows
from trainer.run import FUSED, Run
from trainer.text_features import Matrix

NETWORKS = 4
BATCH, FEWEST_STEPS = 64, 20
# The epochs and the learning rate, from a random start and from networks that were fitted elsewhere.
AFRESH, ADAPTING = (2, 0.01), (2, 0.002)
JUDGE_WIDTH, WEIGHER_WIDTH, VOTES = 64, 32, 8
WEIGHT_DECAY = 0.2
LOG_LOSS_WEIGHT = 0.1
# The hidden weights and bias, then the output's. Each has the networks along its first axis.
Layers = tuple[Matrix, ...]
# A weigher for each kind of ballot, and last the judge. They take raw inputs.
Networks = list[Layers]


@dataclass(frozen=True)
class Example:
    """One query. Each kind of ballot has a row of `ballots` and the position of its candidate in `cast_for`.

    `used` says which candidates are right, out of `relevant` datasets in all, and `shares` how much of the
    whole answer each is. The network numbered `withheld_from` does not learn from this query, so its answer
    to it is a fair test.
    """

    values: NDArray[np.float16]
    ballots: tuple[NDArray[np.float16], ...]
    cast_for: tuple[Rows, ...]
    used: NDArray[np.bool_]
    shares: Matrix
    relevant: int
    withheld_from: int


class _Stack:
    """The rows of all queries in one standardised tensor."""

    def __init__(self, parts: Sequence[NDArray[np.float16]], device: str) -> None:
        self.lengths = np.array([len(part) for part in parts])
        self.starts = np.cumsum(self.lengths) - self.lengths
        self.rows = torch.as_tensor(np.concatenate(parts), device=device)
        sample = self.rows[:: 1 + len(self.rows) // 50_000].float()
        self.mean, self.spread = sample.mean(dim=0), sample.std(dim=0, correction=0) + 0.1
        self.varies = self.rows.amax(dim=0) > self.rows.amin(dim=0) if len(sample) else self.mean > 0
        self.rows.sub_(self.mean.half()).div_(self.spread.half())

    def select(self, queries: Rows) -> tuple[Rows, Rows]:
        """For each row of `queries`: its query's position among them, and its own in `rows`."""
        lengths = self.lengths[queries]
        owners = np.repeat(np.arange(len(queries)), lengths)
        return owners, (self.starts[queries] - np.cumsum(lengths) + lengths)[owners] + np.arange(len(owners))


class _Lessons:
    def __init__(self, examples: Sequence[Example], device: str) -> None:
        kinds = range(len(examples[0].ballots))
        self.values = _Stack([example.values for example in examples], device)
        self.ballots = [_Stack([example.ballots[kind] for example in examples], device) for kind in kinds]
        self.cast_for = [np.concatenate([example.cast_for[kind] for example in examples]) for kind in kinds]
        self.used = np.concatenate([example.used for example in examples])
        self.shares = np.concatenate([example.shares for example in examples])


class _Network(nn.Module):
    def __init__(self, lessons: _Lessons) -> None:
        super().__init__()
        self.lessons = lessons
        self.weighers = nn.ModuleList(
            _perceptron(len(stack.mean), WEIGHER_WIDTH, VOTES, bias=-2) for stack in lessons.ballots
        )
        self.judge = _perceptron(
            len(lessons.values.mean) + 2 * VOTES * len(lessons.ballots), JUDGE_WIDTH, 1, bias=-4
        )

    @property
    def parts(self) -> list[nn.Module]:
        return [*self.weighers, self.judge]

    def loss(self, queries: Rows) -> Tensor:
        """Each right answer against the query's wrong ones, for the order; and log loss, for the chance."""
        lessons = self.lessons
        owners, rows = lessons.values.select(queries)
        inputs = [take(lessons.values.rows, rows).float()]
        first = np.searchsorted(owners, np.arange(len(queries)))
        for weigher, stack, cast_for in zip(self.weighers, lessons.ballots, lessons.cast_for, strict=True):
            askers, ballots = stack.select(queries)
            votes = functional.softplus(weigher(take(stack.rows, ballots).float()))
            sums = _sum_by(first[askers] + cast_for[ballots], votes, len(rows))
            lengths = (_sum_by(owners, sums.square(), len(queries)) + 0.01).sqrt()
            inputs += [(sums + 0.02).log(), sums / take(lengths, owners)]
        logits = self.judge(torch.cat(inputs, dim=1))[:, 0]
        used, odds = logits.new_tensor(lessons.used[rows]), logits.clamp(-30, 30).exp()
        rivals = take(_sum_by(owners, odds * (1 - used), len(queries)), owners)
        order = logits.new_tensor(lessons.shares[rows]) @ ((rivals + odds).log() - logits)
        chance = functional.binary_cross_entropy_with_logits(logits, used, reduction="sum")
        loss: Tensor = (order + LOG_LOSS_WEIGHT * chance) / len(queries)
        return loss


def fit_networks(examples: Sequence[Example], run: Run, start: Networks | None = None) -> Networks:
    lessons = _Lessons(examples, run.device)
    stacks = [*lessons.ballots, lessons.values]
    withheld = np.array([example.withheld_from for example in examples])
    epochs, rate = ADAPTING if start else AFRESH
    steps = FEWEST_STEPS + epochs * len(examples) // BATCH
    with run.seeded() as random:
        networks = [_Network(lessons).to(run.device) for _ in range(NETWORKS)]
        orders = [random.permutation(np.flatnonzero(withheld != number)) for number in range(NETWORKS)]
    parts = list(zip(*(network.parts for network in networks), strict=True))
    if start:
        for perceptrons, layers, stack in zip(parts, start, stacks, strict=True):
            _adopt(perceptrons, layers, stack)

    def fit(network: _Network, order: Rows) -> None:
        optimizer = torch.optim.AdamW(network.parameters(), rate, weight_decay=WEIGHT_DECAY, fused=FUSED)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, rate, steps, pct_start=0.1)
        for queries in np.resize(order, (steps, BATCH)):
            optimizer.zero_grad()
            torch.autograd.backward(network.loss(queries))
            optimizer.step()
            schedule.step()
            bar.update()

    # A step is too small to share between cores, so each network gets one of its own.
    cores = torch.get_num_threads()
    try:
        with (
            progress_bar("Fitting the ranker", NETWORKS * steps, "step") as bar,
            ThreadPoolExecutor(cores, initializer=torch.set_num_threads, initargs=(1,)) as pool,
        ):
            list(pool.map(fit, networks, orders))
    finally:
        torch.set_num_threads(cores)
    return list(map(_export, parts, stacks))


def _perceptron(inputs: int, width: int, outputs: int, bias: float) -> nn.Module:
    last = nn.Linear(width, outputs)
    nn.init.constant_(last.bias, bias)
    return nn.Sequential(nn.Linear(inputs, width), nn.ReLU(inplace=True), last)


def _sum_by(groups: Rows, values: Tensor, count: int) -> Tensor:
    index = torch.as_tensor(groups, dtype=torch.int64, device=values.device)
    return values.new_zeros(count, *values.shape[1:]).index_add(0, index, values)


@torch.no_grad()
def _adopt(perceptrons: Sequence[nn.Module], layers: Layers, inputs: _Stack) -> None:
    """The reverse of `_export`."""
    hidden, hidden_bias, output, output_bias = (inputs.mean.new_tensor(layer).mT for layer in layers)
    raw = hidden[:, :, : len(inputs.mean)]
    hidden_bias = hidden_bias[:, :, 0] + raw @ inputs.mean
    raw *= inputs.spread
    for part, *values in zip(perceptrons, hidden, hidden_bias, output, output_bias[:, :, 0], strict=True):
        for parameter, value in zip(part.parameters(), values, strict=True):
            parameter.copy_(value)


@torch.no_grad()
def _export(perceptrons: Sequence[nn.Module], inputs: _Stack) -> Layers:
    """The first layer takes over the standardising of `inputs`, which are its first columns.

    A column that never varied has taught nothing, so it is ignored if it comes to vary after `embed`.
    """
    hidden, hidden_bias, output, output_bias = (
        torch.stack(same) for same in zip(*(part.parameters() for part in perceptrons), strict=True)
    )
    standardised = hidden[:, :, : len(inputs.mean)]
    standardised *= inputs.varies / inputs.spread
    hidden_bias -= standardised @ inputs.mean
    layers = hidden.mT, hidden_bias[:, None], output.mT, output_bias[:, None]
    return tuple(layer.cpu().contiguous().numpy() for layer in layers)
