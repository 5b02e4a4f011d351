"""Small networks whose weights come with the package, several to a file."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from citescout.arrays.sparse import Weights
from citescout.models.datasets import Perceptron


def shipped_logits(file: Path, name: str, features: Weights) -> Weights:
    """One for each row of `features`."""
    logits: Weights = _network(file, name)(features)[:, :, 0].mean(axis=0, dtype=np.float64)
    return logits


def ship(file: Path, networks: Mapping[str, Perceptron]) -> None:
    arrays = {f"{name}_{part}": array for name, one in networks.items() for part, array in vars(one).items()}
    np.savez_compressed(file, **arrays)
    _network.cache_clear()


@cache
def _network(file: Path, name: str) -> Perceptron:
    with np.load(file) as stored:
        return Perceptron(*(stored[key] for key in stored.files if key.startswith(f"{name}_")))
