"""The optimisation loop of both autoencoders, with its progress bar, checkpoints and ranks.

Each round and each step draws from a generator seeded by its own number. So a checkpoint holds no random
state, and a resumed descent takes the very steps that an unbroken one would.
"""

import pkgutil
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Generic, TypeVar

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.parallel import DistributedDataParallel
from torch.optim.lr_scheduler import LambdaLR, LRScheduler

from graphdb.models.packing import Array
from graphdb.progress import progress_bar
from trainer.array_files import digest
from trainer.run import Run

SECONDS_BETWEEN_CHECKPOINTS = 10.0
Item = TypeVar("Item", bound=np.generic)


@dataclass(frozen=True)
class Batch:
    """One rank's part in a step. `number` counts from 0 in each round; `random` differs between ranks."""

    number: int
    random: np.random.Generator
    rank: int = 0
    ranks: int = 1

    def share(self, items: NDArray[Item]) -> NDArray[Item]:
        """This rank's part of the last axis. With fewer items than ranks, each has them all."""
        return items[..., self.rank :: self.ranks] if items.shape[-1] >= self.ranks else items


class Learner(nn.Module):
    """A network with its data. Calling it on a batch gives a mean loss, to which every weight contributes."""

    rounds: int = 1
    steps: int  # in each round

    def schedule(self) -> LRScheduler:
        """A new optimizer, inside the schedule that is advanced after each step."""
        raise NotImplementedError

    def begin_round(self, random: np.random.Generator, run: Run) -> None:
        """Prepare a round's inputs from `random` alone, which is the same on every rank.

        Large ones go through `run.shared`.
        """

    def forward(self, batch: Batch) -> Tensor:
        raise NotImplementedError


L = TypeVar("L", bound=Learner)


class Task(Generic[L]):
    """All that decides a descent but the seed, as a frozen dataclass of arrays and settings.

    Its content names the checkpoint, and is what the other ranks are sent.
    """

    def learner(self, device: str) -> L:
        raise NotImplementedError


@dataclass(frozen=True)
class _State:
    """After `len(losses)` steps. `moments` are the optimizer's, named "number of the weight/its name"."""

    losses: NDArray[np.float64] = field(default_factory=lambda: np.empty(0))
    weights: dict[str, Array] = field(default_factory=dict)
    moments: dict[str, Array] = field(default_factory=dict)


@dataclass(frozen=True)
class _Order:
    """From the leader to the other ranks: the task that follows, as "module:class", and where it starts."""

    kind: str
    seed: int
    state: _State


def cooled(optimizer: torch.optim.Optimizer, steps: int, share: float) -> LRScheduler:
    """A constant rate, which falls evenly to zero over the last `share` of the steps."""
    return LambdaLR(optimizer, lambda step: min((steps - step) / max(share * steps, 1), 1))


def descend(task: Task[L], run: Run, description: str) -> tuple[L, tuple[float, ...]]:
    """The fitted learner, and the loss of each step. Any other ranks must be in `follow`."""
    name = f"steps-{digest(task)}" if run.checkpoints.folder else ""
    # The optimizer writes into its moments, and the next checkpoint replaces their file.
    state = deepcopy(run.checkpoints.load(name, _State)) or _State()
    run.ranks.send(_Order(f"{type(task).__module__}:{type(task).__qualname__}", run.seed, state))
    task = run.ranks.share(task, run.checkpoints.folder)
    return _descend(task, state, run, name, description)


def follow(run: Run) -> None:
    """Take a share in each of the leader's descents, until it calls `dismiss`."""
    while (order := run.ranks.receive(_Order)).kind:
        kind = pkgutil.resolve_name(order.kind)
        if not issubclass(kind, Task):
            raise TypeError(f"{order.kind} is not a task")
        own = Run(order.seed, run.device, ranks=run.ranks)
        _descend(run.ranks.receive_shared(kind), order.state, own, "", "")


def dismiss(run: Run) -> None:
    run.ranks.send(_Order("", run.seed, _State()))


def _descend(
    task: Task[L], state: _State, run: Run, name: str, description: str
) -> tuple[L, tuple[float, ...]]:
    with run.seeded():
        learner = task.learner(run.device).to(run.device)
        total, losses = learner.rounds * learner.steps, state.losses.tolist()
        if not total:
            return learner, ()
        schedule = learner.schedule()
        _restore(state, learner, schedule)
        ranks, first = run.ranks, len(losses)
        shared = learner if ranks.count == 1 else DistributedDataParallel(learner)
        due = time.monotonic() + SECONDS_BETWEEN_CHECKPOINTS
        with _progress(description, total, ranks.leads) as advance:
            advance(first)
            for step in range(first, total):
                lap, number = divmod(step, learner.steps)
                if number == 0 or step == first:
                    learner.begin_round(np.random.default_rng([run.seed, 1, lap]), run)
                random = np.random.default_rng([run.seed, 2, step, ranks.rank])
                run.reseed(int(random.integers(2**63)))
                loss = shared(Batch(number, random, ranks.rank, ranks.count))
                loss.backward()
                schedule.optimizer.step()
                schedule.optimizer.zero_grad()
                schedule.step()
                losses.append(loss.item())
                advance(1)
                if name and ((now := time.monotonic()) >= due or step + 1 == total):
                    run.checkpoints.save(name, _state_of(learner, schedule, losses))
                    # However large the weights, saving them takes a twentieth of the time at most.
                    due = now + max(SECONDS_BETWEEN_CHECKPOINTS, 20 * (time.monotonic() - now))
    return learner, tuple(losses)


@contextmanager
def _progress(description: str, total: int, is_shown: bool) -> Iterator[Callable[[int], object]]:
    if is_shown:
        with progress_bar(description, total, "step") as bar:
            yield bar.update
    else:
        yield lambda steps: None


def _state_of(learner: Learner, schedule: LRScheduler, losses: list[float]) -> _State:
    return _State(
        np.array(losses),
        {name: weights.cpu().numpy() for name, weights in learner.state_dict().items()},
        {
            f"{number}/{name}": values.cpu().numpy()
            for number, moments in schedule.optimizer.state_dict()["state"].items()
            for name, values in moments.items()
        },
    )


def _restore(state: _State, learner: Learner, schedule: LRScheduler) -> None:
    if not len(state.losses):
        return
    learner.load_state_dict({name: torch.from_numpy(array) for name, array in state.weights.items()})
    saved = schedule.optimizer.state_dict()
    for key, array in state.moments.items():
        number, name = key.split("/")
        saved["state"].setdefault(int(number), {})[name] = torch.from_numpy(array)
    schedule.optimizer.load_state_dict(saved)
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # it expects real steps between
        for _ in state.losses:
            schedule.step()
