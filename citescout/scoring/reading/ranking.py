"""What the four kinds of reading path share: votes along citations, and signals weighed into a ranking."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from citescout.scoring.reading.literature import Literature
from citescout.scoring.sparse import Adjacency, Rows, Weights, best
from graphdb.snapshot import UNDATED

# The age, in years, at which an undated paper counts.
UNDATED_AGE = 5


@dataclass(frozen=True)
class Signals:
    """What is known of the candidates at `rows`: one array of their length for each named signal."""

    rows: Rows
    values: Mapping[str, Weights]

    def weighed(self, weights: Mapping[str, float], papers: int) -> Weights:
        """exp(Σ weight × signal), as a share of the best; zero for other papers. Shape (papers,)."""
        logits = np.sum([weight * self.values[name] for name, weight in weights.items()], axis=0)
        importance = np.zeros(papers)
        importance[self.rows] = np.exp(logits - logits.max(initial=-np.inf))
        return importance


def relative(scores: Weights) -> Weights:
    """Each score as a share of the best."""
    return scores / (scores.max(initial=0) or 1.0)


def votes(links: Adjacency, weights: Weights, voters: int) -> Weights:
    """The heaviest `voters` papers give their weight to each paper they lead to."""
    rows = best(weights, voters)
    return links.spread(rows, weights[rows])


def leaders(*rankings: Weights, count: int) -> Rows:
    """The papers among the `count` best of any of the rankings."""
    return np.unique(np.concatenate([best(ranking, count) for ranking in rankings]))


def ages(literature: Literature, year: int) -> Weights:
    """How many years before `year` each paper appeared; negative for a later one."""
    return np.where(literature.years == UNDATED, UNDATED_AGE, year - literature.years).astype(np.float64)


def built_upon(literature: Literature, importance: Weights, voters: int = 30) -> Weights:
    """Of the most important papers whose references are known, the weighted share that cites each paper."""
    weights = importance * (literature.references > 0)
    # As if one more had been asked, so that a lone paper's references are not all foundations.
    return votes(literature.cites, weights, voters) / float(weights[best(weights, voters)].sum() + 1)


def standing(literature: Literature, importance: Weights) -> Weights:
    """Near 1 for an established paper, and lower for one cited far less than the subject's leaders."""
    cited = literature.citations + 1
    leading = cited[best(importance, 20)]
    return np.sqrt(cited / (cited + (np.median(leading) if len(leading) else 0)))
