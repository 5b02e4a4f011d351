"""What each of the two citation autoencoders fits."""

from dataclasses import dataclass

TEXT_DIMENSIONS = 128
# The paper tries the link loss alone, an even mix, and a mix that favours content.
PUBLISHED_SIMILARITY_WEIGHTS = (0.0, 0.5, 0.9)


@dataclass(frozen=True)
class DirectedSettings:
    """`hops` are the depths of undirected neighbourhood that a paper's encoder sees.

    A round hides `hidden_share` of the citations, and every reference of `blanked_share` of the papers, and
    predicts them from the rest. The rounds grow with the graph, within `rounds`.
    """

    hops: tuple[int, ...] = (1, 2, 4, 8)
    hidden_width: int = 128
    dropout: float = 0.2
    hidden_share: float = 0.12
    blanked_share: float = 0.03
    rounds: int = 100
    fewest_rounds: int = 20
    citations_per_run: int = 150_000
    batch: int = 1024
    negatives: int = 512
    learning_rate: float = 0.02
    weight_decay: float = 0.1


@dataclass(frozen=True)
class PublishedSettings:
    """Li (2024). The paper gives no number of epochs; its curves are flat after 60."""

    widths: tuple[int, int] = (128, 64)
    learning_rate: float = 0.001
    epochs: int = 100
    similarity_weight: float = 0.5


CitationSettings = DirectedSettings | PublishedSettings
