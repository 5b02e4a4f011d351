"""How well each paper's words match a text, judged by the visible papers alone.

`TextIndex` folds the whole graph's word frequencies into its weights. This index keeps plain counts, so that
a year cut-off leaves no trace of later papers, and papers added since training can join it.
"""

from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from citescout.scoring.names import ABSENT, Names
from citescout.scoring.sparse import Adjacency, Rows, Weights
from citescout.scoring.text import K1, words

Mask = NDArray[np.bool_]
STEM = 7  # letters kept of a word, so that "interpreting" meets "interpretation"


def stems(text: str) -> list[str]:
    return [word[:STEM] for word in words(text)]


@dataclass(frozen=True)
class Segment:
    """The papers from the row `first` on. `counts` says how often the word of each posting occurs."""

    first: int
    vocabulary: Names
    postings: Adjacency
    counts: NDArray[np.uint8]


@dataclass(frozen=True)
class Occurrences:
    """Where a text's distinct words occur: word `word[i]` is `count[i]` times in the paper `paper[i]`."""

    word: Rows
    paper: Rows
    count: Rows
    rarity: Weights  # of each word, as BM25 has it; highest for a word that no paper has


@dataclass(frozen=True)
class WordIndex:
    segments: tuple[Segment, ...]
    lengths: NDArray[np.int32]

    @classmethod
    def of(cls, texts: Iterable[str]) -> "WordIndex":
        numbers: dict[str, int] = {}
        found, sizes = array("i"), array("i")
        for text in texts:
            own = [numbers.setdefault(stem, len(numbers)) for stem in stems(text)]
            found.extend(own)
            sizes.append(len(own))
        owners = np.repeat(np.arange(len(sizes)), sizes)
        pairs, counts = np.unique(np.asarray(found, dtype=np.int64) << 32 | owners, return_counts=True)
        postings = Adjacency.from_edges(pairs >> 32, pairs & 0xFFFFFFFF, len(numbers), len(sizes))
        segment = Segment(0, Names.of(list(numbers)), postings, np.minimum(counts, 255).astype(np.uint8))
        return cls((segment,), np.asarray(sizes))

    def followed_by(self, other: "WordIndex") -> "WordIndex":
        moved = (replace(segment, first=segment.first + len(self.lengths)) for segment in other.segments)
        return WordIndex((*self.segments, *moved), np.concatenate([self.lengths, other.lengths]))

    def find(self, wanted: Sequence[str], visible: Mask) -> Occurrences:
        parts = []
        for segment in self.segments:
            rows = segment.vocabulary.rows(wanted)
            known = np.flatnonzero(rows != ABSENT)
            owners, positions = segment.postings.positions(rows[known])
            papers = segment.postings.indices[positions] + segment.first
            seen = visible[papers]
            parts.append((known[owners[seen]], papers[seen], segment.counts[positions[seen]]))
        word, paper, count = map(np.concatenate, zip(*parts, strict=True))
        frequency = np.bincount(word, minlength=len(wanted))
        return Occurrences(
            word, paper, count, np.log1p((visible.sum() - frequency + 0.5) / (frequency + 0.5))
        )

    def match(self, text: str, visible: Mask, length_penalty: float = 0.75) -> Weights:
        """BM25, whose b is `length_penalty`. Shape (papers,)."""
        counted = Counter(stems(text))
        found = self.find(list(counted), visible)
        weights = found.rarity * np.sqrt(list(counted.values()))
        length = self.lengths[found.paper] * (visible.sum() / max(self.lengths[visible].sum(), 1))
        saturated = found.count * (K1 + 1) / (found.count + K1 * (1 + length_penalty * (length - 1)))
        return np.bincount(found.paper, weights[found.word] * saturated, len(visible)).astype(np.float64)
