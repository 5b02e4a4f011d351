"""What a user asks, in the rows of a view."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from citescout.arrays.sparse import Rows
from citescout.models.view import GraphView
from citescout.text.encoder import SentenceEncoder, Vector, unit
from graphdb.numbering import among, distinct
from graphdb.records import PROBABLE
from graphdb.weighing import WeighedUses

MOST_ENCODED = 24  # titles


@dataclass(frozen=True, eq=False, repr=False)
class Query:
    """`papers` are distinct rows. `text` describes the work, and `titles` are references that the view lacks.

    `uses` holds today's uses, by position in `papers`. They override the view's, but not its weak mentions.
    `unfindable` papers do not match the wording: in training, they play the references that a graph lacks.
    `meaning` is a unit vector of the text, or else of the titles.
    """

    papers: Rows
    uses: WeighedUses | None = None
    text: str = ""
    titles: tuple[str, ...] = ()
    unfindable: tuple[int, ...] = ()
    meaning: Vector | None = None
    silent: tuple[int, ...] = ()  # papers that get no vote, being the very paper that is asked about

    @property
    def wording(self) -> str:
        """All that is known only as words."""
        return "\n".join([self.text, *self.titles]).strip()

    @property
    def spoken(self) -> float:
        """How much of the query is wording, from 0 to 1."""
        return 1 if self.text else len(self.titles) / max(len(self.titles) + len(self.papers), 1)

    @property
    def wants_meaning(self) -> bool:
        """A few titles beside many known papers are not worth an encoder's start."""
        return self.spoken >= 0.5

    def encoded(self, encoder: SentenceEncoder | None) -> "Query":
        if encoder is None or not self.wants_meaning:
            return self
        total = np.sum([encoder(text) for text in telling_texts(self.text, self.titles)], axis=0)
        return replace(self, meaning=unit(total))

    def own_uses(self, view: GraphView) -> tuple[Rows, Rows]:
        """For each use by a paper of the query: that paper's position, and the dataset."""
        return view.uses.gather(self.papers) if self.uses is None else (self.uses.papers, self.uses.datasets)

    def weighed_uses(self, view: GraphView) -> WeighedUses:
        """The uses and weak mentions of its papers, by their position."""
        stored, today = view.weighed_uses(self.papers), self.uses
        if today is None:
            return stored
        weak = stored.at(stored.chances < PROBABLE)
        return today.followed_by(weak.at(~among(weak.keys, np.sort(today.keys))))

    def with_references(self, view: GraphView) -> "Query":
        """The same query, with the papers that its papers cite."""
        cited = np.setdiff1d(distinct(view.cites.gather(self.papers)[1]), self.papers, assume_unique=True)
        theirs = view.weighed_uses(cited)
        uses = self.uses and self.uses.followed_by(theirs.at(theirs.chances >= PROBABLE), len(self.papers))
        return replace(self, papers=np.concatenate([self.papers, cited]), uses=uses)


def telling_texts(text: str, titles: Sequence[str]) -> Sequence[str]:
    """The description, or else an even sample of the titles."""
    return [text] if text else titles[:: 1 + len(titles) // MOST_ENCODED]
