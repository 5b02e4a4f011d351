"""How well each paper fits one part of a topic: by its words, and by their meaning."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from citescout.arrays.scores import Scores
from citescout.arrays.sparse import Weights, relative
from citescout.models.literature import Literature
from citescout.reading.scoring.terms import glossed, terms_for
from citescout.text.encoder import MOST_CHARACTERS, SentenceEncoder, Vector, unit
from citescout.text.meanings import Meanings
from citescout.text.wording import stems

LENGTH_PENALTY = 0.5
# How well its matches by words agree with its meaning: from a topic in plain words to one in the field's own.
NEAREST, PLAIN, JARGON = 20, 0.38, 0.5
# Each word that is rare outside science makes a topic this much less plain. A fainter one is not plain.
TECHNICAL, FAINTEST = 0.4, 0.25
# The share of meaning beside words, and the least share of a plain topic's own words beside its terms'.
MEANING, OWN_WORDS = 0.4, 0.2
SHARPNESS = 3
_WORD = re.compile(r"[^\W_]+")


@dataclass(frozen=True, eq=False, repr=False)
class Sense:
    """`likeness` is on the scale of BM25. `terms` are those that a plain topic was read as, best first.

    `vector` is its meaning as it was read, if there is an encoder.
    """

    likeness: Scores
    terms: tuple[str, ...] = ()
    vector: Vector | None = None


def senses(literature: Literature, parts: Sequence[str], encoder: SentenceEncoder | None) -> list[Sense]:
    """Other words are matched as far as every part is plain."""
    matches, meanings = [literature.match(part, LENGTH_PENALTY) for part in parts], literature.meanings
    if encoder is None or meanings is None:
        return [Sense(worded) for worded in matches]
    vectors = list(map(encoder, parts))
    plainness, cosines = 1.0, []
    for part, worded, vector in zip(parts, matches, vectors, strict=True):
        cosines.append(title_cosines(literature, meanings, vector))
        technical = sum(not encoder.knows(word) for word in _WORD.findall(part[:MOST_CHARACTERS]))
        own = float(np.interp(agreement(worded, cosines[-1]), [PLAIN, JARGON], [1, 0])) * TECHNICAL**technical
        gloss = meanings.gloss(vector)
        if (
            gloss.trust
            and gloss.cosine > cosines[-1].max()
            and set(stems(part)).isdisjoint(stems(gloss.terms[0]))
        ):
            own = max(own, gloss.trust)
        # With no match at all, meaning is all there is.
        plainness = min(plainness, own if worded.max() else 1)
        if plainness < FAINTEST:
            return [Sense(worded, (), vector) for worded, vector in zip(matches, vectors, strict=True)]

    def sense(worded: Scores, vector: Vector, near: Weights) -> Sense:
        likeness = worded.relative() * (1 - plainness * (1 - OWN_WORDS))
        terms = glossed(literature, meanings, encoder, vector) or terms_for(
            literature, meanings, encoder, vector, near
        )
        for term in terms:
            likeness += literature.match(term.words, LENGTH_PENALTY).relative() * (plainness * term.weight)
            vector = vector + plainness * term.weight * term.vector
        near = relative(title_cosines(literature, meanings, vector)).astype(np.float64)
        likeness = likeness.relative() * (1 - MEANING) + Scores.of(near**SHARPNESS).leading() * MEANING
        shown = tuple(term.words for term in terms if plainness > 0.5)
        return Sense(likeness.relative() * max(worded.max(), 1), shown, unit(vector))

    return list(map(sense, matches, vectors, cosines))


def agreement(worded: Scores, cosines: Weights) -> float:
    """The mean cosine of the best matches by words. A paper that is newer than the meanings counts as 1."""
    rows = worded.best(NEAREST)
    known = rows[rows < len(cosines)]
    return float(cosines[known].sum() + len(rows) - len(known)) / max(len(rows), 1)


def title_cosines(literature: Literature, meanings: Meanings, vector: Vector) -> Weights:
    """Shape (papers that the meanings cover,). Zero for a paper that is not visible."""
    cosines: Weights = meanings.cosines(vector) * literature.visible[: meanings.count]
    return cosines
