"""Random walks, read as sentences by gensim's skip-gram. The defaults are those of section IV-C."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, islice
from typing import ClassVar

import numpy as np
from gensim.models import Word2Vec

from benchmarks.paper.problem import Problem, Scorers, by_vectors
from trainer.links import Links, Rows
from trainer.text_features import Matrix

ENDED = -1
# The kinds of node that a walk visits in turn, over and over: the paper's PP, PD, PPD and DP.
PAPER_PATHS, DATASET_PATH = ("P", "PD", "PPD"), "DP"


def step(graph: Links, nodes: Rows, random: np.random.Generator) -> Rows:
    """A neighbour of each node, or `ENDED` if it has none."""
    degrees = np.diff(graph.indptr)[nodes] * (nodes != ENDED)
    going = degrees > 0
    following = np.full(len(nodes), ENDED)
    following[going] = graph.indices[graph.indptr[nodes[going]] + random.integers(degrees[going])]
    return following


@dataclass(frozen=True)
class DeepWalk:
    """Perozzi et al., 2014: uniform walks and a hierarchical softmax. `walks` start at each node."""

    dimensions: int = 128
    walks: int = 10
    length: int = 80
    window: int = 5
    learning_rate: float = 0.025
    negatives: ClassVar[int] = 0

    def fit(self, problem: Problem, seed: int) -> Scorers:
        return by_vectors(*np.split(self.embed(problem, seed), [problem.papers]))

    def embed(self, problem: Problem, seed: int) -> Matrix:
        return problem.cache.get(f"{self} {seed}", lambda: self._skip_gram(problem, seed))

    def _skip_gram(self, problem: Problem, seed: int) -> Matrix:
        random = np.random.default_rng(seed)
        walks = random.permutation(np.concatenate(list(self.rounds(problem, random))))
        names = np.arange(problem.graph.shape[0]).astype(str).astype(object)
        model = Word2Vec(
            [names[walk[walk != ENDED]].tolist() for walk in walks],
            vector_size=self.dimensions,
            window=self.window,
            alpha=self.learning_rate,
            min_alpha=self.learning_rate / 250,
            sg=1,
            hs=not self.negatives,
            negative=self.negatives,
            min_count=1,
            epochs=1,
            workers=1,
            seed=seed,
        )
        return np.asarray(model.wv[names.tolist()])

    def rounds(self, problem: Problem, random: np.random.Generator) -> Iterator[Rows]:
        """Blocks of walks, of shape (walks, length)."""
        for _ in range(self.walks):
            path: list[Rows] = [np.arange(problem.graph.shape[0])]
            while len(path) < self.length:
                path.append(self.continued(problem.graph, path, random))
            yield np.stack(path, axis=1)

    def continued(self, graph: Links, path: list[Rows], random: np.random.Generator) -> Rows:
        return step(graph, path[-1], random)


@dataclass(frozen=True)
class Node2vec(DeepWalk):
    """Grover and Leskovec, 2016: a step back weighs 1/p, one that stays as near 1, and one away 1/q."""

    p: float = 2
    q: float = 1
    negatives: ClassVar[int] = 5

    def continued(self, graph: Links, path: list[Rows], random: np.random.Generator) -> Rows:
        """By rejection: a uniform step stands with a chance in proportion to its weight."""
        following = step(graph, path[-1], random)
        waiting = np.flatnonzero((following != ENDED) & (len(path) > 1))
        while len(waiting):
            before, after = path[-2][waiting], following[waiting]
            weights = np.select([after == before, graph[before, after] > 0], [1 / self.p, 1], 1 / self.q)
            waiting = waiting[random.random(len(waiting)) * max(1, 1 / self.p, 1 / self.q) > weights]
            following[waiting] = step(graph, path[-1][waiting], random)
        return following


@dataclass(frozen=True)
class Metapath2vec(DeepWalk):
    """Dong et al., 2017: each step goes to the next kind of node. A paper's walks take its paths in turn."""

    negatives: ClassVar[int] = 5

    def rounds(self, problem: Problem, random: np.random.Generator) -> Iterator[Rows]:
        is_paper = np.arange(problem.graph.shape[0]) < problem.papers
        members = {"P": is_paper, "D": ~is_paper}
        towards = {kind: problem.graph.multiply(mask).tocsr() for kind, mask in members.items()}
        for links in towards.values():
            links.eliminate_zeros()
        for kinds in [*islice(cycle(PAPER_PATHS), self.walks), *[DATASET_PATH] * self.walks]:
            path: list[Rows] = [np.flatnonzero(members[kinds[0]])]
            for kind in islice(cycle(kinds), 1, self.length):
                path.append(step(towards[kind], path[-1], random))
            yield np.stack(path, axis=1)
