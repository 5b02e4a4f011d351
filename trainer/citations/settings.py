"""What each of the two citation autoencoders fits."""

import math
from dataclasses import dataclass

TEXT_DIMENSIONS = 128
# The paper tries the link loss alone, an even mix, and a mix that favours content.
PUBLISHED_SIMILARITY_WEIGHTS = (0.0, 0.5, 0.9)
# The published model takes the whole graph in each epoch, and stays within a few gigabytes up to here.
MOST_PUBLISHED_PAPERS, MOST_PUBLISHED_CITATIONS = 600_000, 5_000_000


@dataclass(frozen=True)
class DirectedSettings:
    """`hops` are the depths of undirected neighbourhood that a paper's encoder sees.

    A round hides `hidden_share` of the citations, and every reference of `blanked_share` of the papers, and
    predicts them from the rest. A graph has outgrown full batches when these are more than `most_predicted`:
    a round then holds only a sample of them, and of the papers that serve as negatives.

    There are `usual_rounds`, or as many as keep their total within `predicted_per_run`, up to `rounds`.
    """

    hops: tuple[int, ...] = (1, 2, 4, 8)
    hidden_width: int = 128
    dropout: float = 0.2
    hidden_share: float = 0.12
    blanked_share: float = 0.03
    rounds: int = 100
    usual_rounds: int = 20
    predicted_per_run: tuple[int, int] = (150_000, 1_900_000)
    most_predicted: int = 200_000
    most_strangers: int = 50_000
    batch: int = 1024
    negatives: int = 512
    learning_rate: float = 0.02
    weight_decay: float = 0.1

    def schedule(self, citations: int) -> tuple[int, int]:
        """The number of rounds, and of steps in each."""
        predicted = min(citations * (self.hidden_share + self.blanked_share), self.most_predicted)
        fewest, most = (int(total / max(predicted, 1)) for total in self.predicted_per_run)
        return min(max(self.usual_rounds, fewest), most, self.rounds), math.ceil(predicted / self.batch)


@dataclass(frozen=True)
class PublishedSettings:
    """Li (2024). The paper gives no number of epochs; its curves are flat after 60."""

    widths: tuple[int, int] = (128, 64)
    learning_rate: float = 0.001
    epochs: int = 100
    similarity_weight: float = 0.5


CitationSettings = DirectedSettings | PublishedSettings
