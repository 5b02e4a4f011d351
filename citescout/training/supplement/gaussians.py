"""The default HVGAE's encoder in numpy, for a few nodes. trainer/hvgae/default.py fits it in torch."""

from collections.abc import Mapping
from functools import partial

import numpy as np

from citescout.arrays.sparse import Rows
from citescout.models.gaussians import Gaussians
from citescout.models.usage import Usage
from citescout.models.view import GraphView
from citescout.training.supplement.rows import linear, matrix, summed
from graphdb.ledger.keys import key
from trainer.links import Links, as_links, scale_rows
from trainer.text_features import Matrix, unit

HEAD_SCALE = 0.1
SAMPLED = 5000  # papers, whose mean topic stands for that of all


class Placing:
    """`uses` has the weight of every use, and `weights` are the network's."""

    def __init__(self, view: GraphView, usage: Usage, uses: Links, weights: Mapping[str, Matrix]) -> None:
        self.view, self.usage, self.uses, self.weights = view, usage, uses, weights
        self.layer = partial(linear, weights)
        self.width = weights["dataset_vectors"].shape[1]
        self.is_user = (np.diff(uses.indptr) > 0).astype(np.float32)
        self.recency = np.exp(-0.4 * np.asarray(usage.ages)) * self.is_user
        sample = np.arange(0, len(view.papers), 1 + len(view.papers) // SAMPLED)
        self.usual = usage.topics[sample][:, : self.width].mean(axis=0, dtype=np.float32)

    def guessed_vectors(self, datasets: Rows, papers: Gaussians) -> Matrix:
        """Half a dataset's users and what they cite, as far as `papers` has them, and half its own."""
        users = matrix(self.view.used_by, datasets)
        cited = matrix(self.view.cites, users.indices)
        owners = as_links(np.stack([users.tocoo().row, np.arange(users.nnz)]), len(datasets), users.nnz)
        around = (users + owners @ _averaging(cited))[:, : len(papers.mu)]
        own = [
            np.random.default_rng(key(id)).standard_normal(self.width)
            for id in self.view.datasets.at(datasets)
        ]
        length = np.linalg.norm(self.weights["dataset_vectors"], axis=1).mean()
        vectors: Matrix = length * unit(unit(summed(around, papers.mu.__getitem__)) + unit(np.array(own)))
        return vectors

    def datasets(self, rows: Rows, vectors: Matrix) -> Gaussians:
        users = self.uses[:, rows].T.tocsr()
        features = summed(scale_rows(users, 1 / np.maximum(users.sum(axis=1), 1)), self._features)
        hidden = np.maximum(self.layer("dataset_encoder.0", features), 0)
        mu, log_sigma2 = np.split(HEAD_SCALE * self.layer("dataset_head", hidden), 2, axis=1)
        subjects = summed(users, lambda papers: self.recency[papers, None] * self._subjects(papers))
        return Gaussians(vectors + unit(subjects) + HEAD_SCALE * mu, np.exp(log_sigma2.clip(-3, 3)))

    def papers(self, rows: Rows, datasets: Gaussians) -> Gaussians:
        messages, counts = self._messages(rows)
        hidden = self._convolved(0, rows) + self.layer("use_counts", counts)
        mu, spread, gates = np.split(self.layer("paper_head", hidden), [self.width, 2 * self.width], axis=1)
        gates = self.weights["message_scales"] * 2 / (1 + np.exp(-HEAD_SCALE * gates))
        mu = HEAD_SCALE * mu + gates[:, -1:] * self._topics(rows)
        for kind, links in enumerate(messages):
            mu += gates[:, kind, None] * summed(links, datasets.mu.__getitem__)
        vagueness = self.weights["hub_vagueness"] * (self._features(rows)[:, -2:-1] - 0.5)
        log_sigma2 = spread.mean(axis=1, keepdims=True) + vagueness + HEAD_SCALE * spread
        return Gaussians(mu, np.exp(log_sigma2.clip(-6, 6)))

    def _messages(self, rows: Rows) -> tuple[list[Links], Matrix]:
        uses = scale_rows(self.uses, np.maximum(self.uses.sum(axis=1), 1) ** -0.5)
        own, references, citers = uses[rows], matrix(self.view.cites, rows), matrix(self.view.cited_by, rows)
        cited = scale_rows(references @ uses, 1 / np.maximum(references @ self.is_user, 1))
        heard = citers @ self.recency
        citing = scale_rows(citers @ scale_rows(uses, self.recency), 1 / (1 + heard))
        total, agreement = own.sum(axis=1), np.sqrt(citing.power(2).sum(axis=1))
        counts = [np.log1p(total), total > 0, np.log1p(heard) / 2, 3 * agreement]
        return [own, cited, citing], np.stack(counts, axis=1, dtype=np.float32)

    def _convolved(self, depth: int, rows: Rows) -> Matrix:
        """GraphSAGE, the nearest layer first."""
        name = f"paper_encoder.layers.{depth}"
        if f"{name}.lin_l.weight" not in self.weights:
            return self._features(rows)
        below = partial(self._convolved, depth + 1)
        around = summed(_averaging(matrix(self.view.cites, rows)), below)
        return (self.layer(f"{name}.lin_l", around) + self.layer(f"{name}.lin_r", below(rows))).clip(min=0)

    def _features(self, rows: Rows) -> Matrix:
        counts = np.log1p(self.view.cited_by.degrees(rows)) / 2, self.usage.ages[rows] / 3
        return np.hstack([8 * self.usage.topics[rows], np.stack(counts, axis=1)], dtype=np.float32)

    def _topics(self, rows: Rows) -> Matrix:
        return unit(self.usage.topics[rows][:, : self.width] - self.usual)

    def _subjects(self, rows: Rows) -> Matrix:
        def weighed(papers: Rows) -> Matrix:
            return self.usage.rarity[papers][:, None] ** 2 * self._topics(papers)

        return unit(summed(matrix(self.view.cites, rows), weighed) + 2 * weighed(rows))


def _averaging(links: Links) -> Links:
    return scale_rows(links, 1 / np.maximum(np.diff(links.indptr), 1))
