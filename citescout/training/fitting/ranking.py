"""Adapt the ranker to a graph's practice queries, and check it on papers that it did not learn from.

It starts from weights that `benchmarks/ranker.py` fitted, on ten times the queries that a training has time
for. They weigh kinds of evidence, and hold nothing of any paper or dataset.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from citescout.arrays.sparse import Weights, best
from citescout.datasets.scoring.features import Features, PaperTies
from citescout.datasets.scoring.ranker import logits
from citescout.datasets.scoring.recommender import weigh
from citescout.datasets.scoring.threads import one_thread
from citescout.datasets.scoring.votes import weighted_vote
from citescout.models.datasets import Ranker, Recommender
from citescout.models.networks import Perceptron, shipped_network
from citescout.training import metrics
from citescout.training.held_out import Case
from graphdb.progress import progress_bar
from trainer.ranker import NETWORKS, Example, Networks, fit_networks
from trainer.run import Run

# Fewer held-out papers can neither improve the shipped ranker nor check its chances.
FEWEST_ASKERS = 140
# Of the uses found in a paper's text, the surest are its main datasets, and matter most to the order.
SHARPNESS = 3
SHIPPED = Path(__file__).with_name("ranker.npz")
PARTS = ("sources", "voters", "judge")


@dataclass(frozen=True)
class RecallCheck:
    """A whole reference list among the practice queries, with the Recall@5 of what needs no ranker."""

    example: Example
    blend: float
    hvgae: float
    vote: float

    def best(self, ranker: Ranker) -> float:
        """The Recall@5 of the one network that did not learn from this paper."""
        example = self.example
        sources, voters = map(
            PaperTies, (part.astype(np.float32) for part in example.ballots), example.cast_for
        )
        odds = logits(ranker, Features(example.values.astype(np.float32), (sources, voters)))
        return metrics.recall(example.used[np.argsort(-odds[example.withheld_from])], example.relevant, 5)


@dataclass(frozen=True)
class Practice:
    examples: tuple[Example, ...]
    checks: tuple[RecallCheck, ...]

    @classmethod
    def of(cls, model: Recommender, cases: Sequence[Case]) -> "Practice":
        """Put the cases to a model that has not seen their papers."""
        examples, checks = [], []
        with one_thread, progress_bar("Gathering evidence", len(cases), "query") as bar:
            for case in cases:
                bar.update()
                if not (evidence := weigh(model, case.query)):
                    continue
                candidates, features = evidence
                is_right = candidates.rows[:, None] == case.truth
                weights = np.ones(len(case.truth)) if case.weights is None else case.weights**SHARPNESS
                example = Example(
                    values=features.values.astype(np.float16),
                    ballots=tuple(ballots.values.astype(np.float16) for ballots in features.ballots),
                    cast_for=tuple(ballots.candidates.astype(np.int16) for ballots in features.ballots),
                    used=is_right.any(axis=1),
                    shares=(is_right @ weights / weights.sum()).astype(np.float32),
                    relevant=len(case.truth),
                    withheld_from=case.paper % NETWORKS,
                )
                examples.append(example)
                if case.kind == "full":
                    others = candidates.blend, candidates.chances, weighted_vote(model.view, case.query)
                    checks.append(RecallCheck(example, *(_recall(scores, case) for scores in others)))
        return cls(tuple(examples), tuple(checks))

    def ranker(self, run: Run) -> tuple[Ranker | None, float]:
        """The ranker, unless it clearly loses to the blend on the checks; and the Recall@5 of the winner."""
        is_enough = len(self.checks) >= FEWEST_ASKERS
        networks = fit_networks(self.examples, run, shipped()) if is_enough else shipped()
        ranker = replace(as_ranker(networks), checked=is_enough)
        ours, blend = np.array([(check.best(ranker), check.blend) for check in self.checks]).T
        if metrics.estimate((ours - blend).tolist()).high < 0:
            return None, float(blend.mean())
        return ranker, float(ours.mean())


def shipped() -> Networks:
    return [tuple(vars(shipped_network(SHIPPED, part)).values()) for part in PARTS]


def as_ranker(networks: Networks) -> Ranker:
    *weighers, judge = (Perceptron(*layers) for layers in networks)
    return Ranker(tuple(weighers), judge, relative=True)


def _recall(scores: Weights, case: Case) -> float:
    return metrics.recall(np.isin(best(scores, 5), case.truth), len(case.truth), 5)
