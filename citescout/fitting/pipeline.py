"""From a snapshot to the dataset model: rehearsals on its past, the ranker, and then the HVGAE on all of it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from citescout.evaluation import metrics
from citescout.evaluation.protocol import Case
from citescout.fitting.assembly import assemble
from citescout.fitting.rehearsal import hold_out, practice_cases
from citescout.results.training import DatasetTraining, HeldOut
from citescout.scoring.features import Ballots, Features
from citescout.scoring.names import Names
from citescout.scoring.ranker import Perceptron, Ranker
from citescout.scoring.recommender import Recommender, weigh
from citescout.scoring.sparse import Weights, best
from citescout.scoring.votes import weighted_vote
from graphdb.progress import progress_bar
from graphdb.snapshot import Snapshot
from trainer.hvgae.fitting import fit
from trainer.hvgae.settings import PRESETS
from trainer.ranker import NETWORKS, Example, fit_ranker
from trainer.run import Run
from trainer.text_features import TextFeatures

MOST_ASKERS, MOST_REHEARSALS = 2400, 1
FEWEST_ASKERS = 10  # for a figure
FEWEST_FOR_RANKER = 200


@dataclass(frozen=True)
class Check:
    """A whole reference list among the practice queries, and the Recall@5 on it of what needs no ranker."""

    example: Example
    blend: float
    hvgae: float
    vote: float

    def ranked(self, ranker: Ranker) -> float:
        example = self.example
        sources, voters = map(
            Ballots, (part.astype(np.float32) for part in example.ballots), example.cast_for
        )
        logits = ranker.logits(Features(example.values.astype(np.float32), (sources, voters)))
        order = np.argsort(-logits[example.withheld_from])
        return metrics.recall(example.used[order], example.relevant, 5)


def fit_recommender(snapshot: Snapshot, preset: str, run: Run) -> tuple[Recommender, DatasetTraining]:
    """The snapshot must have a use."""
    features, text = TextFeatures.fit(snapshot.titles, snapshot.abstracts, seed=run.seed)
    papers = Names.of(snapshot.paper_ids)

    def fit_on(part: Snapshot, description: str) -> tuple[Recommender, tuple[float, ...]]:
        own_text = text[papers.rows(part.paper_ids)]
        encoding = fit(part, own_text, PRESETS[preset], run, description)
        return assemble(part, features, own_text, encoding, preset), encoding.losses

    random = np.random.default_rng(run.seed)
    examples: list[Example] = []
    rehearsals: list[tuple[int | None, list[Check]]] = []
    whole, wanted = snapshot, MOST_ASKERS
    while len(rehearsals) < MOST_REHEARSALS and wanted > MOST_ASKERS / 5:
        split = hold_out(whole, wanted, random)
        if len(split.askers) < (FEWEST_FOR_RANKER / 3 if rehearsals else FEWEST_ASKERS):
            break
        model, _ = fit_on(split.known, "Rehearsing")
        cases = list(practice_cases(whole, model.view, split.askers, random))
        practice = list(_practise(model, cases))
        examples += [example for _, example, _ in practice]
        rehearsals.append((split.since, [check for _, _, check in practice if check]))
        whole, wanted = split.known, wanted - len(split.askers)

    ranker = _ranker(examples, [check for _, checks in rehearsals for check in checks], run)
    model, losses = fit_on(snapshot, "Fitting the HVGAE")
    return replace(model, ranker=ranker), DatasetTraining(
        papers=len(snapshot.paper_ids),
        datasets=len(snapshot.dataset_ids),
        citations=snapshot.citations.shape[1],
        uses=snapshot.uses.shape[1],
        ranker=ranker is not None,
        held_out=_held_out(*rehearsals[0], ranker) if rehearsals else None,
        losses=losses,
    )


def _practise(model: Recommender, cases: list[Case]) -> Iterator[tuple[Case, Example, Check | None]]:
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
            check = None
            if case.kind == "full":
                others = candidates.blend, candidates.chances, weighted_vote(model.view, case.query)
                check = Check(example, *(_recall(scores, case) for scores in others))
            yield case, example, check


def _recall(scores: Weights, case: Case) -> float:
    return metrics.recall(np.isin(best(scores, 5), case.truth), len(case.truth), 5)


def _ranker(examples: list[Example], checks: list[Check], run: Run) -> Ranker | None:
    """A ranker, if there is enough to learn from and it does not lose to the blend on papers it never saw."""
    if len(checks) < FEWEST_FOR_RANKER:
        return None
    weighers, judge = fit_ranker(examples, run)
    ranker = Ranker(tuple(Perceptron(*layers) for layers in weighers), Perceptron(*judge))
    gain = metrics.estimate([check.ranked(ranker) - check.blend for check in checks])
    return ranker if gain.high >= 0 else None


def _held_out(since: int | None, checks: list[Check], ranker: Ranker | None) -> HeldOut | None:
    if len(checks) < FEWEST_ASKERS:
        return None
    recalls = [(check.ranked(ranker) if ranker else check.blend, check.hvgae, check.vote) for check in checks]
    return HeldOut(len(checks), since, *np.mean(recalls, axis=0).tolist())
