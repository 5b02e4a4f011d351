"""The simple methods that reading paths must beat. Each scores every paper of a literature."""

from functools import cached_property

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

from citescout.arrays.sparse import Adjacency, Rows, Weights, best, relative
from citescout.evaluation.reading_lists import ReadingList
from citescout.models.literature import Literature

# On held-out references this restart did better than the usual 0.15.
RESTART, WALK_STEPS = 0.5, 8
# The best of a grid, on the development lists of benchmarks/meaning.
VOTERS, VOTES = 100, 2


class Baselines:
    def __init__(self, literature: Literature) -> None:
        self.literature = literature

    def scores(self, entry: ReadingList, random: np.random.Generator) -> dict[str, Weights]:
        literature, own = self.literature, self.literature.rows(entry.papers)
        if entry.kind == "topic":
            bm25 = self.bm25(entry.topic)
            return {
                "BM25": bm25,
                "cited by BM25's top 200": literature.cites.spread(best(bm25, 200)),
                "BM25 × log citations": bm25 * np.log1p(literature.citations),
                "BM25 + citation votes": self.with_votes(relative(bm25)),
            }
        if entry.kind == "bibliography":
            return {
                "co-citation": self.co_citation(own),
                "personalised PageRank": self.page_rank(own),
                "BM25": self.bm25(" ".join(literature.titles.at(own))),
            }
        tf_idf = self._tf_idf @ self._tf_idf[own].toarray()[0]
        together = self.co_citation(literature.cites[own[0]])
        return {
            "random": random.random(len(literature)),
            "citations": literature.citations.astype(float),
            "co-citation": together,
            "TF-IDF": tf_idf,
            "TF-IDF × log co-citation × PageRank": tf_idf * np.log1p(together) * self.page_rank(own),
        }

    def bm25(self, text: str) -> Weights:
        return self.literature.match(text)[np.arange(len(self.literature))]

    def with_votes(self, matches: Weights) -> Weights:
        """The best matches that have references vote for those."""
        voters = best(matches * (self.literature.references > 0), VOTERS)
        return matches + VOTES * relative(self.literature.cites.spread(voters, matches[voters] ** 2))

    def co_citation(self, rows: Rows) -> Weights:
        """How often each paper is cited along with another of those at `rows`."""
        overlap = self.literature.cited_by.spread(rows)
        citers = np.flatnonzero(overlap)
        together = self.literature.cites.spread(citers, overlap[citers])
        together[rows] -= self.literature.citations[rows]
        return together

    def page_rank(self, rows: Rows) -> Weights:
        """Along citations either way, restarting at `rows`."""
        start = np.bincount(rows, minlength=len(self.literature)).astype(np.float32)
        here = start
        for _ in range(WALK_STEPS):
            here = RESTART * start + (1 - RESTART) * (self._walk @ here)
        return here

    @cached_property
    def _walk(self) -> sparse.csr_array:
        cites = _matrix(self.literature.cites, np.ones(len(self.literature.cites.indices)))
        return sparse.csr_array(normalize(cites + cites.T, norm="l1", axis=0))

    @cached_property
    def _tf_idf(self) -> sparse.csr_array:
        (segment,), visible = self.literature.wording.segments, self.literature.visible
        counts = _matrix(segment.postings, (1 + np.log(segment.counts, dtype=np.float32)))
        frequency = counts.sign() @ visible
        rarity = 1 + np.log((1 + visible.sum()) / (1 + frequency))
        return sparse.csr_array(normalize((sparse.diags_array(rarity) @ counts).T.tocsr()))


def _matrix(links: Adjacency, values: Weights) -> sparse.csr_array:
    return sparse.csr_array(
        (values.astype(np.float32), links.indices, links.indptr), (len(links), links.width)
    )
