"""The two networks of `citescout/datasets/scoring/text_model.py`: with an encoder, and by words alone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from benchmarks.meaning.graphs import Drawn, descriptions
from benchmarks.meaning.networks import Example, check, fit
from benchmarks.meaning.queries import development
from citescout.datasets.scoring.query import Query
from citescout.datasets.scoring.text_model import SHIPPED
from citescout.datasets.scoring.text_signals import TextSignals
from citescout.models.meanings import DatasetMeanings
from citescout.models.networks import ship
from citescout.text.encoder import SentenceEncoder
from graphdb.snapshot import Snapshot

SETTINGS = {"steps": 1500, "batch_size": 64}
WRITTEN = ("plain", "jargon")
NO_PAPERS = np.arange(0)


def fit_text_model(whole: Snapshot, graphs: Sequence[Drawn], encoder: SentenceEncoder) -> None:
    networks = {}
    for name, reader in (("meaning", encoder), ("words", None)):
        found = [one for graph in graphs for one in examples(whole, graph, reader)]
        check(name, found, 5, **SETTINGS)
        networks[name] = fit(found, **SETTINGS)
    ship(SHIPPED, networks)


def examples(whole: Snapshot, graph: Drawn, encoder: SentenceEncoder | None) -> Iterator[Example]:
    random, (users, used) = np.random.default_rng(graph.askers[0]), whole.uses[:, whole.stated]
    asked = [
        (kind, paper, text, used[users == paper])
        for paper in graph.askers[: None if graph.is_whole else 150].tolist()
        for kind, text in descriptions(whole, paper, random).items()
    ]
    written = enumerate(development(*WRITTEN))
    asked += [(one.kind, number, one.query, one.accepted(whole)) for number, one in written]
    for kind, group, text, truth in asked:
        query, meanings = Query(NO_PAPERS, text=text).encoded(encoder), graph.meanings if encoder else None
        meanings = meanings and with_gaps(meanings, query, random.random() * (1 if kind == "plain" else 2))
        signals = TextSignals.of(graph.view, graph.usage, meanings, query)
        if graph.view.used_by.degrees(truth).any() and len(signals.rows):
            right, kind_here = np.isin(signals.rows, truth), kind if graph.is_whole else "in smaller graphs"
            yield Example(kind_here, group, signals.features, right, len(truth), kind not in WRITTEN)


def with_gaps(meanings: DatasetMeanings, query: Query, draw: float) -> DatasetMeanings:
    """The lower the draw, the more the glossary lacks: the nearest wording, its term, or the whole field.

    One model wrote both the glossary and the plain queries, so real ones will match it less well.
    """
    glossary = meanings.users.glossary
    cosines = glossary.vectors.astype(np.float32) @ query.meaning
    lacking = (cosines == cosines.max()) & (draw < 0.5)
    lacking |= (glossary.owners == glossary.owners[cosines.argmax()]) & (draw < 0.25)
    lacking |= np.isin(glossary.owners, glossary.owners[cosines > 0.2]) & (draw < 0.15)
    glossary = replace(glossary, vectors=np.where(lacking[:, None], -query.meaning, glossary.vectors))
    return replace(meanings, users=replace(meanings.users, glossary=glossary))
