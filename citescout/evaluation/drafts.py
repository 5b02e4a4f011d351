"""How often `check` finds what was hidden from a later paper. Nothing is trained."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from citescout.arrays.sparse import Rows, Weights, best, relative
from citescout.drafts.scoring.field import Draft, Field
from citescout.drafts.scoring.lacks import baseline_places, rank_benchmarks, rank_works
from citescout.drafts.scoring.network import Networks
from citescout.drafts.scoring.peers import FADING, Likeness
from citescout.evaluation.draft_cases import DraftCase, as_drafts, hidden_benchmarks, hidden_citations
from citescout.evaluation.results import DraftEvaluation, DraftFigures
from citescout.text.words import words
from citescout.training import metrics
from graphdb.errors import GraphError
from graphdb.progress import progress_bar
from graphdb.snapshot import Snapshot

BENCHMARKS, CITATIONS, BASELINES = "benchmark", "citations", "baselines"
PLACES = {BENCHMARKS: 3, CITATIONS: 10, BASELINES: 10}
LIKE_PAPERS = 50

# A task, its hidden rows, and each method's answer, best first.
Answers = tuple[str, Rows, dict[str, Rows]]


def evaluate_drafts(whole: Snapshot, test_from: int, seed: int, networks: Networks) -> DraftEvaluation:
    earlier = whole.restrict(test_from)
    field = Field.of(earlier)
    drafts = as_drafts(whole, field, np.flatnonzero(whole.years >= test_from))
    works = partial(_works, _tf_idf(earlier))
    asked: list[tuple[Callable[[Field, DraftCase, Networks], Iterator[Answers]], DraftCase]] = [
        *((_benchmarks, case) for case in hidden_benchmarks(whole, field, drafts)),
        *((works, case) for case in hidden_citations(drafts, seed)),
    ]
    if not asked:
        raise GraphError(
            f"No paper from {test_from} on has two datasets or ten references that earlier papers have too, "
            "so there is nothing to hide. Give an earlier year, or run `citescout enrich` for citations."
        )
    recalls: dict[tuple[str, str], list[tuple[float, int]]] = {}
    with progress_bar("Checking drafts", len(asked), "draft") as bar:
        for answer, case in asked:
            for task, hidden, rankings in answer(field, case, networks):
                for method, rows in rankings.items():
                    recall = metrics.recall(np.isin(rows, hidden), len(hidden), PLACES[task])
                    recalls.setdefault((task, method), []).append((recall, case.paper))
            bar.update()
    figures = (
        DraftFigures(task, method, len(found), PLACES[task], metrics.estimate(*zip(*found, strict=True)))
        for (task, method), found in recalls.items()
    )
    return DraftEvaluation(test_from, seed, tuple(figures))


def _benchmarks(field: Field, case: DraftCase, networks: Networks) -> Iterator[Answers]:
    draft = case.draft
    users = [field.used_by[dataset] for dataset in draft.datasets]
    together = relative(
        np.sum([field.uses.spread(rows) / len(rows) for rows in users], axis=0) * _others(draft, field)
    )
    weights = 1 / np.sqrt(1 + field.literature.citations[draft.references])
    votes = relative(field.uses.spread(draft.references, weights) * _others(draft, field))
    yield (
        BENCHMARKS,
        case.hidden,
        {
            "used together": best(together, PLACES[BENCHMARKS]),
            "used together + vote": best(together + votes, PLACES[BENCHMARKS]),
            "check": rank_benchmarks(field, draft, Likeness.of(field, draft), networks).rows,
        },
    )


def _others(draft: Draft, field: Field) -> Weights:
    others = np.ones(len(field.datasets))
    others[draft.datasets] = 0
    return others


def _tf_idf(graph: Snapshot) -> Callable[[Draft], Weights]:
    """The cosine of a draft's words with each paper's."""
    vectorizer = TfidfVectorizer(sublinear_tf=True, analyzer=words)
    texts = map(" ".join, zip(graph.titles, graph.abstracts, strict=True))
    # The last text keeps the vocabulary from being empty.
    papers = vectorizer.fit_transform([*texts, "word"])[:-1].T.tocsr()
    return lambda draft: (vectorizer.transform([f"{draft.title} {draft.abstract}"]) @ papers).toarray()[0]


def _works(
    wording: Callable[[Draft], Weights], field: Field, case: DraftCase, networks: Networks
) -> Iterator[Answers]:
    draft, literature = case.draft, field.literature
    likeness = Likeness.of(field, draft)
    works = rank_works(field, draft, likeness, networks)
    lacking = np.ones(len(literature))
    lacking[draft.references] = 0

    def first(scores: Weights | Rows) -> Rows:
        return best(scores * lacking, PLACES[CITATIONS])

    like = best(likeness.references, LIKE_PAPERS)
    recent = literature.cites.spread(
        like, likeness.references[like] ** 2 * np.exp(-field.ages(like) / FADING)
    )
    citers = literature.cited_by.spread(draft.references, 1 / (1 + literature.citations[draft.references]))
    citing = np.flatnonzero(citers)
    yield (
        CITATIONS,
        case.hidden,
        {
            "most cited": first(literature.citations),
            "cited together": first(literature.cites.spread(citing, citers[citing])),
            "like papers + words": first(relative(recent * lacking) + 0.5 * relative(wording(draft))),
            "check": works.missing.rows,
        },
    )
    sharing = likeness.datasets > 0
    if sharing[case.hidden].any():
        # As the list is shown: baselines that the draft cites take up places too.
        listed = baseline_places(np.isin(works.baselines.rows, draft.references).tolist(), PLACES[BASELINES])
        yield (
            BASELINES,
            case.hidden[sharing[case.hidden]],
            {
                "most cited on those datasets": first(literature.citations * sharing),
                "check": works.baselines.rows[listed],
            },
        )
