"""The works that a paper like this draft would cite."""

import numpy as np

from citescout.arrays.sparse import Rows, Weights, best, relative
from citescout.drafts.scoring.field import Draft, Field, incidence
from citescout.drafts.scoring.lists import MOST_CITERS, company_cited, found_together, regressed
from citescout.drafts.scoring.network import Candidates
from citescout.drafts.scoring.peers import FADING, Likeness
from citescout.drafts.scoring.wording import title_likeness
from graphdb.numbering import distinct

PEERS = 200
BY_VOTES, BY_LIKENESS, BY_DATASETS = 200, 50, 50  # candidates
MOST_REFERENCES = 150  # of a longer bibliography, the closest stand for all


def citation_candidates(field: Field, draft: Draft, likeness: Likeness) -> Candidates:
    """They include the draft's own references that use one of its datasets, which may be its baselines."""
    literature, overall = field.literature, likeness.overall
    peers = likeness.closest(literature.references > 0, PEERS)
    opinions = likeness.opinions(field, peers)
    cited = draft.references[np.argsort(-overall[draft.references], kind="stable")[:MOST_REFERENCES]]
    rows = _shortlist(field, draft, likeness, literature.cites.spread(peers, opinions.sum(axis=0)))

    cites = incidence(literature.cites, peers, rows)
    votes = opinions @ cites
    # A peer cannot cite what came after it, so a new work is judged by those who could.
    ages, peer_ages = field.ages(rows), field.ages(peers)
    able = np.where(peer_ages[:, None] == ages, 0.4, peer_ages[:, None] < ages)
    among_able = votes[[0, 1, 3]] / (opinions[[0, 1, 3]] @ able + 0.1)
    citations = literature.citations[rows]
    owners, citers = literature.cited_by.gather(rows, 4 * MOST_CITERS)
    counts = np.minimum(citations, 4 * MOST_CITERS) + 1
    audience = [
        np.bincount(owners, each, len(rows)) / counts
        for each in (overall[citers] ** 2, field.ages(citers) < 1)
    ]

    closeness = overall[cited] ** 3
    by_references = np.stack(
        [np.ones(len(cited)), closeness, np.exp(-field.ages(cited) / FADING) * closeness]
    )
    by_references = by_references * (literature.references[cited] > 0)
    by_references /= by_references.sum(axis=1, keepdims=True) + 0.05
    cites_references = incidence(literature.cites, rows, cited).sum(axis=1)
    alike = [overall, likeness.references, likeness.text, likeness.title, likeness.bibliography]
    return Candidates.of(
        rows,
        shares=[
            votes,
            among_able,
            by_references @ incidence(literature.cites, cited, rows),
            found_together(field, literature.cited_by, cited, literature.cites, rows, citations, overall),
            citations / (literature.citing_per_year.sum() + 1),
            audience[0],
            regressed(field, cited, peers, cites, overall).clip(0),
        ],
        others=[
            *(each[rows] for each in alike),
            likeness.datasets[rows],
            incidence(field.introduces, rows, draft.datasets).any(axis=1),
            field.introduces.degrees(rows) > 0,
            field.uses.degrees(rows) > 0,
            literature.references[rows] > 0,
            np.log1p(literature.wording.lengths[rows]),
            np.log1p(cites_references),
            cites_references / (literature.references[rows] + 5),
            np.log1p(ages),
            ages == 0,
            np.log1p(np.minimum(citations, 30)),
            np.log1p(cites.sum(axis=0)),
            audience[1],
            *title_likeness(field, draft, cited, rows),
            *company_cited(field, draft, literature.cited_by, rows, literature.citations),
            *(
                (cites * each[peers, None]).max(axis=0, initial=0)
                for each in (overall, likeness.references, likeness.text)
            ),
            # Standing out from the other papers says more than a likeness that all of them have.
            *(np.log1p(_places(each, rows)) for each in (overall, likeness.text)),
            np.log1p(literature.cites.spread(cited)[rows]),
            np.log1p(incidence(field.uses, rows, draft.datasets).sum(axis=1)),
        ],
        whole=[
            np.log1p(min(len(draft.references), MOST_REFERENCES)),
            len(draft.datasets) > 0,
            bool(draft.abstract),
            float(np.log1p(field.ages(cited)).sum() / (len(cited) + 1)),
            float(opinions[1] @ incidence(literature.cites, peers, cited).sum(axis=1)) / (len(cited) + 1),
        ],
    )


def _shortlist(field: Field, draft: Draft, likeness: Likeness, votes: Weights) -> Rows:
    overall, sharing = likeness.overall, likeness.datasets > 0
    lacking = np.ones(len(votes))
    lacking[draft.references] = 0
    chosen = [
        best(votes * (0.5 + overall) * lacking, BY_VOTES),
        best(overall * lacking, BY_LIKENESS),
        best(likeness.text * lacking, BY_LIKENESS // 2),
        best((relative(votes) + 0.1 * overall**2) * sharing * lacking, BY_DATASETS),
        best(
            field.literature.cites.spread(draft.references, overall[draft.references]) * lacking, BY_LIKENESS
        ),
        draft.references[sharing[draft.references]],
        field.introduced_by.gather(draft.datasets)[1],
    ]
    return distinct(np.concatenate(chosen).astype(np.int64))


def _places(likeness: Weights, rows: Rows) -> Rows:
    """How many papers, of the likest few hundred, are about as like the draft as each row, or more so."""
    return np.searchsorted(-likeness[best(likeness, PEERS)], -0.95 * likeness[rows], side="right")
