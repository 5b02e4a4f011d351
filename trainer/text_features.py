"""A paper's words as a vector: sublinear TF-IDF with the title doubled, reduced by SVD."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

Matrix = NDArray[np.float32]
MOST_WORDS = 20_000
MOST_FITTED_PAPERS = 30_000
_WORD = re.compile(r"\w\w+")


@dataclass(frozen=True)
class TextFeatures:
    """`vocabulary` has one word a line. `projection`, of shape (words, dimensions), includes the IDF."""

    vocabulary: str
    projection: Matrix

    @classmethod
    def fit(
        cls, titles: Sequence[str], abstracts: Sequence[str], dimensions: int = 256, seed: int = 0
    ) -> tuple["TextFeatures", Matrix]:
        """Learn the projection, and return it with what `encode` gives for the same papers.

        Dimensions that a small corpus cannot fill are zero.
        """
        documents = _documents(titles, abstracts)
        if not any(map(_words, documents)):
            wordless = cls("", np.zeros((0, dimensions), np.float32))
            return wordless, wordless.encode(titles, abstracts)
        counter = CountVectorizer(analyzer=_words, dtype=np.float32)
        counts = counter.fit_transform(documents)
        frequency = np.bincount(counts.indices)
        # A word of one paper likens it to no other.
        kept = np.argsort(-frequency, kind="stable")[: np.clip((frequency > 1).sum(), 1, MOST_WORDS)]
        counts = _sublinear(counts[:, kept])
        idf = (1 + np.log((1 + len(documents)) / (1 + frequency[kept]))).astype(np.float32)
        sample = np.random.default_rng(seed).permutation(len(documents))[:MOST_FITTED_PAPERS]
        weighted = normalize(counts[sample] @ sparse.diags(idf))
        _, _, axes = randomized_svd(weighted, min(dimensions, *weighted.shape), n_iter=2, random_state=seed)
        projection = np.zeros((len(kept), dimensions), np.float32)
        projection[:, : len(axes)] = axes.T * idf[:, None]
        vocabulary = "\n".join(counter.get_feature_names_out()[kept])
        return cls(vocabulary, projection), normalize(counts @ projection)

    def encode(self, titles: Sequence[str], abstracts: Sequence[str]) -> Matrix:
        """Shape (papers, dimensions). A row has unit length, or is zero if none of its words is known."""
        if not self.vocabulary or not titles:
            return np.zeros((len(titles), self.projection.shape[1]), np.float32)
        counter = CountVectorizer(analyzer=_words, vocabulary=self.vocabulary.split("\n"), dtype=np.float32)
        vectors: Matrix = normalize(
            _sublinear(counter.transform(_documents(titles, abstracts))) @ self.projection
        )
        return vectors


def _documents(titles: Sequence[str], abstracts: Sequence[str]) -> list[str]:
    return [f"{title} {title} {abstract}" for title, abstract in zip(titles, abstracts, strict=True)]


def _words(document: str) -> list[str]:
    return [word for word in _WORD.findall(document.lower()) if word not in ENGLISH_STOP_WORDS]


def _sublinear(counts: sparse.csr_matrix) -> sparse.csr_matrix:
    counts.data = 1 + np.log(counts.data)
    return counts
