"""A paper's words as a vector: sublinear TF-IDF with the title doubled, reduced by SVD."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Matrix = NDArray[np.float32]
# What is kept for every paper has half the precision, which nearly halves the memory of a training.
Halves = NDArray[np.float16]
DIMENSIONS = 256
MOST_WORDS = 20_000
MOST_FITTED_PAPERS = 40_000
PAPERS_AT_ONCE = 8192
_WORD = re.compile(r"\w\w+")


@dataclass(frozen=True)
class TextFeatures:
    """`vocabulary` has one word a line. `projection`, of shape (words, dimensions), includes the IDF."""

    vocabulary: str
    projection: Matrix

    @classmethod
    def fit(
        cls, titles: Sequence[str], abstracts: Sequence[str], dimensions: int = DIMENSIONS, seed: int = 0
    ) -> tuple["TextFeatures", Halves]:
        """Learn the projection from a sample of the papers, and return it with the vectors of them all.

        Dimensions that a small corpus cannot fill are zero.
        """
        # It takes a second to import, and `encode` does without.
        from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer
        from sklearn.preprocessing import normalize
        from sklearn.utils.extmath import randomized_svd

        def words(document: str) -> list[str]:
            return [word for word in _WORD.findall(document.lower()) if word not in ENGLISH_STOP_WORDS]

        sample = np.random.default_rng(seed).permutation(len(titles))[:MOST_FITTED_PAPERS].tolist()
        documents = _documents([titles[row] for row in sample], [abstracts[row] for row in sample])
        fitted = cls("", np.zeros((0, dimensions), np.float32))
        if any(map(words, documents)):
            counter = CountVectorizer(analyzer=words, dtype=np.float32)
            counts = counter.fit_transform(documents)
            frequency = np.bincount(counts.indices)
            # A word of one paper likens it to no other.
            kept = np.argsort(-frequency, kind="stable")[: np.clip((frequency > 1).sum(), 1, MOST_WORDS)]
            idf = (1 + np.log((1 + len(documents)) / (1 + frequency[kept]))).astype(np.float32)
            weighted = normalize(_sublinear(counts[:, kept]) @ sparse.diags(idf))
            rank = min(dimensions, *weighted.shape)
            projection = np.zeros((len(kept), dimensions), np.float32)
            projection[:, :rank] = randomized_svd(weighted, rank, n_iter=2, random_state=seed)[2].T
            fitted = cls("\n".join(counter.get_feature_names_out()[kept]), projection * idf[:, None])
        return fitted, fitted.encode(titles, abstracts)

    def encode(self, titles: Sequence[str], abstracts: Sequence[str]) -> Halves:
        """Shape (papers, dimensions). A row has unit length, or is zero if none of its words is known."""
        vectors = np.zeros((len(titles), self.projection.shape[1]), np.float16)
        numbers = {word: number for number, word in enumerate(self.vocabulary.split())}
        for start in range(0, len(titles), PAPERS_AT_ONCE):
            block = slice(start, start + PAPERS_AT_ONCE)
            texts = [
                [numbers[word] for word in _WORD.findall(document.lower()) if word in numbers]
                for document in _documents(titles[block], abstracts[block])
            ]
            words, ends = np.fromiter(chain.from_iterable(texts), np.int32), np.cumsum([0, *map(len, texts)])
            counts = sparse.csr_array(
                (np.ones(len(words), np.float32), words, ends), (len(texts), len(numbers))
            )
            counts.sum_duplicates()
            vectors[block] = unit(_sublinear(counts) @ self.projection)
        return vectors


def _documents(titles: Sequence[str], abstracts: Sequence[str]) -> list[str]:
    return [f"{title} {title} {abstract}" for title, abstract in zip(titles, abstracts, strict=True)]


def _sublinear(counts: sparse.csr_matrix) -> sparse.csr_matrix:
    counts.data = 1 + np.log(counts.data)
    return counts


def unit(vectors: NDArray[np.floating]) -> Matrix:
    """Along the last axis. A vector of zeros stays so."""
    units: Matrix = (vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-12)).astype(
        np.float32
    )
    return units
