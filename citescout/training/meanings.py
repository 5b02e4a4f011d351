"""Which texts of a snapshot are encoded, and how the models come by their vectors."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from citescout.arrays.sparse import Rows, best
from citescout.models.citations import CitationModel
from citescout.models.datasets import Recommender
from citescout.models.loading import load_citation_model, load_dataset_model
from citescout.models.meanings import DatasetMeanings
from citescout.session import Session
from citescout.text.disciplines import with_bearings
from citescout.text.encoder import SentenceEncoder
from citescout.text.meanings import Meanings, MeaningStore
from graphdb.errors import GraphError
from graphdb.snapshot import Snapshot

# A core reads about 140 abstracts or 750 titles a second, so these take two cores four minutes at most.
MOST_USERS, MOST_DATASETS, MOST_TITLES = 25_000, 10_000, 150_000


def store_of(session: Session, encoder: SentenceEncoder | None) -> MeaningStore | None:
    """With the vectors that the graph's models hold."""
    if encoder is None:
        return None
    earlier: list[Meanings] = []
    # A damaged model is no reason not to train: that is how it is mended.
    with suppress(GraphError):
        if (recommender := load_dataset_model(session)) and recommender.meanings:
            earlier += [recommender.meanings.users, recommender.meanings.datasets]
    with suppress(GraphError):
        if (citations := load_citation_model(session)) and citations.literature.meanings:
            earlier.append(citations.literature.meanings)
    return MeaningStore(encoder, earlier)


def dataset_meanings(snapshot: Snapshot, store: MeaningStore) -> DatasetMeanings:
    """Past the limit, each dataset's newest users come first, so that a rare dataset keeps its few."""
    papers, datasets = snapshot.uses
    order = np.lexsort((-snapshot.years[papers], datasets))
    turns = np.arange(len(order)) - np.searchsorted(datasets[order], datasets[order])
    users, places = np.unique(papers[order], return_inverse=True)
    need = np.bincount(places, 1 / (1 + turns)).astype(np.float64)
    uses = np.bincount(datasets, minlength=len(snapshot.dataset_ids))
    return DatasetMeanings(
        with_bearings(store.of(paper_texts(snapshot, users), best(need, MOST_USERS)), store.encoder),
        store.of(dataset_texts(snapshot), best(1.0 + uses, MOST_DATASETS)),
    )


def title_meanings(snapshot: Snapshot, store: MeaningStore) -> Meanings:
    """Titles alone, which every paper has. Past the limit, those of the papers with most links."""
    links = np.bincount(snapshot.citations.ravel(), minlength=len(snapshot.titles))
    return with_bearings(store.of(snapshot.titles, best(1.0 + links, MOST_TITLES)), store.encoder)


def recommender_meanings(
    old: Recommender, snapshot: Snapshot, store: MeaningStore | None
) -> DatasetMeanings | None:
    """For a model that is extended to `snapshot`. Without an encoder, unchanged texts keep their vectors."""
    if store:
        return dataset_meanings(snapshot, store)
    return old.meanings and DatasetMeanings(
        old.meanings.users.among(paper_texts(snapshot, np.unique(snapshot.uses[0]))),
        old.meanings.datasets.among(dataset_texts(snapshot)),
    )


def literature_meanings(
    old: CitationModel, snapshot: Snapshot, store: MeaningStore | None
) -> Meanings | None:
    """As `recommender_meanings`."""
    if store:
        return title_meanings(snapshot, store)
    return old.literature.meanings and old.literature.meanings.among(snapshot.titles)


def with_titles(model: CitationModel, meanings: Meanings | None) -> CitationModel:
    return replace(model, literature=replace(model.literature, meanings=meanings))


def paper_texts(snapshot: Snapshot, papers: Rows) -> Sequence[str]:
    titles, abstracts = snapshot.titles, snapshot.abstracts
    return [f"{titles[row]}. {abstracts[row]}" if abstracts[row] else titles[row] for row in papers.tolist()]


def dataset_texts(snapshot: Snapshot) -> Sequence[str]:
    """A bare name means nothing to an encoder."""
    described = zip(snapshot.dataset_names, snapshot.descriptions, strict=True)
    return [description and f"{names[0]}. {description}" for names, description in described]
