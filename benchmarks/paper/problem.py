"""What a method is given, and how its vectors answer a query."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Protocol

import numpy as np
from gensim.models.doc2vec import Doc2Vec, TaggedDocument
from scipy import sparse
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer

from benchmarks.paper.cache import Cache
from citescout.evaluation.baselines import Scorer
from citescout.models.gaussians import Gaussians
from citescout.models.view import GraphView
from graphdb.snapshot import Snapshot
from trainer.links import Links, as_links
from trainer.text_features import Matrix

Scoring = Literal["inner product", "KL", "its own"]
Scorers = dict[Scoring, Scorer]
VOCABULARY = 2000
TEXT_DIMENSIONS = 128


@dataclass(frozen=True)
class Problem:
    """The training papers. As nodes of one graph, the papers come first and then the datasets.

    `cache` belongs to this snapshot, and holds the vectors that several methods start from.
    """

    snapshot: Snapshot
    cache: Cache

    @property
    def papers(self) -> int:
        return len(self.snapshot.paper_ids)

    @cached_property
    def view(self) -> GraphView:
        return GraphView.of(self.snapshot)

    @cached_property
    def uses(self) -> Links:
        """H, of shape (papers, datasets)."""
        return as_links(self.snapshot.uses, self.papers, len(self.snapshot.dataset_ids))

    @cached_property
    def graph(self) -> Links:
        """A and H as one undirected graph. Shape (nodes, nodes)."""
        cites = as_links(self.snapshot.citations, self.papers, self.papers)
        graph = sparse.block_array([[cites.maximum(cites.T), self.uses], [self.uses.T, None]], format="csr")
        return graph.sorted_indices()

    @cached_property
    def words(self) -> Links:
        """X: how often each paper has each of the commonest words."""
        counter = CountVectorizer(stop_words="english", max_features=VOCABULARY, dtype=np.float32)
        return Links(counter.fit_transform(self._texts))

    def lsi(self, dimensions: int) -> Matrix:
        """X as the leading singular vectors of its TF-IDF. Shape (papers, at most `dimensions`)."""

        def compute() -> Matrix:
            weigher = TfidfVectorizer(stop_words="english", min_df=2, sublinear_tf=True, dtype=np.float32)
            weighted = weigher.fit_transform(self._texts)
            reducer = TruncatedSVD(min(dimensions, *weighted.shape), random_state=0)
            return np.asarray(reducer.fit_transform(weighted))

        return self.cache.get(f"LSI {dimensions}", compute)

    def doc2vec(self, dimensions: int, seed: int) -> Matrix:
        """X as paragraph vectors (PV-DBOW). Shape (papers, dimensions)."""

        def compute() -> Matrix:
            split = CountVectorizer(stop_words="english").build_analyzer()
            texts = [TaggedDocument(split(text), [row]) for row, text in enumerate(self._texts)]
            model = Doc2Vec(texts, vector_size=dimensions, dm=0, min_count=2, epochs=20, workers=1, seed=seed)
            return np.asarray(model.dv.vectors)

        return self.cache.get(f"doc2vec {dimensions} {seed}", compute)

    @property
    def _texts(self) -> list[str]:
        return list(map(" ".join, zip(self.snapshot.titles, self.snapshot.abstracts, strict=True)))


class Model(Protocol):
    """A frozen dataclass of settings. Its `repr` names its fits in the cache."""

    def fit(self, problem: Problem, seed: int) -> Scorers: ...


def by_vectors(papers: Matrix, datasets: Matrix) -> Scorers:
    """The mean, over the query's papers, of their inner products with a dataset (section IV-B)."""
    return {"inner product": lambda query: datasets @ papers[query.papers].mean(axis=0)}


def by_gaussians(papers: Gaussians, datasets: Gaussians) -> Scorers:
    """Equations 14 and 15, beside the inner product of the means."""
    return by_vectors(papers.mu, datasets.mu) | {
        "KL": lambda query: -datasets.divergences(*papers.pool(query.papers, "mean"))
    }
