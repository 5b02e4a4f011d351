"""Whether a graph knows enough about a query to rank datasets for it.

A model gives some dataset a high score for any query, so the score cannot tell. The query's links can, and
so can its meaning or else its words, by weights fitted to queries from inside and outside a field.
"""

import math
from collections.abc import Sequence

import numpy as np

from citescout.arrays.sparse import Rows, best
from citescout.models.meanings import DatasetMeanings
from citescout.models.view import GraphView
from citescout.text.encoder import SentenceEncoder, Vector
from citescout.text.words import words

# A query is familiar when this share of its entries are papers at most one citation from a dataset.
LINKED_SHARE = 0.2
# Of the papers that cite a hub or have a common word.
ENOUGH_LOOKED_AT = 1000
# A tie to fewer papers with a dataset than this may be a passing citation from another field.
FIRM_LINKS = 3
NEAREST, MOST_PIECES = 3, 40
# The most words, and papers, that the weights have been fitted to.
LONGEST, LARGEST = 10, 5000
# Where datasets have no descriptions, this share of the best cosine with a user stands in for theirs.
DESCRIBING = 0.7
# `python -m benchmarks.meaning.fitting` prints these anew.
BY_MEANING = {"base": -1.83, "users": 20.02, "datasets": 8.71, "elsewhere": -10.04, "size": -0.43}
BY_WORDS = {"base": -7.32, "known": 3.76, "together": 1.25, "covered": 7.69, "length": 2.73, "size": -0.72}


def is_firmly_linked(view: GraphView, papers: Rows, entries: int) -> bool:
    neighbours = np.concatenate(
        [
            papers,
            *(citations.gather(papers, ENOUGH_LOOKED_AT)[1] for citations in (view.cites, view.cited_by)),
        ]
    )
    is_firm = (
        view.introduces.degrees(papers).any() or np.count_nonzero(view.uses.degrees(neighbours)) >= FIRM_LINKS
    )
    return bool(is_firm) and is_linked(view, papers, entries)


def chance_by_meaning(meanings: DatasetMeanings, encoder: SentenceEncoder, texts: Sequence[str]) -> float:
    """That a description, or some titles on the whole, are from the graph's field."""
    vectors = (meanings.users.gloss(vector).reading(vector) for vector in map(encoder, texts))
    return _chance(BY_MEANING, [meaning_signals(meanings, vector) for vector in vectors])


def chance_by_words(view: GraphView, texts: Sequence[str]) -> float:
    """The same without an encoder, and far less sure."""
    pieces = [piece for text in texts for piece in pieces_of(text)]
    return _chance(
        BY_WORDS, [word_signals(view, piece) for piece in pieces[:: 1 + len(pieces) // MOST_PIECES]]
    )


def pieces_of(text: str) -> list[list[str]]:
    """Its telling words, in runs no longer than a title."""
    telling = list(dict.fromkeys(word for word in words(text) if len(word) > 2 and not word.isdigit()))
    runs = np.array_split(telling, math.ceil(len(telling) / LONGEST)) if telling else []
    return [run.tolist() for run in runs]


def _chance(weights: dict[str, float], signals: Sequence[dict[str, float]]) -> float:
    logits = [sum(weights[name] * value for name, value in one.items()) for one in signals]
    return 1 / (1 + math.exp(-sum(logits) / len(logits))) if logits else 0


def meaning_signals(meanings: DatasetMeanings, vector: Vector) -> dict[str, float]:
    cosines, described = meanings.users.cosines(vector), meanings.datasets.cosines(vector)
    return {
        "base": 1,
        "users": float(cosines[best(cosines, NEAREST)].sum()) / NEAREST,
        "datasets": float(max(described.max(initial=0), DESCRIBING * cosines.max(initial=0))),
        "elsewhere": meanings.users.foreignness(vector),
        "size": math.log1p(len(meanings.users.rows)),
    }


def word_signals(view: GraphView, telling: Sequence[str]) -> dict[str, float]:
    """How well the papers with a dataset know these words."""
    owners, papers = view.paper_text.holders(telling, LARGEST)
    is_user = view.uses.degrees(papers) > 0
    # The share that any one paper has. A lone word is judged as a phrase of two.
    covered, length = int(np.bincount(papers[is_user]).max(initial=0)) / len(telling), max(len(telling), 2)
    holders = np.bincount(owners[is_user], minlength=len(telling))
    return {
        "base": 1,
        "known": float(np.mean(holders > 0)),
        "together": math.log1p(covered * length),
        "covered": covered,
        "length": math.log(length),
        "size": math.log(min(len(view.papers), LARGEST)),
    }


def is_linked(view: GraphView, papers: Rows, entries: int) -> bool:
    """`papers` are those of the `entries` that the view has."""
    linked = view.uses.degrees(papers) + view.introduces.degrees(papers) > 0
    for citations in (view.cites, view.cited_by):
        positions, neighbours = citations.gather(papers, ENOUGH_LOOKED_AT)
        linked[positions[view.uses.degrees(neighbours) > 0]] = True
    return bool(linked.sum() >= max(LINKED_SHARE * entries, 1))
