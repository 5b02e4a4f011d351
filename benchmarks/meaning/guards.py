"""The weights that tell a query from the graph's field from one outside it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.special import logit
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks.meaning.graphs import Drawn
from benchmarks.meaning.queries import Asked, development
from citescout.datasets.scoring.familiarity import meaning_signals, pieces_of, word_signals
from citescout.datasets.understanding import FOREIGN
from citescout.models.literature import Literature
from citescout.reading.scoring.familiarity import LEAST_LOGIT, field_signals
from citescout.text.encoder import Vector
from citescout.text.meanings import MeaningStore
from citescout.training.meanings import title_meanings
from graphdb.snapshot import Snapshot

FOREIGN_KINDS, TITLES = ("computing", "outside"), 80
Judged = tuple[Asked, dict[str, float]]


def fit_guards(whole: Snapshot, graphs: Sequence[Drawn], large: Literature, store: MeaningStore) -> None:
    encoder, by_meaning, by_words, topics = store.encoder, list[Judged](), list[Judged](), list[Judged]()

    def readings(one: Asked) -> list[tuple[Asked, Vector]]:
        """The glossary is of no help in other fields, so the guards must also do without it."""
        vector = encoder(one.query)
        glossed = one, large.meanings.gloss(vector).reading(vector)
        return (
            [glossed]
            if one.kind in FOREIGN_KINDS
            else [glossed, (replace(one, kind=f"bare {one.kind}"), vector)]
        )

    for graph in [graphs[0], *(one for one in graphs if not one.is_whole)]:
        literature = replace(Literature.of(graph.snapshot), meanings=title_meanings(graph.snapshot, store))
        for one in development("plain", "jargon", *FOREIGN_KINDS):
            # A thinned graph has lost some subjects, so a query on those is from neither side.
            if one.kind in FOREIGN_KINDS or graph.view.used_by.degrees(one.accepted(whole)).sum() >= 2:
                for asked, vector in readings(one):
                    by_meaning.append((asked, meaning_signals(graph.meanings, vector)))
                    topics.append((asked, field_signals(literature, literature.meanings, vector)))
                if one.kind != "plain":
                    by_words += [(one, word_signals(graph.view, piece)) for piece in pieces_of(one.query)]
        for title in (whole.titles[paper] for paper in graph.askers[:TITLES]):
            for text in dict.fromkeys([title, title.lower().split(" for ")[-1]]):
                by_words += [
                    (Asked(text, "title"), word_signals(graph.view, piece)) for piece in pieces_of(text)
                ]
    for one in development("topic", "jargon", "outside"):
        topics += [(asked, field_signals(large, large.meanings, vector)) for asked, vector in readings(one)]
    fit_guard("datasets: BY_MEANING", by_meaning, logit(FOREIGN))
    fit_guard("datasets: BY_WORDS", by_words, logit(FOREIGN))
    fit_guard("topics: WEIGHTS", topics, LEAST_LOGIT)


def fit_guard(name: str, judged: Sequence[Judged], least_logit: float) -> None:
    """Prints the weights, and for each graph how many queries pass when they were not learned from."""
    table = np.array([list(signals.values()) for _, signals in judged], float)
    kinds = np.array([one.kind for one, _ in judged])
    guard, inside = (
        make_pipeline(StandardScaler(), LogisticRegression(class_weight="balanced")),
        ~np.isin(kinds, FOREIGN_KINDS),
    )
    folds = GroupKFold(5).split(table, groups=[one.query for one, _ in judged])
    passes = cross_val_predict(guard, table, inside, cv=folds, method="decision_function")
    guard.fit(table, inside)
    weights = guard[1].coef_[0] / guard[0].scale_
    weights[0] = guard[1].intercept_[0] - weights @ guard[0].mean_
    print(f"{name} = {dict(zip(judged[0][1], weights.round(2).tolist(), strict=True))}")
    for size in np.unique(table[:, -1]):
        groups = {kind: passes[(table[:, -1] == size) & (kinds == kind)] for kind in np.unique(kinds)}
        counts = [
            f"{kind} {sum(one >= least_logit)} of {len(one)}" for kind, one in groups.items() if len(one)
        ]
        print(f"  answered, among {np.exp(size):,.0f} papers: {', '.join(counts)}")
