"""Datasets for a paper that the graph holds. A model cannot forget it, so links are counted afresh."""

from collections.abc import Sequence
from contextlib import suppress

from citescout.arrays.names import ABSENT
from citescout.datasets.question import DatasetQuestion
from citescout.datasets.ranking import RankedDatasets
from citescout.datasets.wishes import Wishes
from citescout.documents.document import Document
from citescout.drafts.basis import as_draft, basis_for
from citescout.drafts.scoring.benchmarks import benchmark_candidates
from citescout.drafts.scoring.field import Field
from citescout.drafts.scoring.network import Ranked, shipped_networks
from citescout.drafts.scoring.peers import Likeness
from citescout.lookup.copies import left_out
from citescout.lookup.matches import Matches
from citescout.models.datasets import Recommender
from citescout.session import Session
from graphdb.errors import NoModelError

CANDIDATES = 300  # enough for filters to choose from


def without_copies(
    session: Session,
    question: DatasetQuestion,
    documents: Sequence[Document],
    matches: Matches,
    model: Recommender | None,
    wishes: Wishes,
) -> tuple[RankedDatasets | None, str]:
    """A ranking to replace that of a model that has learned from a copy, where there is one; and a note."""
    copies = question.copies
    if model is None or (model.view.papers.rows(question.left_out) == ABSENT).all():
        return None, left_out(copies, wholly=wishes.method != "naive")
    if wishes.method == "best" and not wishes.unused:
        # A graph may be too large to read without a citation model.
        with suppress(NoModelError):
            ranking = _recounted(basis_for(session).field, question, documents, matches)
            return (
                ranking,
                f"{left_out(copies)} The model has learned from it, so links and words alone rank.",
            )
    return None, left_out(copies, wholly=False)


def _recounted(
    whole: Field, question: DatasetQuestion, documents: Sequence[Document], matches: Matches
) -> RankedDatasets:
    """As `check` ranks for a draft that has no dataset yet."""
    field = whole.without(whole.literature.rows(question.left_out).tolist(), None)
    title = " ".join(document.title for document in documents)
    draft = as_draft(field, matches, title, question.text.removeprefix(title).strip())
    candidates = benchmark_candidates(field, draft, Likeness.of(field, draft), CANDIDATES)
    ranked = Ranked.of(candidates, shipped_networks().benchmarks)
    return RankedDatasets(list(zip(field.datasets.at(ranked.rows), ranked.chances.tolist(), strict=True)))
