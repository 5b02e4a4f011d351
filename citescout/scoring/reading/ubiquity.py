"""Papers that everybody cites, such as an optimiser or a toolkit, and whether a subject needs them."""

import numpy as np

from citescout.scoring.reading.literature import Literature
from citescout.scoring.reading.ranking import relative
from citescout.scoring.sparse import Rows, Weights, best

# Everybody cites a paper when this share of the papers since it do, and at least this many.
WIDE_SHARE, WIDE_COUNT = 0.015, 10
# A subject needs it when its own papers cite it this many times as often as other papers of their years,
NEEDED_LIFT = 3.5
# or when the share of them that do is higher by this much,
NEEDED_LEAD = 0.25
# or when its words fit the subject this well, against the paper that fits best.
NEEDED_LIKENESS = 0.6
PEERS = 100


def need(literature: Literature, importance: Weights, peers: Weights, likeness: Weights) -> Weights:
    """A factor for each paper's importance: 1, unless everybody cites it and this subject no more than others.

    `peers` weighs the papers on the subject. `likeness` is how well each paper's own words fit the subject.
    """
    year = literature.years
    citing = literature.references > 0
    per_year = np.bincount(year[citing], minlength=year.max(initial=0) + 1)
    since = np.cumsum(per_year[::-1])[::-1]
    suspects = np.flatnonzero((importance > 0) & (literature.citations >= WIDE_COUNT))
    suspects = suspects[literature.citations[suspects] >= WIDE_SHARE * since[year[suspects]]]
    voters = best(peers * citing, PEERS)
    factor = np.ones(len(literature))
    if len(suspects):
        share, usual = _shares(literature, suspects, voters, peers[voters], per_year)
        specific = (share - usual) / np.clip((NEEDED_LIFT - 1) * usual, 1e-9, NEEDED_LEAD)
        named = (relative(likeness)[suspects] / NEEDED_LIKENESS) ** 2
        factor[suspects] = np.clip(np.maximum(specific, named), 0, 1) ** 2
    return factor


def _shares(
    literature: Literature, suspects: Rows, voters: Rows, weights: Weights, per_year: Rows
) -> tuple[Weights, Weights]:
    """The share of the voters that cites each suspect, and that of all papers from the voters' years."""
    year = literature.years
    could = (year[voters] >= year[suspects, None]) @ weights + 1e-9
    observed = literature.cites.spread(voters, weights)[suspects]
    typical = np.bincount(year[voters], weights, len(per_year)) / np.maximum(per_year, 1)
    owners, citers = literature.cited_by.gather(suspects)
    expected = np.bincount(owners, typical[year[citers]], len(suspects))
    return observed / could, expected / could
