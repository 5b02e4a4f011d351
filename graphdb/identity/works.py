"""Whether two records describe one work. The less alike their titles, the more their authors must agree."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from graphdb.identity.authors import shared_authors
from graphdb.identity.ids import paper_ids
from graphdb.identity.likeness import Likeness, likeness
from graphdb.identity.titles import title_key
from graphdb.records import Paper, Reference

Work = Reference | Paper

# In letters and digits. Unrelated works often share a title below the first, hardly ever above the second.
DISTINCTIVE, UNMISTAKABLE = 20, 50
# The share of authors that must agree when the titles do not.
MOST_AUTHORS = 0.75
# Each gives a work one id.
ARCHIVES = ("arxiv:", "acl:")


class Agreement(NamedTuple):
    """What two records have in common. `authors` is a share and `years_apart` a count; None is unknown."""

    title: Likeness
    size: int  # of the shorter title's key
    authors: float | None
    years_apart: int | None

    @property
    def convincing(self) -> bool:
        apart = self.years_apart or 0
        if self.title == Likeness.DIFFERENT:
            return False
        if self.authors is None:
            needed = DISTINCTIVE if self.title >= Likeness.TYPO else UNMISTAKABLE
            return self.title >= Likeness.PART and self.size >= needed and apart <= 3
        if self.title <= Likeness.PART:
            return self.authors >= MOST_AUTHORS and apart <= (2 if self.title == Likeness.PART else 1)
        if self.size < DISTINCTIVE:
            return self.authors > 0.5 and apart <= 3
        if self.size < UNMISTAKABLE:
            return self.authors >= 0.5 or (self.authors > 0.25 and apart <= 1)
        return self.authors >= 0.5 or (self.authors > 0 and apart <= 3)


def agreement(a: Work, b: Work) -> Agreement:
    title = likeness(a.title, b.title)
    return Agreement(
        title,
        min(len(title_key(a.title)), len(title_key(b.title))),
        shared_authors(a.authors, b.authors) if title else None,
        abs(a.year - b.year) if a.year and b.year else None,
    )


def same_work(a: Work, b: Work) -> bool:
    """By a shared id, else by title, authors and year. One work may have two DOIs, but not two arXiv ids."""
    ids_a, ids_b = (paper_ids(work) if isinstance(work, Paper) else set(work.ids) for work in (a, b))
    return bool(ids_a & ids_b) or (not rival_ids(ids_a, ids_b) and agreement(a, b).convincing)


def rival_ids(a: set[str], b: set[str], schemes: Sequence[str] = ARCHIVES) -> bool:
    """One archive lists both works, each under an id of its own."""
    return any(own_a.isdisjoint(own_b) for own_a, own_b in ids_by_scheme(a, b, schemes))


def ids_by_scheme(a: set[str], b: set[str], schemes: Sequence[str]) -> Iterator[tuple[set[str], set[str]]]:
    """For each of the schemes in which both works have ids: those of each."""
    for scheme in schemes:
        own_a, own_b = ({name for name in ids if name.startswith(scheme)} for ids in (a, b))
        if own_a and own_b:
            yield own_a, own_b
