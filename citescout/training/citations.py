"""The citation model of a snapshot: its papers' vectors, and the literature that paths are drawn from."""

import time
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from citescout.models.citations import CitationEncoder, CitationModel, EncoderInputs
from citescout.models.literature import Literature
from citescout.options import check_choice
from citescout.training.options import PRESETS
from citescout.training.results import CitationTraining
from citescout.training.text_vectors import TextVectors
from graphdb.errors import GraphError, InputError
from graphdb.snapshot import Snapshot
from trainer.citations.fitting import Encoding, encode_citations, fit_citations
from trainer.citations.settings import (
    MOST_PUBLISHED_CITATIONS,
    MOST_PUBLISHED_PAPERS,
    TEXT_DIMENSIONS,
    CitationSettings,
    DirectedSettings,
    PublishedSettings,
)
from trainer.links import slices_of
from trainer.run import Run
from trainer.text_features import Halves, Matrix


def citation_settings(preset: str, similarity_weight: float | None = None) -> CitationSettings:
    check_choice("preset", preset, PRESETS)
    if similarity_weight is None:
        return PublishedSettings() if preset == "paper" else DirectedSettings()
    if preset != "paper":
        raise InputError("Only the published model has a content-similarity loss. Add --preset paper.")
    if not (isinstance(similarity_weight, int | float) and 0 <= similarity_weight <= 1):
        raise InputError(f"The similarity weight is a share from 0 to 1, not {similarity_weight!r}.")
    return PublishedSettings(similarity_weight=similarity_weight)


def check_size(snapshot: Snapshot, settings: CitationSettings) -> None:
    papers, citations = len(snapshot.paper_ids), snapshot.citations.shape[1]
    is_large = papers > MOST_PUBLISHED_PAPERS or citations > MOST_PUBLISHED_CITATIONS
    if is_large and isinstance(settings, PublishedSettings):
        raise GraphError(
            f"The published citation model takes at most {MOST_PUBLISHED_PAPERS:,} papers and "
            f"{MOST_PUBLISHED_CITATIONS:,} citations, and the graph has {papers:,} and {citations:,}. "
            "Leave out --preset paper, or train on a part with --around or --before."
        )


def fit_citation_model(
    snapshot: Snapshot, settings: CitationSettings, run: Run
) -> tuple[CitationModel, CitationTraining]:
    check_size(snapshot, settings)
    start = time.perf_counter()
    preset, weight = (
        ("paper", settings.similarity_weight)
        if isinstance(settings, PublishedSettings)
        else ("default", None)
    )
    text = run.stage("text", TextVectors, partial(TextVectors.fit, snapshot, TEXT_DIMENSIONS, run.seed))
    features = text.features
    encoding = fit_citations(text.vectors, snapshot.years, snapshot.citations, settings, run)
    encoder = CitationEncoder(features.vocabulary, features.projection.astype(np.float16), encoding.weights)
    (citing, cited, inputs), losses = _as_bytes(encoding, text.vectors), encoding.losses
    scales, encoder = inputs.units.prod(axis=0), replace(encoder, inputs=inputs)
    del text, encoding  # gigabytes, which indexing the words needs next
    model = CitationModel(Literature.of(snapshot), citing, cited, preset, scales, encoder, weight)
    seconds = round(time.perf_counter() - start, 1)
    return model, CitationTraining(preset, len(citing), snapshot.citations.shape[1], weight, seconds, losses)


def extend_citation_model(
    model: CitationModel, encoder: CitationEncoder, snapshot: Snapshot
) -> CitationModel:
    """The model on a graph that has changed. Every paper is encoded anew, from today's text and citations."""
    text, settings = TextVectors.by(encoder, snapshot).vectors, citation_settings(model.preset)
    citing, cited, inputs = _as_bytes(
        encode_citations(text, snapshot.years, snapshot.citations, settings, encoder.weights), text
    )
    return replace(
        model,
        literature=Literature.of(snapshot),
        citing=citing,
        cited=cited,
        scales=inputs.units.prod(axis=0),
        encoder=replace(encoder, inputs=inputs),
    )


def _as_bytes(encoding: Encoding, text: Halves) -> tuple[NDArray[np.int8], NDArray[np.int8], EncoderInputs]:
    """Both vectors at a quarter of their size, and what it takes to work out more such."""

    def rounded(vectors: Matrix) -> tuple[NDArray[np.int8], Matrix]:
        unit = np.maximum(vectors.max(axis=0), -vectors.min(axis=0)).clip(min=1e-9) / 127
        blocks = [(vectors[block] / unit).round().astype(np.int8) for block in slices_of(len(vectors))]
        return np.concatenate(blocks), unit

    (citing, citing_unit), (cited, cited_unit) = rounded(encoding.citing), rounded(encoding.cited)
    inputs = EncoderInputs(
        np.empty(text.shape, np.int8),
        text.mean(axis=0, dtype=np.float32),
        np.stack([citing_unit, cited_unit]),
    )
    for block in slices_of(len(text)):
        inputs.texts[block] = inputs.of(text[block])
    return citing, cited, inputs
