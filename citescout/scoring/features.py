"""The ranker's inputs: the evidence for a query's candidates, as numbers near 1 in size.

Stored rankers read these columns by position, so changing them changes the stored format.
"""

from dataclasses import dataclass

import numpy as np

from citescout.scoring.candidates import Candidates
from citescout.scoring.neighbourhood import Sources, Voters
from citescout.scoring.query import Query
from citescout.scoring.sparse import Rows, Weights, best
from citescout.scoring.usage import Floats, Tie, Usage
from citescout.scoring.view import GraphView
from citescout.scoring.votes import over_best

WEAKEST_TIE = 0.04
LEADERS = 8


@dataclass(frozen=True)
class Ballots:
    """Each row of `values` describes one paper's tie to the candidate at that position of `candidates`."""

    values: Floats
    candidates: Rows


@dataclass(frozen=True)
class Features:
    """`values` has a row for each candidate. `ballots` holds the sources' and then the voters'."""

    values: Floats
    ballots: tuple[Ballots, Ballots]


def features_of(
    view: GraphView, usage: Usage, query: Query, sources: Sources, voters: Voters, candidates: Candidates
) -> Features:
    rows = candidates.rows
    places = np.full(len(view.datasets), len(rows))  # one past the end, for the other datasets
    places[rows] = np.arange(len(rows))
    own, voted = (
        _grid(sources.uses, len(sources.papers), places),
        _grid(voters.uses, len(voters.users), places),
    )
    own, voted = own[:, : len(rows)], voted[:, : len(rows)]

    leaders = best(candidates.blend, LEADERS)
    owners, companions, shares = usage.companions.gather(leaders)
    following = over_best(candidates.blend[leaders])[owners] ** 2 * shares
    evidence = np.vstack(
        [
            candidates.blend[rows],
            candidates.votes[:, rows],
            sources.weights @ own,
            _regression_weights(usage, voters) @ voted,
            np.bincount(places[companions], following, len(rows) + 1)[:-1],
            np.maximum(usage.dataset_topics[rows] @ voters.query_subject, 0) ** 2,
        ]
    ).clip(min=0)
    asked = [np.log1p(len(query.papers)) / 2, bool(query.text), bool(query.titles)]
    confidence = [
        np.log1p(sources.matches.max()) / 2 * bool(query.text),
        np.log1p(own.any(axis=0).sum()),
        voters.sharing.max(initial=0),
        voters.topic.max(initial=0),
        candidates.chances.max(),
    ]
    values = _columns(
        _log(evidence).T,
        over_best(evidence).T,
        np.log(np.maximum(candidates.chances[rows], 1e-7)) / 5,
        usage.facts[rows],
        np.tile(asked + confidence, (len(rows), 1)),
    )
    datasets = _columns(
        usage.facts[rows, 0] / 2, np.log1p(sources.weights @ own), np.tile(asked, (len(rows), 1))
    )
    leading = over_best(candidates.blend[rows]) ** 2
    ballots = (
        _source_ballots(view, usage, len(query.papers), sources, voters, own, places, leading, datasets),
        _voter_ballots(view, usage, sources, voters, voted, datasets),
    )
    return Features(values, ballots)


def _source_ballots(
    view: GraphView,
    usage: Usage,
    given: int,
    sources: Sources,
    voters: Voters,
    own: Floats,
    places: Rows,
    leading: Weights,
    datasets: Floats,
) -> Ballots:
    papers = sources.papers
    owners, tied, strengths = usage.ties.gather(papers)
    ties = np.zeros((len(papers), len(leading) + 1, len(Tie)), np.float32)
    ties[owners, places[tied]] = strengths
    ties = ties[:, :-1]
    likeness = np.maximum(usage.topics[papers].astype(np.float32) @ voters.query_subject, 0)
    sharing, cited_within = _citations_within(view, usage, sources)
    described = _columns(
        sources.weights,
        np.arange(len(papers)) < given,
        np.log1p(view.cited_by.degrees(papers)) / 2,
        np.log1p(usage.citing_users.degrees(papers)) / 2,
        np.log1p(cited_within),
        np.log1p(np.bincount(sources.uses[0], minlength=len(papers))),
        usage.ages[papers] / 3,
        likeness,
        over_best(likeness),
        3 * sharing,
        over_best(sharing),
        _log(voters.kinship),
        own @ leading / np.maximum(own.sum(axis=1), 1),
        _log(ties[:, :, Tie.CITING] @ leading),
    )
    direct = own + ties[:, :, Tie.CITING] + ties[:, :, Tie.NAMED_IN_ABSTRACT :].sum(axis=2)
    paper, candidate = np.nonzero(direct + ties[:, :, Tie.COCITED] / 3 > WEAKEST_TIE)
    pairs = _columns(
        own[paper, candidate], _log(ties[paper, candidate]), described[paper], datasets[candidate]
    )
    return Ballots(pairs, candidate)


def _citations_within(view: GraphView, usage: Usage, sources: Sources) -> tuple[Weights, Weights]:
    """For each source: the cosine of its references and itself with the query, and the sources citing it."""
    papers = sources.papers
    owners, cited = view.cites.gather(papers)
    order = np.argsort(papers)
    found = order[np.searchsorted(papers, cited, sorter=order).clip(max=len(papers) - 1)]
    weights = sources.weights[found] * (papers[found] == cited)
    own, squares = usage.rarity[papers] ** 2, usage.rarity[cited] ** 2
    shared = sources.weights * own + np.bincount(owners, weights * squares, len(papers))
    lengths = (own + np.bincount(owners, squares, len(papers))) * (sources.weights @ own)
    return shared / np.sqrt(lengths + 1e-9), np.bincount(found, weights, len(papers))


def _voter_ballots(
    view: GraphView, usage: Usage, sources: Sources, voters: Voters, voted: Floats, datasets: Floats
) -> Ballots:
    papers = usage.users[voters.users]
    described = _columns(
        3 * voters.sharing,
        over_best(voters.sharing),
        voters.nearness,
        voters.topic,
        over_best(voters.topic) ** 3,
        voters.subject,
        over_best(voters.subject) ** 4,
        voters.wording,
        voters.wording**4,
        np.log1p(np.arange(len(papers))) / 2,
        (papers[:, None] == sources.papers).any(axis=1),
        usage.ages[papers] / 3,
        np.log1p(view.uses.degrees(papers)),
        np.log1p(view.cites.degrees(papers)) / 2,
        usage.citing_users.degrees(papers) ** -0.5,
    )
    voter, candidate = np.nonzero(voted)
    return Ballots(_columns(described[voter], datasets[candidate]), candidate)


def _regression_weights(usage: Usage, voters: Voters) -> Weights:
    """Kernel ridge regression on subjects: voters that are alike share one vote, and old ones get less."""
    subjects = usage.user_subjects[voters.users]
    kernel = np.square(np.square(subjects @ subjects.T))
    noise = 1 / (np.exp(-usage.ages[usage.users[voters.users]] / 1.5) + 0.3)
    return np.linalg.solve(kernel + np.diag(noise), voters.subject**4)


def _grid(uses: tuple[Rows, Rows], height: int, places: Rows) -> Floats:
    grid = np.zeros((height, places.max() + 1), np.float32)
    grid[uses[0], places[uses[1]]] = 1
    return grid


def _log(values: Weights) -> Weights:
    return np.log(values + 0.01) / 3


def _columns(*parts: Weights | Rows) -> Floats:
    return np.concatenate(
        [part if part.ndim == 2 else part[:, None] for part in parts], axis=1, dtype=np.float32
    )
