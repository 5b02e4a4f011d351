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


def gap_signals(literature: Literature, own: Bibliography, chances: Weights | None) -> Signals:
    age = ages(literature, int(literature.years[own.rows].max()))
    peer_votes = votes(literature.cites, own.peers**2 * np.exp(-np.abs(age) / 2), 300)
    match_votes = votes(literature.cites, own.likeness**4 * (literature.references > 0), 200)
    cited, walked = literature.cites.spread(own.rows), _walk(literature, own.rows)
    rankings = [peer_votes, match_votes, cited, walked, own.likeness.copy(), own.peers.copy()]
    for ranking in rankings:
        ranking[own.rows] = 0
    rows = leaders(*rankings, count=150)
    return Signals(
        rows,
        {
            "peer_votes": np.sqrt(relative(peer_votes[rows])),
            "match_votes": np.sqrt(relative(match_votes[rows])),
            "walk": np.log(relative(walked[rows]) + 0.01),
            "cited": np.sqrt(relative(cited[rows])),
            "cites_yours": np.sqrt(own.peers[rows]),
            "likeness": relative(own.likeness[rows]),
            "text_length": np.log1p(literature.wording.lengths[rows]),
            "references": np.log1p(literature.references[rows]),
            "age": np.log1p(np.abs(age[rows])),
            "predicted": np.zeros(len(rows)) if chances is None else np.log(relative(chances[rows]) + 1e-3),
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
