"""Practice for the ranker: some of a graph's papers, put as queries to a model that has not seen them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from citescout.evaluation.protocol import Case, full_cases, references_of, shortened
from citescout.scoring.query import Query
from citescout.scoring.sparse import Rows
from citescout.scoring.view import GraphView
from graphdb.snapshot import Snapshot

MOST_ASKERS = 1500
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_OWN_WORK = re.compile(r"\b(we|this (paper|work|study))\b", re.IGNORECASE)
_COINED = re.compile(r"[a-z][A-Z]|[A-Z]{4}|\w\d")  # as in ImageNet, CIFAR and KITTI-360


@dataclass(frozen=True)
class Split:
    """`askers` are rows of the whole snapshot. `since` is their first year, if they are its newest papers."""

    known: Snapshot
    askers: Rows
    since: int | None = None


def hold_out_at_random(snapshot: Snapshot, random: np.random.Generator) -> Split:
    """A quarter of the papers that use a dataset."""
    users = np.unique(snapshot.uses[0])
    askers = random.permutation(users)[: min(MOST_ASKERS, len(users) // 4)]
    return Split(snapshot.restrict(hidden=askers.tolist()), askers)


def hold_out_newest(snapshot: Snapshot, random: np.random.Generator) -> Split:
    """The last years, with about a third of the papers that use a dataset, if the years allow it."""
    users = np.unique(snapshot.uses[0])
    wanted = min(MOST_ASKERS, 0.35 * len(users))
    years, counts = np.unique(snapshot.years[users], return_counts=True)
    later = np.cumsum(counts[::-1])[::-1]
    fitting = np.flatnonzero((later >= wanted / 2) & (later <= 0.55 * len(users)))
    if not len(fitting):
        return hold_out_at_random(snapshot, random)
    since = int(years[fitting[np.abs(later[fitting] - wanted).argmin()]])
    askers = random.permutation(users[snapshot.years[users] >= since])[:MOST_ASKERS]
    return Split(snapshot.restrict(since), askers, since)


def reference_cases(
    whole: Snapshot, view: GraphView, askers: Rows, random: np.random.Generator
) -> Iterator[Case]:
    """Each asker's references in the ways that people bring them. Only the whole list has kind "full"."""
    cites = references_of(whole)
    rows = view.papers.rows(whole.paper_ids)
    for case in full_cases(whole, view, askers):
        papers, references = case.query.papers, cites[case.paper]
        if not len(papers):
            continue
        yield case
        for length in [*random.integers(1, 4, size=3), 1 + len(papers) * random.uniform(0.4, 0.95)]:
            yield shortened(case, random, int(length))
        # Skewed towards few, as when a bibliography meets a graph that lacks most of it.
        some = random.permutation(papers)[: round(len(papers) * random.random() ** 2)]
        rest = references[~np.isin(rows[references], some)]
        titles = tuple(whole.titles[paper] for paper in rest)
        yield replace(
            case, kind="text", query=Query(some, titles=titles, unfindable=tuple(rows[rest].tolist()))
        )
        if random.random() < 0.5:
            text = str(random.choice(descriptions(whole, case.paper)))
            yield replace(case, kind="text", query=Query(some if len(some) else papers, text=text))


def text_cases(whole: Snapshot, view: GraphView, askers: Rows, random: np.random.Generator) -> Iterator[Case]:
    """Each asker's descriptions of its work."""
    for case in full_cases(whole, view, askers):
        for text in dict.fromkeys(random.permutation(descriptions(whole, case.paper))[:3].tolist()):
            yield replace(case, kind="text", query=Query(case.query.papers[:0], text=text))


def descriptions(snapshot: Snapshot, paper: int) -> list[str]:
    """What its authors might have typed before they had names for their method and data; and its abstract."""
    title, abstract = snapshot.titles[paper], snapshot.abstracts[paper]
    subject = title.split(": ", 1)[-1].lower() if title.isupper() else _uncoined(title.split(": ", 1)[-1])
    sentences = [_uncoined(sentence) for sentence in _SENTENCE_END.split(abstract) if sentence] or [subject]
    aim = next(filter(_OWN_WORK.search, sentences), sentences[0])
    return [subject, aim, f"{sentences[0]} {subject}", f"{title}. {abstract}"]


def _uncoined(text: str) -> str:
    return " ".join(word for word in text.split() if not _COINED.search(word))
