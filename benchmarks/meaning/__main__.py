"""Answers to descriptions in plain words, and to those from other fields: `python -m benchmarks.meaning`."""

from dataclasses import replace

import numpy as np

from benchmarks.harness import CORPORA
from benchmarks.meaning.queries import Asked, development, meaning_store, read, snapshot_of
from citescout.arrays.sparse import best
from citescout.datasets.question import DatasetQuestion
from citescout.datasets.scoring.query import Query
from citescout.datasets.scoring.recommender import score
from citescout.datasets.understanding import understand
from citescout.models.datasets import Recommender
from citescout.training.fitting.pipeline import fit_recommender
from citescout.training.meanings import dataset_meanings
from graphdb.settings import Settings
from graphdb.snapshot import Snapshot
from trainer.run import Run


def main() -> None:
    snapshot = snapshot_of("pwc-leaderboards")
    meanings = dataset_meanings(snapshot, meaning_store())
    report(snapshot, fit_recommender(snapshot, "default", Run(), meanings=meanings)[0])


def report(snapshot: Snapshot, model: Recommender) -> None:
    sets = {kind: development(kind) for kind in ("plain", "jargon", "computing", "outside")}
    sets["plain-queries.jsonl"] = read(CORPORA / "pwc-leaderboards" / "plain-queries.jsonl")
    for name, queries in sets.items():
        for way, asked in (("words", replace(model, meanings=None)), ("meaning", model)):
            first, any_of_five, refused, chances = np.sum([marks(snapshot, asked, one) for one in queries], 0)
            print(
                f"{name}, by {way}: of {len(queries)}, the first is right for {first} and one in five for "
                f"{any_of_five}; {refused} are refused, and {chances} get percentages"
            )


def marks(snapshot: Snapshot, model: Recommender, asked: Asked) -> tuple[bool, bool, bool, bool]:
    """A refusal is no right answer."""
    understood = understand(DatasetQuestion({}, (), (), asked.query), model, Settings.from_environment())
    if not understood.in_field:
        return False, False, True, False
    scores = score(model, Query(np.arange(0), text=asked.query).encoded(understood.encoder), "best")
    hits = np.isin(best(scores.values, 5), asked.accepted(snapshot)).tolist()
    return any(hits[:1]), any(hits), False, scores.calibrated and not understood.doubtful


if __name__ == "__main__":
    main()
