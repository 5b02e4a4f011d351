"""What `train` and `embed` did."""

from dataclasses import dataclass, field

from citescout.models.around import Neighbourhood
from citescout.result import Result


@dataclass(frozen=True)
class HeldOut:
    """Recall@5 on the whole reference lists of papers that the measured model never saw.

    `since` is their first year, or None if they were drawn at random.
    """

    papers: int
    since: int | None
    best: float
    hvgae: float
    vote: float


@dataclass(frozen=True)
class DatasetTraining:
    """`ranker` is false when the graph is too small for one of its own; `best` then gives no chances."""

    papers: int
    datasets: int
    citations: int
    uses: int
    ranker: bool
    held_out: HeldOut | None
    losses: tuple[float, ...] = field(repr=False)


@dataclass(frozen=True)
class CitationTraining(Result):
    """`similarity_weight` is the content-similarity loss's share, which only the published model has."""

    preset: str
    papers: int
    citations: int
    similarity_weight: float | None
    seconds: float
    losses: tuple[float, ...] = field(repr=False)


@dataclass(frozen=True)
class Training(Result):
    """A model that was not fitted is None, as is `around` for the whole graph. `ranks` counts processes."""

    preset: str
    before: int | None
    seed: int
    device: str
    datasets: DatasetTraining | None
    citations: CitationTraining | None
    around: Neighbourhood | None = None
    ranks: int = 1


@dataclass(frozen=True)
class Embedding(Result):
    """How many papers and datasets were new to the models."""

    papers: int
    datasets: int
