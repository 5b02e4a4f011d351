"""What the two presets fit. docs/paper.md gives the reasons."""

from dataclasses import dataclass, replace

FEW_USERS = 1500


@dataclass(frozen=True)
class Settings:
    """`neighbours`: how many are sampled in each GraphSAGE layer, the nearest first.

    A step hears all the citers of a paper up to `citers`, and compares a query with all the datasets up to
    `softmax`. Past either number it samples about that many.

    Only the published model reads the settings after those. The weights are those of a citation and of a use
    against the prior. `absent_citations` and `absent_uses` weigh a matrix's absent pairs together against its
    present ones, and an absent use is drawn by its dataset's degree to the power `skew`. The learning rate
    falls to zero over the last `cooling` of the steps.
    """

    published: bool
    dimensions: int
    hidden: int
    neighbours: tuple[int, ...]
    steps: int
    batch: int
    learning_rate: float
    weight_decay: float
    citers: int = 256
    softmax: int = 4096
    citation_weight: float = 50
    use_weight: float = 0.2
    absent_citations: float = 0.12
    absent_uses: float = 0.25
    skew: float = 0.75
    cooling: float = 0

    def for_users(self, users: int) -> "Settings":
        """More steps for a graph in which more papers have a dataset, up to a limit.

        A small graph's batches are small and noisy, so it takes twice the steps at half the rate.
        """
        if users < FEW_USERS and not self.published:
            return replace(self, steps=2 * self.steps, learning_rate=self.learning_rate / 2)
        wanted, most = (users // self.batch, 2) if self.published else (round(1.3 * users**0.5), 4)
        return replace(self, steps=min(max(wanted, self.steps), most * self.steps))


DEFAULT = Settings(
    published=False,
    dimensions=256,
    hidden=128,
    neighbours=(10, 5),
    steps=60,
    batch=512,
    learning_rate=0.008,
    weight_decay=0.1,
)
# Section IV-C. An epoch of its 110 is eight batches here.
PAPER = Settings(
    published=True,
    dimensions=16,
    hidden=128,
    neighbours=(81, 22),
    steps=110 * 8,
    batch=2048,
    learning_rate=1e-4,
    weight_decay=1e-3,
)
PRESETS = {"default": DEFAULT, "paper": PAPER}
