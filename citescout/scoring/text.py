"""BM25 over titles, abstracts and descriptions."""

import re
import unicodedata
from array import array
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from citescout.scoring.names import ABSENT, Names
from citescout.scoring.sparse import Adjacency, Weights

K1, B = 1.2, 0.75
_WORD = re.compile(r"[^\W_]+")
_ACCENT = re.compile("[\u0300-\u036f]")
_STOP_TEXT = """a about also an and any are as at be been being between both but by can could do does each
for from had has have how i if in into is it its may more most much my no not of on only or other our over
so some such than that the their them then there these they this those through to under us use used uses
using very via want was we were what when where whether which while who will with would you your"""
STOP_WORDS = frozenset(_STOP_TEXT.split())


def words(text: str) -> list[str]:
    """The words that carry meaning: in lower case, without accents or a plural ending."""
    if not text.isascii():
        text = _ACCENT.sub("", unicodedata.normalize("NFKD", text))
    return [_singular(word) for word in _WORD.findall(text.lower()) if word not in STOP_WORDS]


@lru_cache(maxsize=1 << 16)
def _singular(word: str) -> str:
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is")):
        return word[:-1]
    return word


@dataclass(frozen=True)
class TextIndex:
    """`postings` lead from a word to its documents; `weights` holds the BM25 weight of each posting."""

    vocabulary: Names
    postings: Adjacency
    weights: Weights

    @classmethod
    def of(cls, documents: Iterable[str]) -> "TextIndex":
        numbers: dict[str, int] = {}
        term_list, count_list, sizes = array("i"), array("i"), array("i")
        for document in documents:
            counted = Counter(words(document))
            term_list.extend([numbers.setdefault(word, len(numbers)) for word in counted])
            count_list.extend(counted.values())
            sizes.append(len(counted))
        terms, counts = np.asarray(term_list), np.asarray(count_list)
        owners = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
        lengths = np.bincount(owners, counts, minlength=len(sizes))
        postings = Adjacency.from_edges(terms, owners, len(numbers), len(sizes))
        frequency = postings.degrees()
        idf = np.log1p((len(sizes) - frequency + 0.5) / (frequency + 0.5))
        relative_lengths = lengths * len(sizes) / max(lengths.sum(), 1)
        weights = idf[terms] * counts * (K1 + 1) / (counts + K1 * (1 - B + B * relative_lengths[owners]))
        return cls(
            Names.of(list(numbers)), postings, weights.astype(np.float32)[np.argsort(terms, kind="stable")]
        )

    def scores(self, text: str) -> Weights:
        """The BM25 score of every document. Shape (documents,)."""
        terms = self.vocabulary.rows(words(text))
        terms, repeats = np.unique(terms[terms != ABSENT], return_counts=True)
        owners, positions = self.postings.positions(terms)
        given = self.weights[positions] * np.sqrt(repeats)[owners]
        return np.bincount(self.postings.indices[positions], given, self.postings.width).astype(np.float64)
