"""Practice for the ranker: a graph's newest papers, put as queries to a model that has not seen them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from citescout.evaluation.protocol import Case, full_cases, shortened
from citescout.scoring.query import Query
from citescout.scoring.sparse import Adjacency, Rows
from citescout.scoring.view import GraphView
from graphdb.snapshot import Snapshot

HELD_OUT_SHARE = 0.35
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_OWN_WORK = re.compile(r"\b(we|this (paper|work|study))\b", re.IGNORECASE)


@dataclass(frozen=True)
class Split:
    """`askers` are rows of the whole snapshot. `since` is their first year, if they are its newest papers."""

    known: Snapshot
    askers: Rows
    since: int | None


def hold_out(snapshot: Snapshot, most: int, random: np.random.Generator) -> Split:
    """Hold out about a third of the papers with a dataset, and ask with `most` of them at most.

    They are whole years if the years allow it, since a real query is newer than the graph.
    """
    users = np.unique(snapshot.uses[0])
    wanted = min(most, int(HELD_OUT_SHARE * len(users)))
    years, counts = np.unique(snapshot.years[users], return_counts=True)
    later = np.cumsum(counts[::-1])[::-1]
    fitting = np.flatnonzero((later >= wanted / 2) & (later <= 0.55 * len(users)))
    if not len(fitting):
        askers = random.permutation(users)[:wanted]
        return Split(snapshot.restrict(hidden=askers.tolist()), askers, None)
    since = int(years[fitting[np.abs(later[fitting] - wanted).argmin()]])
    return Split(
        snapshot.restrict(since), random.permutation(users[snapshot.years[users] >= since])[:most], since
    )


def practice_cases(
    whole: Snapshot, view: GraphView, askers: Rows, random: np.random.Generator
) -> Iterator[Case]:
    """Each asker in the ways that people ask. Only its whole reference list is of the kind "full"."""
    cites = Adjacency.from_edges(*whole.citations, len(whole.paper_ids), len(whole.paper_ids))
    rows = view.papers.rows(whole.paper_ids)
    for case in full_cases(whole, view, askers):
        papers, references = case.query.papers, cites[case.paper]
        texts = _descriptions(whole.titles[case.paper], whole.abstracts[case.paper])
        first, second, third = (texts[choice] for choice in random.permutation(len(texts))[:3])
        queries = [Query(papers[:0], text=first), Query(papers[:0], text=second)]
        if len(papers):
            yield case
            lengths = [*random.integers(1, 4, size=3), 1 + int(len(papers) * random.uniform(0.4, 0.95))]
            queries += [shortened(case, random, length).query for length in lengths]
            # Skewed towards few, as when a bibliography meets a graph that lacks most of it.
            some = random.permutation(papers)[: round(len(papers) * random.random() ** 2)]
            rest = references[~np.isin(rows[references], some)]
            titles = tuple(whole.titles[paper] for paper in rest)
            queries.append(Query(some, titles=titles, unfindable=tuple(rows[rest].tolist())))
            if random.random() < 0.5:
                queries.append(Query(some if len(some) else papers, text=third))
        yield from (replace(case, kind="text" if one.wording else "short", query=one) for one in queries)


def _descriptions(title: str, abstract: str) -> list[str]:
    """What its authors might have typed before they had a name for their method."""
    subject = title.split(": ", 1)[-1]
    sentences = [sentence for sentence in _SENTENCE_END.split(abstract) if sentence] or [subject]
    aim = next(filter(_OWN_WORK.search, sentences), sentences[0])
    return [subject, aim, f"{subject}. {aim}", f"{title}. {abstract}"]
