"""How a training runs, as opposed to what it fits."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
import torch

from graphdb.errors import InputError

SEEDS = range(2**32)


@dataclass(frozen=True)
class Run:
    seed: int = 0
    device: str = "cpu"

    @classmethod
    def of(cls, seed: int = 0, device: str | None = None) -> "Run":
        """Check a user's options. Without a device, CUDA is used when there is one."""
        if not isinstance(seed, int) or seed not in SEEDS:
            raise InputError(f"The seed must be a whole number from 0 to {SEEDS[-1]}, not {seed!r}.")
        device = device or ("cuda" if torch.cuda.is_available() else "cpu")
        kind, _, number = str(device).partition(":")
        is_gpu = kind == "cuda" and (number or "0") in map(str, range(torch.cuda.device_count()))
        if device != "cpu" and not is_gpu:
            found = ", ".join(["cpu", *(f"cuda:{index}" for index in range(torch.cuda.device_count()))])
            raise InputError(f"Cannot train on the device {device!r}. Choose one of: {found}.")
        return cls(seed, str(device))

    @contextmanager
    def seeded(self) -> Iterator[np.random.Generator]:
        """Seed torch for the block, leaving the caller's own random state as it was."""
        with torch.random.fork_rng(devices=[] if self.device == "cpu" else [self.device]):
            torch.manual_seed(self.seed)
            yield np.random.default_rng(self.seed)
