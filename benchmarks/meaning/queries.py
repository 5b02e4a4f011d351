"""The development queries in queries.jsonl, which a model wrote and labelled.

A `plain` or `jargon` description lists the names of datasets to `accept`. A plain `topic` has the `jargon`
that it stands for. `computing` queries are on systems and theory, which ml-nlp has papers on and
pwc-leaderboards has not. `outside` queries are from other disciplines.
"""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks.harness import CORPORA, fresh_home
from citescout.text.encoders import fetched
from citescout.text.meanings import MeaningStore
from graphdb.settings import Settings
from graphdb.snapshot import Snapshot, pull


@dataclass(frozen=True)
class Asked:
    query: str
    kind: str = "plain"
    accept: tuple[str, ...] = ()
    jargon: str = ""

    def accepted(self, snapshot: Snapshot) -> np.ndarray:
        names = {name.casefold() for name in self.accept}
        return np.flatnonzero([known[0].casefold() in names for known in snapshot.dataset_names])


def development(*kinds: str) -> list[Asked]:
    return [one for one in read(Path(__file__).with_name("queries.jsonl")) if one.kind in kinds]


def read(path: Path) -> list[Asked]:
    records = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return [
        Asked(
            one.get("query") or one["text"],
            one.get("kind", "plain"),
            tuple(one.get("accept", ())),
            one.get("jargon", ""),
        )
        for one in records
    ]


def snapshot_of(corpus: str) -> Snapshot:
    with fresh_home() as scout:
        scout.load(CORPORA / corpus)
        return pull(scout.graph)


def meaning_store() -> MeaningStore | None:
    encoder = fetched(Settings.from_environment())
    return MeaningStore(encoder) if encoder else None
