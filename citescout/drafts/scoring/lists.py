"""What other papers' reference lists say about the works and datasets that go with a draft's references."""

import numpy as np

from citescout.arrays.sparse import Adjacency, Rows, Weights
from citescout.drafts.scoring.field import Draft, Field, incidence
from citescout.drafts.scoring.peers import FADING
from graphdb.numbering import distinct, pairs, run_starts, unpair

MOST_CITERS = 60  # of a reference with more, this many stand for all
MOST_FOLLOWERS = 20  # likewise of a candidate


def found_together(
    field: Field,
    cited_by: Adjacency,
    cited: Rows,
    links: Adjacency,
    rows: Rows,
    sizes: Rows,
    overall: Weights,
) -> Weights:
    """Summaries of the share of each reference's citers that also lead, by `links`, to each of the `rows`.

    `sizes` says how many papers do so in all. Shape (9, rows).
    """
    owners, citers = cited_by.gather(cited, MOST_CITERS)
    papers = distinct(citers)
    ends, lists = incidence(links, papers, rows), np.zeros((len(cited), len(papers)), np.float32)
    lists[owners, np.searchsorted(papers, citers)] = 1
    trust = (0.1 + overall[papers]) ** 2 * np.exp(-field.ages(papers) / FADING)
    weighted = lists * trust.astype(np.float32)
    other = cited[:, None] != rows if links is field.literature.cites else True
    plain = other * (lists @ ends) / (lists.sum(axis=1, keepdims=True) + 2)
    near = other * (weighted @ ends) / (weighted.sum(axis=1, keepdims=True) + 0.2)
    cosine = np.minimum(plain * np.sqrt((cited_by.degrees(cited)[:, None] + 2) / (sizes + 2)), 1)
    summaries = []
    for shares in (plain, near, cosine):
        ordered = -np.sort(-np.vstack([shares, np.zeros((4, len(rows)))]), axis=0)
        summaries += [ordered[0], ordered[1:4].mean(axis=0), shares.sum(axis=0) / (len(cited) + 1)]
    return np.stack(summaries)


def company_cited(
    field: Field, draft: Draft, followers: Adjacency, rows: Rows, citations: Rows
) -> list[Weights]:
    """How much the draft cites of the works that each row's `followers` cite, and few others do.

    `citations` counts, for every work, the citers of that kind.
    """
    cites = field.literature.cites
    owners, papers = followers.gather(rows, MOST_FOLLOWERS)
    places, works = cites.gather(papers)
    links = np.sort(pairs(owners[places].astype(np.int64), works.astype(np.int64)))
    starts = np.flatnonzero(run_starts(links))
    (row, work), together = unpair(links[starts]), np.diff(starts, append=len(links))
    shares = together / (np.bincount(owners, minlength=len(rows))[row] + 1)
    ties = np.minimum(shares**2 * followers.degrees(rows)[row] / (citations[work] + 1), 1)
    if followers is field.literature.cited_by:
        ties[work == rows[row]] = 0
    is_cited = np.zeros(cites.width, dtype=bool)
    is_cited[draft.references] = True
    kept, found = is_cited[work], []
    for weights in (ties, ties * ties * ties):
        own, whole = np.bincount(row[kept], weights[kept], len(rows)), np.bincount(row, weights, len(rows))
        found += [own / (whole + 0.003), np.log(own + 0.003), np.log(whole - own + 0.003)]
    return found


def regressed(field: Field, cited: Rows, peers: Rows, cites: Weights, overall: Weights) -> Weights:
    """Ridge regressions, in which peers that say the same thing count once. Shape (4, candidates).

    The first two rebuild the draft's list from its peers' lists. The others predict a citation from
    citing the draft's references.
    """
    if not len(peers):
        return np.zeros((4, cites.shape[1]))
    literature = field.literature
    everything = distinct(np.concatenate([literature.cites.gather(peers)[1], cited]))
    lists = incidence(literature.cites, peers, everything)
    lists[:, :] += peers[:, None] == everything
    lists *= (literature.citations[everything] + 3).astype(np.float32) ** -0.15
    own = lists[:, np.searchsorted(everything, cited)]
    target = (literature.citations[cited] + 3) ** -0.15
    gram, found = (lists @ lists.T).astype(np.float64), []
    trust = overall[peers] ** 2 * np.exp(-field.ages(peers) / FADING) + 1e-3
    for ridge in (np.full(len(peers), 40.0), 10 / trust):
        found.append(np.linalg.solve(gram + np.diag(ridge), own @ target) @ cites)
    for weights in (np.ones(len(peers)), trust):
        weighted = own.T * weights
        solved = np.linalg.solve(weighted @ own + 3 * weights.mean() * np.eye(len(cited)), target)
        found.append(solved @ weighted @ cites / 2)
    return np.stack(found)
