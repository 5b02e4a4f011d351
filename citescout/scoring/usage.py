"""What training works out once about the use of datasets, so that a query only has to look it up."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from citescout.scoring.mentions import Mentions
from citescout.scoring.sparse import Adjacency, Rows
from citescout.scoring.text import TextIndex, words

Floats = NDArray[np.float32]
TIES = "citing recent sole typical cited cocited introduces title abstract citing_mentions".split()


@dataclass(frozen=True)
class Table:
    """A sparse matrix. `values` has a row, or one number, for each of the edges of `links`."""

    links: Adjacency
    values: Floats

    def gather(self, rows: Rows) -> tuple[Rows, Rows, Floats]:
        """For each entry of `rows`: its row's position in `rows`, its column and its value."""
        owners, positions = self.links.positions(rows)
        return owners, self.links.indices[positions], self.values[positions]


@dataclass(frozen=True)
class Usage:
    """A user is a paper that uses a dataset. Users are numbered by their position in `users`."""

    # By paper.
    ages: Floats
    rarity: Floats
    topics: Floats  # unit vectors of its text
    citing_users: Adjacency  # the users that cite it, and itself if it is one
    ties: Table  # to datasets, with a value for each of `TIES`
    # By user.
    users: Rows
    user_uses: Adjacency
    user_norms: Floats  # the squared length of its references and itself, weighted by rarity
    user_topics: Floats
    user_text: TextIndex
    # By dataset.
    facts: Floats
    companions: Table  # the share of its users that use another dataset too
    dataset_topics: Floats
    dataset_text: TextIndex  # its names and description
    dataset_profiles: TextIndex  # those, and the text of its users
    mentions: Mentions
    name_precision: Floats  # the share of the users that name it that use it


def with_pairs(text: str) -> str:
    """The words of `text` and each two in a row, which tell instance from semantic segmentation."""
    single = words(text)
    return " ".join([*single, *map("".join, pairwise(single))])
