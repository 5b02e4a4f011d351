"""Place the datasets that no paper uses among the papers."""

from dataclasses import replace

import numpy as np
import torch
from sklearn.preprocessing import normalize

from citescout.arrays.sparse import best
from citescout.models.datasets import Recommender
from citescout.models.usage import Tie, Unused, Usage
from citescout.text.phrases import PAIR_WEIGHT, Phrases
from graphdb.snapshot import Snapshot
from trainer.hvgae.inputs import product
from trainer.links import as_links

ALIKE_USERS = 8
COMMON = 5000  # users; a word that more of them have is slow to look up, and says little
NAMING_WEIGHT = 0.5


def with_unused(model: Recommender, snapshot: Snapshot) -> Recommender:
    return replace(model, usage=replace(model.usage, unused=unused_of(snapshot, model.usage)))


def unused_of(snapshot: Snapshot, usage: Usage) -> Unused:
    """A dataset's topic is that of the users worded like it, and of the papers that introduce or name it.

    A description is too short, and too unlike an abstract, for its own topic to serve as well.
    """
    papers, datasets = len(snapshot.paper_ids), len(snapshot.dataset_ids)
    rows = np.setdiff1d(np.arange(datasets), snapshot.uses[1])
    alike, index = np.zeros((len(rows), usage.topics.shape[1]), np.float32), usage.user_text
    if not len(rows):
        return Unused(rows, alike)
    for place, row in enumerate(rows.tolist()):
        stems, pairs = Phrases.of(" ".join([*snapshot.dataset_names[row], snapshot.descriptions[row]]))
        matches = index.stems.scores(stems, COMMON) + PAIR_WEIGHT * index.pairs.scores(pairs, COMMON)
        users = best(matches, ALIKE_USERS)
        alike[place] = matches[users] ** 3 @ usage.user_topics[users]

    owners, tied, ties = usage.ties.gather(np.arange(papers))
    naming = as_links(np.stack([owners, tied]), papers, datasets, ties[:, Tie.NAMED_IN_ABSTRACT])
    naming += as_links(snapshot.mentions.edges, papers, datasets, snapshot.mentions.chances)
    topics = normalize(alike)
    for weight, links in ((1, as_links(snapshot.introductions, papers, datasets)), (NAMING_WEIGHT, naming)):
        links = links.T.tocsr()[rows]
        links.eliminate_zeros()
        topics += weight * normalize(product(links, torch.from_numpy(usage.topics)).numpy())
    return Unused(rows, normalize(topics))
