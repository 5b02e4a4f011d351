"""How a training runs, as opposed to what it fits."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np
import torch

from graphdb.errors import InputError
from trainer.checkpoints import Checkpoints
from trainer.ranks import Ranks, local_rank

SEEDS = range(2**32)
# Adam's fused step came to the CPU in PyTorch 2.4, which has no build for an Intel Mac.
FUSED = torch.__version__ >= "2.4"
T = TypeVar("T")


@dataclass(frozen=True)
class Run:
    """By default one process, which keeps no checkpoints."""

    seed: int = 0
    device: str = "cpu"
    checkpoints: Checkpoints = field(default_factory=Checkpoints)
    ranks: Ranks = field(default_factory=Ranks)

    @classmethod
    def of(cls, seed: int = 0, device: str | None = None) -> "Run":
        """Check a user's options. Without a device, CUDA is used when there is one: a GPU for each rank."""
        if not isinstance(seed, int) or seed not in SEEDS:
            raise InputError(f"The seed must be a whole number from 0 to {SEEDS[-1]}, not {seed!r}.")
        device = device or ("cuda" if torch.cuda.is_available() else "cpu")
        if str(device).startswith("cuda") and local_rank() is not None:
            if device != "cuda":
                raise InputError(
                    "Under torchrun each rank takes its own GPU. Choose them with CUDA_VISIBLE_DEVICES."
                )
            device = f"cuda:{local_rank()}"
        kind, _, number = str(device).partition(":")
        is_gpu = kind == "cuda" and (number or "0") in map(str, range(torch.cuda.device_count()))
        if device != "cpu" and not is_gpu:
            found = ", ".join(["cpu", *(f"cuda:{index}" for index in range(torch.cuda.device_count()))])
            raise InputError(f"Cannot train on the device {device!r}. Choose one of: {found}.")
        return cls(seed, str(device))

    def stage(self, name: str, kind: type[T], compute: Callable[[], T]) -> T:
        """`compute()`, a frozen dataclass of arrays, which a resumed training does not compute again.

        The arrays may be mapped from disk, read-only. `name` is a file's name, unique within the enclosing
        stage. `compute` must not draw from a generator that later stages use.
        """
        return self.checkpoints.stage(name, kind, compute)

    def shared(self, kind: type[T], compute: Callable[[], T]) -> T:
        """The leader's `compute()`, a frozen dataclass of arrays that may be read-only. Every rank asks."""
        ranks = self.ranks
        return ranks.share(compute(), self.checkpoints.folder) if ranks.leads else ranks.receive_shared(kind)

    @contextmanager
    def seeded(self) -> Iterator[np.random.Generator]:
        """Seed torch for the block, leaving the caller's own random state as it was."""
        with torch.random.fork_rng(devices=[] if self.device == "cpu" else [self.device]):
            self.reseed(self.seed)
            yield np.random.default_rng(self.seed)

    def reseed(self, seed: int) -> None:
        """Unlike `torch.manual_seed`, this leaves the GPUs that the run does not use alone."""
        torch.default_generator.manual_seed(seed)
        if self.device != "cpu":
            with torch.cuda.device(self.device):
                torch.cuda.manual_seed(seed)
