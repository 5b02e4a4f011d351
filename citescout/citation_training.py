"""Fit the citation autoencoder and store it, with the literature that reading paths are drawn from."""

import time

import numpy as np

from citescout.results.reading_models import CitationTraining
from citescout.scoring.reading.literature import Literature
from citescout.scoring.reading.model import MODEL_NAME, CitationModel
from citescout.session import Session
from graphdb.errors import GraphError, InputError
from graphdb.models.publishing import publish
from graphdb.snapshot import Snapshot
from trainer.citations.fitting import fit_citations
from trainer.citations.settings import TEXT_DIMENSIONS, CitationSettings, DirectedSettings, PublishedSettings
from trainer.run import Run
from trainer.text_features import Matrix, TextFeatures


def train_citations(
    session: Session,
    snapshot: Snapshot,
    *,
    preset: str = "default",
    seed: int = 0,
    device: str | None = None,
    similarity_weight: float | None = None,
) -> CitationTraining:
    settings, run = citation_settings(preset, similarity_weight), Run.of(seed, device)
    if not snapshot.paper_ids:
        raise GraphError("There are no papers to train on. Run `citescout import` or `citescout demo` first.")
    start = time.perf_counter()
    publish(session.graph, MODEL_NAME, fit_model(snapshot, settings, run))
    return CitationTraining(
        preset=preset,
        papers=len(snapshot.paper_ids),
        citations=snapshot.citations.shape[1],
        similarity_weight=settings.similarity_weight if isinstance(settings, PublishedSettings) else None,
        seconds=round(time.perf_counter() - start, 1),
    )


def citation_settings(preset: str, similarity_weight: float | None = None) -> CitationSettings:
    if preset not in ("default", "paper"):
        raise InputError(f"There is no preset {preset!r}. Choose default or paper.")
    if similarity_weight is None:
        return PublishedSettings() if preset == "paper" else DirectedSettings()
    if preset != "paper":
        raise InputError("Only the published model has a content-similarity loss. Add --preset paper.")
    if not (isinstance(similarity_weight, int | float) and 0 <= similarity_weight <= 1):
        raise InputError(f"The similarity weight is a share from 0 to 1, not {similarity_weight!r}.")
    return PublishedSettings(similarity_weight=similarity_weight)


def fit_model(snapshot: Snapshot, settings: CitationSettings, run: Run) -> CitationModel:
    features = text_vectors(snapshot, run)
    citing, cited = fit_citations(features, snapshot.years, snapshot.citations, settings, run)
    preset = "paper" if isinstance(settings, PublishedSettings) else "default"
    return CitationModel(Literature.of(snapshot), citing.astype(np.float16), cited, preset)


def text_vectors(snapshot: Snapshot, run: Run) -> Matrix:
    return TextFeatures.fit(snapshot.titles, snapshot.abstracts, TEXT_DIMENSIONS, run.seed)[1]
