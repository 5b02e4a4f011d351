"""The two networks of `citescout/datasets/scoring/text_model.py`: with an encoder, and by words alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from benchmarks.meaning.graphs import Drawn, descriptions
from benchmarks.meaning.queries import development
from citescout.datasets.scoring.query import Query
from citescout.datasets.scoring.text_model import SHIPPED
from citescout.datasets.scoring.text_signals import CANDIDATES, TextSignals
from citescout.models.datasets import Perceptron
from citescout.models.meanings import DatasetMeanings
from citescout.text.encoder import SentenceEncoder
from graphdb.snapshot import Snapshot

NETWORKS, HIDDEN, BATCH, STEPS = 4, 24, 64, 1500
NO_PAPERS = np.arange(0)


@dataclass(frozen=True)
class Example:
    """`right` marks the candidates that were used or, where it has no `paper`, that would do."""

    kind: str
    paper: int | None
    features: np.ndarray
    right: np.ndarray
    truths: int
    in_whole: bool


def fit_text_model(whole: Snapshot, graphs: Sequence[Drawn], encoder: SentenceEncoder) -> None:
    arrays = {}
    for name, reader in (("meaning", encoder), ("words", None)):
        found = [one for graph in graphs for one in examples(whole, graph, reader)]
        is_checked = np.array([one.paper is not None and one.paper % 3 == 0 for one in found])
        report(name, fit(np.extract(~is_checked, found)), np.extract(is_checked, found))
        arrays |= {f"{name}_{part}": array for part, array in vars(fit(found)).items()}
    np.savez_compressed(SHIPPED, **arrays)


def examples(whole: Snapshot, graph: Drawn, encoder: SentenceEncoder | None) -> Iterator[Example]:
    random, (users, used) = np.random.default_rng(graph.askers[0]), whole.uses[:, whole.stated]
    asked = [
        (kind, paper, text, used[users == paper])
        for paper in graph.askers[: None if graph.is_whole else 150].tolist()
        for kind, text in descriptions(whole, paper, random).items()
    ]
    asked += [(one.kind, None, one.query, one.accepted(whole)) for one in development("plain", "jargon")]
    for kind, paper, text, truth in asked:
        query, meanings = Query(NO_PAPERS, text=text).encoded(encoder), graph.meanings if encoder else None
        meanings = meanings and with_gaps(meanings, query, random.random() * (1 if kind == "plain" else 2))
        signals = TextSignals.of(graph.view, graph.usage, meanings, query)
        if graph.view.used_by.degrees(truth).any() and len(signals.rows):
            yield Example(
                kind, paper, signals.features, np.isin(signals.rows, truth), len(truth), graph.is_whole
            )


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


def fit(found: Sequence[Example]) -> Perceptron:
    """Every example ranks the right datasets first. Those of papers also make the scores chances."""
    torch.manual_seed(0)
    table = np.concatenate([one.features for one in found])
    mean, spread = table.mean(axis=0), table.std(axis=0) + 1e-3
    present = torch.arange(CANDIDATES) < torch.tensor([len(one.right) for one in found])[:, None]
    features, right = torch.zeros(*present.shape, len(mean)), torch.zeros(present.shape)
    features[present] = torch.from_numpy((table - mean) / spread)
    right[present] = torch.from_numpy(np.concatenate([one.right for one in found])).float()
    is_chance = present * torch.tensor([one.paper is not None for one in found])[:, None]
    parameters = [
        torch.randn(NETWORKS, len(mean), HIDDEN) / len(mean) ** 0.5,
        torch.zeros(NETWORKS, 1, HIDDEN),
        torch.randn(NETWORKS, HIDDEN, 1) / HIDDEN,
        torch.full((NETWORKS, 1, 1), -4.0),
    ]
    first, bias, second, last = (parameter.requires_grad_() for parameter in parameters)
    optimiser = torch.optim.AdamW(
        [{"params": [first, second]}, {"params": [bias, last], "weight_decay": 0}], weight_decay=0.1
    )
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.015, total_steps=STEPS)
    for batch in torch.randint(len(found), (STEPS, BATCH)):
        logits = (torch.relu(features[batch].flatten(0, 1) @ first + bias) @ second + last).view(
            NETWORKS, BATCH, -1
        )
        ranks = logits.masked_fill(~present[batch], -30).log_softmax(-1)
        loss = -(ranks * right[batch] / right[batch].sum(1, keepdim=True).clamp(1)).sum()
        loss += (
            binary_cross_entropy_with_logits(
                logits, right[batch].expand_as(logits), is_chance[batch], reduction="sum"
            )
            / 2
        )
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    first, bias, second, last = (parameter.detach().numpy() for parameter in parameters)
    first = first / spread[:, None]
    return Perceptron(first, bias - mean[None] @ first, second, last)


def report(name: str, network: Perceptron, unseen: Sequence[Example]) -> None:
    """Recall by the kind of text, and whether the scores are chances."""
    for in_whole in (True, False):
        group = [one for one in unseen if one.in_whole == in_whole]
        logits = [network(one.features)[:, :, 0].mean(axis=0) for one in group]
        recalls = np.array(
            [
                one.right[np.argsort(-own)[:5]].sum() / one.truths
                for one, own in zip(group, logits, strict=True)
            ]
        )
        kinds = np.array([one.kind for one in group])
        print(
            f"By {name}, {'whole' if in_whole else 'thinned'} graphs, Recall@5:",
            *(f"{kind} {recalls[kinds == kind].mean():.3f}" for kind in np.unique(kinds)),
        )
        chances, right = (
            1 / (1 + np.exp(-np.concatenate(logits))),
            np.concatenate([one.right for one in group]),
        )
        bands = np.digitize(chances, (0.05, 0.2, 0.4, 0.6))
        print(
            "  scored, used:",
            *(
                f"{chances[bands == band].mean():.0%}, {right[bands == band].mean():.0%};"
                for band in np.unique(bands)
            ),
        )
