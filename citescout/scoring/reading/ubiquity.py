"""Papers that everybody cites, such as an optimiser or a toolkit, and whether a subject needs them."""

import numpy as np

from citescout.scoring.reading.literature import Literature, coined_name
from citescout.scoring.reading.ranking import relative
from citescout.scoring.reading.wording import stems
from citescout.scoring.sparse import Rows, Weights, best
from citescout.scoring.text import words

# Everybody cites a paper when this share of the papers since it do, and at least this many.
WIDE_SHARE, WIDE_COUNT = 0.015, 10
# A subject needs it when its own papers have this many times the odds of citing it that others have,
NEEDED_ODDS = 8.0
# or this many if its title has one of the subject's rarer words,
NEEDED_ODDS_IF_ALIKE = 2.5
# or when its words fit the subject this well, against the paper that fits best.
NEEDED_LIKENESS = 0.7
# Below this factor a paper is left out even when there is room.
LEAST_NEED = 0.03
PEERS = 100


def need(
    literature: Literature, importance: Weights, peers: Weights, likeness: Weights, subject: str
) -> Weights:
    """A factor for each paper: 1, unless everybody cites it and this subject little more than others.

    `peers` weighs the papers on the subject, and `likeness` is how well each paper's own words fit it. A paper
    whose name is in the text `subject` is needed.
    """
    year = literature.years
    citing = literature.references > 0
    per_year = np.bincount(year[citing], minlength=year.max(initial=0) + 1)
    since = np.cumsum(per_year[::-1])[::-1]
    suspects = np.flatnonzero((importance > 0) & (literature.citations >= WIDE_COUNT))
    suspects = suspects[literature.citations[suspects] >= WIDE_SHARE * since[year[suspects]]]
    voters = best(peers * citing, PEERS)
    share, usual = _shares(literature, suspects, voters, relative(peers[voters]), per_year)
    odds = share * (1.02 - usual) / (usual * (1.02 - share) + 1e-9)
    worded = (relative(likeness)[suspects] / NEEDED_LIKENESS) ** 2
    titles, mentioned, telling = (
        literature.titles.at(suspects),
        set(words(subject)),
        _rarer(literature, subject),
    )
    named = [coined_name(title) in mentioned for title in titles]
    needed = np.array(
        [NEEDED_ODDS if telling.isdisjoint(stems(title)) else NEEDED_ODDS_IF_ALIKE for title in titles]
    )
    factor = np.ones(len(literature))
    factor[suspects] = np.max([(odds - 1) / (needed - 1), worded, named], axis=0).clip(0, 1) ** 2
    return factor * (factor >= LEAST_NEED)


def _rarer(literature: Literature, text: str) -> set[str]:
    found = sorted(set(stems(text)))
    rarity = literature.wording.find(found, literature.visible).rarity
    return {found[place] for place in best(rarity, (len(found) + 1) // 2)}


def _shares(
    literature: Literature, suspects: Rows, voters: Rows, weights: Weights, per_year: Rows
) -> tuple[Weights, Weights]:
    """The share of the voters that cites each suspect, and that of all papers from the voters' years."""
    year = literature.years
    observed = literature.cites.spread(voters, weights)[suspects]
    typical = np.bincount(year[voters], weights, len(per_year)) / np.maximum(per_year, 1)
    owners, citers = literature.cited_by.gather(suspects)
    expected = np.bincount(owners, typical[year[citers]], len(suspects))
    could = np.max([(year[voters] >= year[suspects, None]) @ weights, observed, expected], axis=0) + 1e-9
    return observed / could, expected / could
