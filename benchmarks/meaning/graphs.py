"""Graphs of several sizes drawn from one corpus, and the texts that their missing papers might have typed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from benchmarks.harness import CORPORA
from citescout.evaluation.text_queries import read_text_queries
from citescout.models.meanings import DatasetMeanings
from citescout.models.usage import Usage
from citescout.models.view import GraphView
from citescout.text.meanings import MeaningStore
from citescout.training.fitting.tables import usage_of
from citescout.training.meanings import dataset_meanings
from graphdb.snapshot import Snapshot

TEST_YEAR, ASKERS = 2020, 400
# The share of the other papers that each graph keeps, and the texts that it lacks.
GRAPHS = [(1, "")] * 5 + [(0.25, ""), (0.06, ""), (0.015, ""), (0.3, "abstracts"), (0.3, "descriptions")]
FRAMES = (
    "{}",
    "{}",
    "I want to work on {}",
    "We propose a new method for {}.",
    "I am building a system for {}",
    "A model for {}",
)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_OWN_WORK = re.compile(r"\b(we|this (paper|work|study))\b", re.IGNORECASE)
_COINED = re.compile(r"[a-z][A-Z]|[A-Z]{4}|\w\d")  # as in ImageNet, CIFAR and KITTI-360


@dataclass(frozen=True)
class Drawn:
    """Its datasets are those of the whole corpus. `askers` are rows of that corpus, which it lacks."""

    snapshot: Snapshot
    view: GraphView
    usage: Usage
    meanings: DatasetMeanings
    askers: np.ndarray
    is_whole: bool


def drawn_graphs(whole: Snapshot, store: MeaningStore) -> Iterator[Drawn]:
    """No asker is a test paper, or the source of a test description."""
    random = np.random.default_rng(0)
    tested = [one.source_paper for one in read_text_queries(CORPORA / "pwc-leaderboards/text-queries.jsonl")]
    users = np.unique(whole.uses[0, whole.stated])
    users = users[
        (whole.years[users] < TEST_YEAR) & ~np.isin(whole.paper_ids, list(filter(None, tested)))[users]
    ]
    turns = np.resize(random.permutation(users), (len(GRAPHS), ASKERS))
    for askers, (share, lacking) in zip(turns, GRAPHS, strict=True):
        kept = random.random(len(whole.years)) < share
        kept[askers] = False
        graph = whole.select(kept, np.ones(len(whole.dataset_ids), bool))
        if lacking:
            graph = replace(graph, **{lacking: [""] * len(getattr(graph, lacking))})
        # A smaller graph would not know of the other papers' datasets.
        is_used = np.isin(np.arange(len(graph.dataset_ids)), graph.uses[1])
        graph = replace(
            graph,
            dataset_names=[
                names if used else ("",) for names, used in zip(graph.dataset_names, is_used, strict=True)
            ],
            descriptions=[text * bool(used) for text, used in zip(graph.descriptions, is_used, strict=True)],
        )
        usage = usage_of(graph, np.zeros((len(graph.years), 1), np.float16))
        yield Drawn(graph, GraphView.of(graph), usage, dataset_meanings(graph, store), askers, share == 1)


def descriptions(whole: Snapshot, paper: int, random: np.random.Generator) -> dict[str, str]:
    """What its authors might have typed before they had names for their method and data, by kind."""
    title, abstract = whole.titles[paper], whole.abstracts[paper]
    subject = title.split(": ", 1)[-1]
    subject = (subject if title.isupper() else uncoined(subject)).lower()
    sentences = [uncoined(sentence) for sentence in _SENTENCE_END.split(abstract)]
    texts = {
        "title": subject and random.choice(FRAMES).format(subject),
        "task": random.choice(FRAMES).format(subject.split(" for ")[-1]) * (" for " in subject),
        "aim": next(filter(_OWN_WORK.search, sentences), sentences[0]),
        "abstract": f"{title}. {abstract}" * (random.random() < 0.3),
    }
    return {kind: str(text) for kind, text in texts.items() if text}


def uncoined(text: str) -> str:
    return " ".join(word for word in text.split() if not _COINED.search(word))
