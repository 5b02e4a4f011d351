"""BM25 that forgives endings and word order, and tells instance from semantic segmentation."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from citescout.scoring.sparse import Weights
from citescout.scoring.text import TextIndex, words

STEM = 6  # letters
PAIR_WEIGHT = 0.4


class Phrases(NamedTuple):
    """A text's stems, and each two in a row as one word. "Answers questions" matches "question answering"."""

    stems: str
    pairs: str

    @classmethod
    def of(cls, text: str) -> "Phrases":
        stems = [word[:STEM] for word in words(text)]
        return cls(" ".join(stems), " ".join([a + b if a < b else b + a for a, b in pairwise(stems)]))

    @classmethod
    def joined(cls, parts: Sequence["Phrases"]) -> "Phrases":
        return cls(" ".join(part.stems for part in parts), " ".join(part.pairs for part in parts))


@dataclass(frozen=True)
class PhraseIndex:
    stems: TextIndex
    pairs: TextIndex

    @classmethod
    def of(cls, documents: Sequence[Phrases]) -> "PhraseIndex":
        return cls(TextIndex.of(one.stems for one in documents), TextIndex.of(one.pairs for one in documents))

    def scores(self, phrases: Phrases) -> Weights:
        """Shape (documents,)."""
        return self.stems.scores(phrases.stems) + PAIR_WEIGHT * self.pairs.scores(phrases.pairs)
