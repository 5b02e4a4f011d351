"""iMF (Hu et al., 2008) and BPR (Rendle et al., 2009) from `implicit`. Papers are its users."""

from dataclasses import dataclass
from typing import Literal, Protocol

import numpy as np
from implicit.cpu.als import AlternatingLeastSquares
from implicit.cpu.bpr import BayesianPersonalizedRanking
from scipy import sparse
from sklearn.preprocessing import normalize

from benchmarks.paper.problem import TEXT_DIMENSIONS, Problem, Scorers, by_vectors
from trainer.text_features import Matrix


class NodeEmbedding(Protocol):
    def embed(self, problem: Problem, seed: int) -> Matrix:
        """Shape (nodes, dimensions)."""


@dataclass(frozen=True)
class Imf:
    dimensions: int = 256
    confidence: float = 40
    penalty: float = 1
    epochs: int = 15

    def fit(self, problem: Problem, seed: int) -> Scorers:
        model = AlternatingLeastSquares(
            self.dimensions, self.penalty, self.confidence, iterations=self.epochs, random_state=seed
        )
        model.fit(sparse.csr_matrix(problem.uses), show_progress=False)
        return by_vectors(model.user_factors, model.item_factors)


@dataclass(frozen=True)
class Bpr:
    """From random vectors of `dimensions`, or from those of `start` with a paper's `text` beside them."""

    start: NodeEmbedding | None = None
    text: Literal["LSI", "doc2vec"] | None = None
    dimensions: int = 128
    learning_rate: float = 0.05
    penalty: float = 0.01
    epochs: int = 100

    def fit(self, problem: Problem, seed: int) -> Scorers:
        model = BayesianPersonalizedRanking(
            self.dimensions,
            self.learning_rate,
            self.penalty,
            iterations=self.epochs,
            num_threads=1,
            random_state=seed,
        )
        if self.start:
            nodes = normalize(self.start.embed(problem, seed))
            papers, datasets = nodes[: problem.papers], nodes[problem.papers :]
            if self.text:
                papers = np.hstack([papers, normalize(self._text(problem, seed))])
            # The last column is a dataset's bias. That and its text part start at zero.
            model.user_factors = np.pad(papers, ((0, 0), (0, 1)), constant_values=1)
            model.item_factors = np.pad(datasets, ((0, 0), (0, 1 + papers.shape[1] - datasets.shape[1])))
            model.factors = papers.shape[1]
        model.fit(sparse.csr_matrix(problem.uses), show_progress=False)
        return by_vectors(model.user_factors, model.item_factors)

    def _text(self, problem: Problem, seed: int) -> Matrix:
        return problem.lsi(TEXT_DIMENSIONS) if self.text == "LSI" else problem.doc2vec(TEXT_DIMENSIONS, seed)
