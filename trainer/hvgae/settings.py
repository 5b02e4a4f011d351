"""What the two presets fit. docs/models.md gives the reasons."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    """`neighbours`: how many are sampled in each GraphSAGE layer, the nearest first."""

    published: bool
    dimensions: int
    hidden: int
    neighbours: tuple[int, ...]
    steps: int
    batch: int
    learning_rate: float
    weight_decay: float


DEFAULT = Settings(
    published=False,
    dimensions=256,
    hidden=128,
    neighbours=(10, 5),
    steps=120,
    batch=512,
    learning_rate=0.004,
    weight_decay=0.1,
)
# Section IV-C. An epoch of its 110 is eight batches here.
PAPER = Settings(
    published=True,
    dimensions=16,
    hidden=32,
    neighbours=(81, 22),
    steps=110 * 8,
    batch=2048,
    learning_rate=1e-4,
    weight_decay=1e-3,
)
PRESETS = {"default": DEFAULT, "paper": PAPER}
