"""How likely a paper is to use each dataset that it names."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from citescout.documents.mining.candidates import Candidate
from citescout.documents.mining.catalogue import Fit
from citescout.documents.mining.features import Batch
from citescout.documents.mining.forest import Weights
from citescout.documents.mining.new_names import names_a_dataset, names_a_kind
from citescout.documents.mining.spans import is_plain_word
from graphdb.records import PROBABLE

# The forests predict a leaderboard entry, which only some of a paper's datasets get. A guess that has none
# is more often a wrong guess.
ODDS_OF_KNOWN, ODDS_OF_GUESSED, ODDS_OF_NEW = 2.8, 2.0, 3.5
# Of an unknown name that the text never plainly calls data. More of those are hardware or a language.
ODDS_OF_UNSAID = 1.6
# An unknown name must be a use three times in four to count, since a wrong one puts a dataset in the graph.
CAUTION = 3
# The most that it gets if no leaderboard would list it. Ranking tells a paper's main data by the chance.
ODDS_OF_LESSER = 1.2
# Set, not fitted. Outside machine learning a paper names its data once or twice, which the forests
# take for a passing mention, however plainly it is said.
STATED, DOUBTED = 0.6, 0.3
# The odds from which one known dataset shows that a paper is like those that the forests were fitted on.
FAMILIAR = 1.5


class Chance(NamedTuple):
    candidate: Candidate
    dataset: str
    chance: float


def chances(batch: Batch, weights: Weights) -> Iterator[Chance]:
    """A name that probably means a known dataset makes no new one."""
    taken = set()
    if batch.links:
        rows = batch.in_company(weights.glance)
        guessed = np.array([link.is_guess for link in batch.links])
        odds = np.empty(len(rows))
        odds[~guessed] = np.exp(weights.known.log_odds(rows[~guessed])) * ODDS_OF_KNOWN
        odds[guessed] = np.exp(weights.guessed.log_odds(rows[guessed])) * ODDS_OF_GUESSED
        familiar = {batch.links[row].candidate.paper for row in np.flatnonzero(odds > FAMILIAR)}
        for link, each in zip(batch.links, odds.tolist(), strict=True):
            is_open = link.candidate.paper not in familiar or _is_tabled(link.candidate)
            chance = _bounded(link.candidate, each, may_rise=is_open and not link.is_guess)
            if chance >= PROBABLE:
                taken.add(link.candidate)
            yield Chance(link.candidate, link.dataset, chance)
    rows = batch.beside_verdict_of(weights.new)
    listed, used = np.exp(rows[:, -1]), np.exp(weights.used.log_odds(rows)) / CAUTION
    odds = np.where(
        [candidate.is_new for candidate in batch.new],
        np.minimum(used, np.maximum(listed * ODDS_OF_NEW, ODDS_OF_LESSER)),
        listed * ODDS_OF_UNSAID,
    )
    for candidate, each in zip(batch.new, odds.tolist(), strict=True):
        if candidate not in taken and (candidate.is_new or each > 1):
            yield Chance(candidate, candidate.dataset, _bounded(candidate, each, may_rise=True))


def _bounded(candidate: Candidate, odds: float, *, may_rise: bool) -> float:
    chance = round(odds / (1 + odds), 3)
    if may_rise and chance < STATED and _is_stated(candidate):
        return STATED
    return DOUBTED if chance > DOUBTED and _is_doubted(candidate) and not _is_stated(candidate) else chance


def _is_doubted(candidate: Candidate) -> bool:
    """Named only in related work, only in a denial, or once and in passing.

    Or a word like "Web", or one like "Facebook" that nothing around it marks as data.
    """
    count, name = candidate.count, candidate.names[0].text
    if name.isalpha() and names_a_kind(name) and not count("stated"):
        return True
    is_marked = candidate.is_spoken_of or any(map(count, ("table", "listed", "cited", "after_using")))
    if is_plain_word(name) and not is_marked:
        return True
    is_aside = count("others_word") or (candidate.fit is None and not candidate.is_main)
    is_own = (
        count("we") or count("best_word") or (count("abstract") and count("tested_on") + count("use_word"))
    )
    in_passing = count("mentions") == 1 and is_aside and not is_own
    # Other fields compare their findings with earlier studies in the discussion.
    of_others = count("related") + count("conclusion") * (candidate.fit is None)
    return in_passing or count("mentions") in (of_others, count("denial_word"))


def _is_stated(candidate: Candidate) -> bool:
    """As in "we used data from the Rotterdam Study", or "we use the X dataset" of the paper's main data.

    A survey or the like in the section on data counts too, as does data that is described and has a table.
    """
    count = candidate.count
    if candidate.fit == Fit.PART:
        return False
    described = count("data") > 1 and count("called_directly") > 1 and count("size_word")
    if _is_tabled(candidate):
        return True
    among_sources = (
        count("called_source") and count("data") and not count("others_word") + count("after_like")
    )
    if not (count("stated") or described or among_sources):
        return False
    is_source = count("called_source") or count("taken_from")
    is_chosen = is_source or candidate.is_main or (described and count("table"))
    return bool(is_chosen) and names_a_dataset(candidate.names)


def _is_tabled(candidate: Candidate) -> bool:
    """Known, in a list of what the authors use, and in several cells of their tables of scores."""
    count = candidate.count
    if candidate.fit != Fit.NAME or count("cell") < 3:
        return False
    signs = all(map(count, ("we", "use_word", "listed", "cited", "experiments", "among_scores")))
    return signs and not any(map(count, ("called_method", "called_other", "acts", "after_a")))
