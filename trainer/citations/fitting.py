"""Fit either citation autoencoder to arrays, or run a fitted one."""

from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray

from graphdb.snapshot import Edges
from trainer.citations.autoencoder import Autoencoder
from trainer.citations.directed import DirectedTask
from trainer.citations.settings import CitationSettings, DirectedSettings
from trainer.descent import Task, descend
from trainer.run import Run
from trainer.text_features import Halves, Matrix


@dataclass(frozen=True)
class Encoding:
    """Two vectors for each paper, such that `citing[a] @ cited[b]` is the logit that a cites b."""

    citing: Matrix
    cited: Matrix
    weights: dict[str, Matrix]
    losses: tuple[float, ...] = ()


def fit_citations(
    text: Halves, years: NDArray[np.int32], citations: Edges, settings: CitationSettings, run: Run
) -> Encoding:
    network, losses = descend(_task(text, years, citations, settings), run, "Learning citations")
    weights = {name: values.cpu().numpy() for name, values in network.state_dict().items()}
    return Encoding(*network.encode(), weights, losses)


def encode_citations(
    text: Halves,
    years: NDArray[np.int32],
    citations: Edges,
    settings: CitationSettings,
    weights: dict[str, Matrix],
) -> Encoding:
    """No weight belongs to one paper, so those fitted on one graph serve for another."""
    with Run().seeded():
        network = _task(text, years, citations, settings).learner("cpu")
    network.load_state_dict({name: torch.tensor(values) for name, values in weights.items()})
    return Encoding(*network.encode(), weights)


def _task(
    text: Halves, years: NDArray[np.int32], citations: Edges, settings: CitationSettings
) -> Task[Autoencoder]:
    if isinstance(settings, DirectedSettings):
        return DirectedTask(text, years, citations, settings)
    # PyG takes seconds to import, and only this model needs it.
    from trainer.citations.published import PublishedTask

    return PublishedTask(text, citations, settings)
