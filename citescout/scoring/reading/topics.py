"""A way into a field."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from citescout.scoring.reading.literature import Literature, is_expository
from citescout.scoring.reading.ranking import Signals, ages, leaders, relative, votes
from citescout.scoring.reading.wording import stems
from citescout.scoring.sparse import Rows, Weights, best

# People name the subject first and its setting after, so each later part of a topic counts this much less.
LATER_PART = 0.6
MOST_PARTS = 8
# A paper is on a subject when it has this share of the subject's words, by their rarity.
COVERED = 0.72
TELLING_WORDS = 4
# In a small graph every paper is among the leaders, so a candidate needs this much of the best evidence.
FAINTEST_TIE = 0.08
SURVEY_LIKENESS = 0.5
_GENRE = frozenset(
    stems("comprehensive brief methods")
    + stems("survey tutorial primer overview review textbook handbook introduction guide")
)


@dataclass(frozen=True)
class Field:
    """How every paper stands to a topic. Each array has the shape (papers,)."""

    words: frozenset[str]
    likeness: Weights  # of its words to the topic's
    peers: Weights  # how much it cites the topic's best-known papers
    era: int  # the year up to which the field is active

    @classmethod
    def of(cls, literature: Literature, topic: str) -> "Field":
        matches = (LATER_PART**place * literature.match(part, 0.5) for place, part in enumerate(parts(topic)))
        likeness = relative(sum(matches, np.zeros(len(literature))))
        known = likeness**4 * np.log1p(literature.citations)
        peers = relative(votes(literature.cited_by, known / np.sqrt(1 + literature.citations), 60))
        years = literature.years[best(likeness * (literature.years > 0), 50)]
        return cls(
            frozenset(stems(topic)), likeness, peers, int(np.quantile(years, 0.8)) if len(years) else 0
        )


def parts(topic: str) -> list[str]:
    """The phrases between commas or semicolons. Running text, which has many, stays whole."""
    found = [part.strip() for part in re.split("[,;]", topic) if stems(part)]
    return found if len(found) <= MOST_PARTS else [topic]


def is_covered(literature: Literature, text: str, apart_from: ArrayLike = ()) -> bool:
    """Whether any one paper has most of the text's words. Scattered ones make a ranking, not an answer."""
    others = literature.visible & ~np.isin(np.arange(len(literature)), apart_from)
    found = literature.wording.find(sorted(set(stems(text))), others)
    if not len(found.paper):
        return False
    # A long description is never repeated whole, so less of it is asked for.
    share = COVERED * min(1.0, TELLING_WORDS / len(found.rarity)) ** 0.5
    return bool(np.bincount(found.paper, found.rarity[found.word]).max() >= share * found.rarity.sum())


def topic_signals(literature: Literature, field: Field) -> Signals:
    age = np.maximum(ages(literature, field.era), 0)
    on_topic = field.likeness**4 * (literature.references > 0) * np.exp(-age / 2)
    match_votes = relative(votes(literature.cites, on_topic, 200))
    peer_votes = relative(votes(literature.cites, field.peers**2, 300))
    rows = leaders(field.likeness, match_votes, peer_votes, count=300)
    rows = rows[
        np.max([field.likeness[rows] ** 2, match_votes[rows], peer_votes[rows]], axis=0) >= FAINTEST_TIE
    ]
    return Signals(
        rows,
        {
            "likeness": field.likeness[rows],
            "match_votes": np.sqrt(match_votes[rows]),
            "peer_votes": np.sqrt(peer_votes[rows]),
            "cites_field": field.peers[rows],
            "age": np.minimum(age[rows], 15),
            "this_year": (literature.years[rows] == literature.latest_year).astype(float),
            "expository": _overview(literature, field, rows),
        },
    )


def way_in(literature: Literature, field: Field, importance: Weights) -> Rows:
    """The surveys, tutorials and textbooks that are about the topic, best first."""
    rows = best(importance * (field.likeness >= SURVEY_LIKENESS), 300)
    return rows[best(importance[rows] * _overview(literature, field, rows) ** 2, len(rows))]


def _overview(literature: Literature, field: Field, rows: Rows) -> Weights:
    """Zero unless a paper is expository. A survey of a corner of the field has other words in its title."""
    fit = np.zeros(len(rows))
    for place, title in enumerate(literature.titles.at(rows)):
        if is_expository(title):
            subject = set(stems(title)) - _GENRE
            fit[place] = (len(subject & field.words) + 0.5) / (len(subject) + 0.5)
    return fit * field.likeness[rows]
