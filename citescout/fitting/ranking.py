"""Fit a ranker to practice queries, and check it on papers that it did not learn from."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from citescout.evaluation import metrics
from citescout.evaluation.protocol import Case
from citescout.scoring.features import Ballots, Features
from citescout.scoring.ranker import Perceptron, Ranker
from citescout.scoring.recommender import Recommender, weigh
from citescout.scoring.sparse import Weights, best
from citescout.scoring.votes import weighted_vote
from graphdb.progress import progress_bar
from trainer.ranker import NETWORKS, Example, fit_networks
from trainer.run import Run

FEWEST_ASKERS = 200


@dataclass(frozen=True)
class Outcome:
    """The others have the Recall@5 of each asker's first query. `best` is the ranker's, or the blend's."""

    ranker: Ranker | None
    best: Sequence[float]
    hvgae: Sequence[float]
    vote: Sequence[float]


def fit_ranker(model: Recommender, cases: Sequence[Case], run: Run) -> Outcome:
    """There is no ranker if there is too little to learn from, or if it clearly loses to the blend."""
    examples = []
    first: dict[int, Example] = {}
    blend, hvgae, vote = [], [], []
    with progress_bar("Gathering evidence", len(cases), "query") as bar:
        for case in cases:
            bar.update()
            if not (evidence := weigh(model, case.query)):
                continue
            candidates, features = evidence
            example = Example(
                values=features.values.astype(np.float16),
                ballots=tuple(ballots.values.astype(np.float16) for ballots in features.ballots),
                cast_for=tuple(ballots.candidates.astype(np.int16) for ballots in features.ballots),
                used=(candidates.rows[:, None] == case.truth).any(axis=1),
                relevant=len(case.truth),
                withheld_from=case.paper % NETWORKS,
            )
            examples.append(example)
            if first.setdefault(case.paper, example) is example:
                blend.append(_recall(candidates.blend, case))
                hvgae.append(_recall(candidates.chances, case))
                vote.append(_recall(weighted_vote(model.view, case.query), case))
    if len(first) >= FEWEST_ASKERS:
        weighers, judge = fit_networks(examples, run)
        ranker = Ranker(tuple(Perceptron(*layers) for layers in weighers), Perceptron(*judge))
        ranked = [_fair_recall(ranker, example) for example in first.values()]
        if metrics.estimate(np.subtract(ranked, blend)).high >= 0:
            return Outcome(ranker, ranked, hvgae, vote)
    return Outcome(None, blend, hvgae, vote)


def _recall(scores: Weights, case: Case) -> float:
    return metrics.recall(np.isin(best(scores, 5), case.truth), len(case.truth), 5)


def _fair_recall(ranker: Ranker, example: Example) -> float:
    sources, voters = map(Ballots, (part.astype(np.float32) for part in example.ballots), example.cast_for)
    logits = ranker.logits(Features(example.values.astype(np.float32), (sources, voters)))
    return metrics.recall(example.used[np.argsort(-logits[example.withheld_from])], example.relevant, 5)
