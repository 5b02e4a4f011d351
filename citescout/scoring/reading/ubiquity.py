"""Papers that everybody cites, such as an optimiser or a toolkit, and whether a subject needs them."""

import re

import numpy as np

from citescout.scoring.reading.literature import Literature, coined_name
from citescout.scoring.reading.ranking import relative
from citescout.scoring.reading.wording import stems
from citescout.scoring.sparse import Rows, Weights, best
from citescout.scoring.text import words
from graphdb.snapshot import UNDATED

# Everybody cites a paper when this share of the papers since it do, and at least this many.
WIDE_SHARE, WIDE_COUNT = 0.015, 10
# A subject needs it when its own papers have this many times the odds of citing it that other papers have.
# The bar is lower if its title has one of the subject's rarer words, and higher if it is that of a tool.
NEEDED_ODDS, IF_ALIKE, IF_TOOL = 3.5, 2.5, 10.0
# It is also needed when its words fit the subject this well, against the paper that fits best.
NEEDED_LIKENESS = 0.7
# Below this factor a paper is left out even when there is room.
LEAST_NEED = 0.05
# A forebear of this importance keeps this factor, unless it is a tool or this share of all papers cite it.
FOREBEAR, UNIVERSAL = 0.12, 0.45
PEERS, BORROWED = 100, 3
_TOOL = re.compile(
    r"stochastic (?:optimi|gradient)|optimi[sz]er|tool(?:kit|box)|library|software|package"
    r"|python|torch|tensorflow|batch normali|dropout",
    re.IGNORECASE,
)


def need(
    literature: Literature,
    importance: Weights,
    peers: Weights,
    likeness: Weights,
    subject: str = "",
    *,
    ancestry: bool = False,
) -> Weights:
    """A factor for each paper: 1, unless everybody cites it and this subject little more than others.

    `peers` weighs the papers on the subject, and `likeness` is how well each paper's own words fit it. A
    paper whose name is in the text `subject` is needed. With `ancestry`, the candidates are the subject's
    forebears, which its papers may have stopped citing.
    """
    year = literature.years
    per_year = np.bincount(year[literature.references > 0], minlength=year.max(initial=0) + 1)
    since = np.cumsum(per_year[::-1])[::-1]
    suspects = np.flatnonzero((importance > 0) & (literature.citations >= WIDE_COUNT))
    suspects = suspects[literature.citations[suspects] >= WIDE_SHARE * since[year[suspects]]]
    titles, mentioned, telling = (
        literature.titles.at(suspects),
        set(words(subject)),
        _rarer(literature, subject),
    )

    share, usual = _shares(literature, suspects, relative(peers * (literature.references > 0)))
    odds = share * (1.02 - usual) / (usual * (1.02 - share) + 1e-9)
    needed = np.array([_needed_odds(title, telling) for title in titles])
    worded = (relative(likeness)[suspects] / NEEDED_LIKENESS) ** 2
    named = np.array([coined_name(title) in mentioned for title in titles])
    factor = np.ones(len(literature))
    factor[suspects] = np.max([(odds - 1) / (needed - 1), worded, named], axis=0).clip(0, 1) ** 2
    if ancestry:
        forebears = suspects[(needed < IF_TOOL) & (usual < UNIVERSAL) & (importance[suspects] >= FOREBEAR)]
        factor[forebears] = np.maximum(factor[forebears], FOREBEAR)
    return factor * (factor >= LEAST_NEED)


def _needed_odds(title: str, telling: set[str]) -> float:
    if not telling.isdisjoint(stems(title)):
        return IF_ALIKE
    return IF_TOOL if _TOOL.search(title) else NEEDED_ODDS


def _rarer(literature: Literature, text: str) -> set[str]:
    found = sorted(set(stems(text)))
    rarity = literature.wording.find(found, literature.visible).rarity
    return {found[place] for place in best(rarity, (len(found) + 1) // 2)}


def _shares(literature: Literature, suspects: Rows, peers: Weights) -> tuple[Weights, Weights]:
    """The share of the peers that cites each suspect, and that of the other papers from the peers' years."""
    year, voters = literature.years, best(peers, PEERS)
    others = (literature.references > 0) * (1.05 - np.sqrt(peers))
    others_in = np.bincount(year, others, minlength=1).astype(float)
    peers_in = np.bincount(year[voters], peers[voters], len(others_in)).astype(float)
    owners, citers = literature.cited_by.gather(suspects)
    # A paper could be cited from its year on, or from its first citation if its year is wrong.
    first = year[suspects]
    np.minimum.at(first, owners, np.where(year[citers] == UNDATED, first[owners], year[citers]))

    def since(per_year: Weights) -> Weights:
        return np.cumsum(per_year[::-1])[::-1][first] + 1e-9

    # A year with few other papers borrows the rate of all years.
    overall = np.bincount(owners, others[citers], len(suspects)) / since(others_in)
    stands_for = peers_in / (others_in + BORROWED)
    seen = np.bincount(owners, stands_for[year[citers]] * others[citers], len(suspects))
    expected = seen + overall * BORROWED * since(stands_for)
    observed = literature.cites.spread(voters, peers[voters])[suspects]
    could = np.max([since(peers_in), observed, expected], axis=0)
    return observed / could, expected / could
