"""The names of tasks, and their everyday wordings in glossary.txt.

An encoder takes everyday words literally: "a jam on the motorway" is nearer to papers on finding lanes than
to those on forecasting traffic. It is good at telling that two everyday wordings mean the same.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from citescout.arrays.sparse import Rows, best
from citescout.text.encoder import SentenceEncoder, Vector, unit

MOST_TERMS, LEAST_BELIEF = 3, 0.15
# A term whose cosine is this much lower is believed e times less.
DOUBT = 0.04
# The cosines with the nearest wording from which a text begins to be read as its term, and wholly is.
UNLIKE, ALIKE = 0.45, 0.65
# How much of its term a wording's vector takes on.
OF_TERM = 0.35


@dataclass(frozen=True, eq=False, repr=False)
class Gloss:
    """The terms that a text may stand for, likeliest first. `beliefs` sum to 1, and `vector` is their mix.

    `cosine` is that of the nearest wording, so it is low for a text on anything else.
    """

    terms: tuple[str, ...]
    beliefs: Vector
    vector: Vector
    cosine: float

    @property
    def trust(self) -> float:
        return float(np.interp(self.cosine, [UNLIKE, ALIKE], [0, 1]))

    def reading(self, vector: Vector) -> Vector:
        """The text's unit vector, moved up to halfway to its terms'."""
        return unit(vector + self.trust * self.vector)


@dataclass(frozen=True, eq=False, repr=False)
class Glossary:
    """`vectors` has a row for each of the `terms`, then one for each wording. `owners` are their terms."""

    terms: tuple[str, ...]
    vectors: NDArray[np.float16]
    owners: Rows

    def gloss(self, vector: Vector) -> Gloss:
        cosines = np.full(len(self.terms), 1e-6, np.float32)
        np.maximum.at(cosines, self.owners, self.vectors.astype(np.float32) @ vector)
        rows = best(cosines, MOST_TERMS)
        beliefs = np.exp((cosines[rows] - cosines.max()) / DOUBT)
        rows, beliefs = rows[beliefs >= LEAST_BELIEF], beliefs[beliefs >= LEAST_BELIEF]
        mix = beliefs @ self.vectors[rows].astype(np.float32)
        terms = tuple(self.terms[row] for row in rows)
        return Gloss(terms, beliefs / beliefs.sum(), unit(mix), float(cosines.max()))


@cache
def glossary_of(encoder: SentenceEncoder) -> Glossary:
    lines = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    entries = dict(line.split(": ") for line in lines if not line.startswith("#"))
    vectors, owners = [encoder(term) for term in entries], list(range(len(entries)))
    for owner, wordings in enumerate(entries.values()):
        for wording in wordings.split("; "):
            vectors.append(unit(encoder(wording) + OF_TERM * vectors[owner]))
            owners.append(owner)
    return Glossary(tuple(entries), np.array(vectors, np.float16), np.array(owners, np.int32))
