"""What a bibliography lacks."""

from dataclasses import dataclass

import numpy as np

from citescout.scoring.reading.literature import Literature
from citescout.scoring.reading.prerequisites import sharing
from citescout.scoring.reading.ranking import Signals, ages, leaders, relative, votes
from citescout.scoring.sparse import Rows, Weights

WALKERS, WALK_STEPS, RESTART = 1000, 4, 0.3


@dataclass(frozen=True)
class Bibliography:
    """How every paper stands to the papers at `rows`. Each array has the shape (papers,)."""

    rows: Rows
    likeness: Weights  # of its words to their titles
    peers: Weights  # how much its references resemble them

    @classmethod
    def of(cls, literature: Literature, rows: Rows, other_titles: str = "") -> "Bibliography":
        likeness = literature.match(" ".join([*literature.titles.at(rows), other_titles]))
        return cls(rows, relative(likeness), relative(sharing(literature, rows)))


def gap_signals(literature: Literature, own: Bibliography) -> Signals:
    """Ages count from the bibliography's newest paper, so that an old one is not completed from today's."""
    age = np.abs(ages(literature, int(literature.years[own.rows].max())))
    peer_votes = votes(literature.cites, own.peers**2 * np.exp(-age / 2), 300)
    cited, walked = literature.cites.spread(own.rows, own.peers[own.rows] + 0.02), _walk(literature, own.rows)
    rankings = [peer_votes, cited, walked, own.likeness.copy(), own.peers.copy()]
    for ranking in rankings:
        ranking[own.rows] = 0
    rows = leaders(*rankings, count=150)
    return Signals(
        rows,
        {
            "peer_votes": np.sqrt(relative(peer_votes[rows])),
            "walk": np.log(relative(walked[rows]) + 0.01),
            "cited": np.sqrt(relative(cited[rows])),
            "cites_yours": np.sqrt(own.peers[rows]),
            "likeness": relative(own.likeness[rows]),
            "same_year": (age[rows] == 0).astype(float),
            # These two offset the head start that an abstract gives in likeness, and references in the walk.
            "text_length": np.log1p(literature.wording.lengths[rows]),
            "has_references": (literature.references[rows] > 0).astype(float),
        },
    )


def _walk(literature: Literature, start: Rows) -> Weights:
    """Personalised PageRank, cut short: only the heaviest papers pass their weight on."""
    degree = np.maximum(literature.references + literature.citations, 1)
    here, visited = np.bincount(start, minlength=len(literature)).astype(float), np.zeros(len(literature))
    for _ in range(WALK_STEPS):
        each = (1 - RESTART) * here / degree
        here = votes(literature.cites, each, WALKERS) + votes(literature.cited_by, each, WALKERS)
        visited += here
    return visited
