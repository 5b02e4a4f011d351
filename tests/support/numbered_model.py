"""A model whose every array follows from one number, so that a mixture of two shows."""

from dataclasses import dataclass, field
from itertools import count

import numpy as np

import citescout
from graphdb.models import publishing


@dataclass(frozen=True)
class Part:
    values: np.ndarray


@dataclass(frozen=True)
class Numbered:
    number: int
    parts: tuple[Part, ...]
    named: dict[str, np.ndarray] = field(default_factory=dict)
    optional: Part | None = None

    def is_whole(self):
        pairs = zip(self.parts, numbered(self.number).parts, strict=True)
        return all(np.array_equal(ours.values, expected.values) for ours, expected in pairs)


def numbered(number):
    random = np.random.default_rng(number)
    return Numbered(number, tuple(Part(random.random(size)) for size in (40_000, 3, 9_001)))


def publish_for_ever():
    publishing.CHUNK_BYTES = 1 << 13
    with citescout.connect() as scout:
        for number in count(1):
            publishing.publish(scout.graph, "datasets", numbered(number))
            print(number, flush=True)
