"""Whether two sets of claims are one work. A wrong merge is worse than a duplicate."""

from collections.abc import Iterator
from itertools import product, starmap
from typing import Generic

import numpy as np
from rapidfuzz.fuzz import partial_ratio

from graphdb.errors import InputError
from graphdb.identity.authors import shared_authors
from graphdb.identity.likeness import Likeness, likeness
from graphdb.identity.works import MOST_AUTHORS, agreement, ids_by_scheme, rival_ids
from graphdb.importing.claims import NO_TITLE, Claims
from graphdb.importing.kinds import R
from graphdb.ledger.keys import Lookup
from graphdb.records import Paper

Work = list[int]

# Out of 100: unrelated titles score about 40, and versions of one title over 80.
RELATED_TITLES = 70
IDS_SAMPLED = 200


class Sameness(Generic[R]):
    """Each test is for two works that are known to have something in common."""

    def __init__(self, claims: Claims[R]) -> None:
        self.claims = claims
        self.papers = claims.kind.record is Paper
        self.schemes = claims.kind.single_schemes

    def by_id(self, a: Work, b: Work) -> bool:
        """A shared id decides, unless something suggests that one of them was given it by mistake."""
        if not self.papers:
            return not self.share_a_source(a, b)
        two_of_a_scheme = any(x != y for x, y in ids_by_scheme(self._ids(a), self._ids(b), self.schemes))
        if not two_of_a_scheme and not self.share_a_source(a, b):
            return True
        if any((self.claims.title[work] == NO_TITLE).all() for work in (a, b)):
            return True
        return any(
            likeness(x.title, y.title)
            or (not two_of_a_scheme and (shared_authors(x.authors, y.authors) or 0) >= MOST_AUTHORS)
            for x, y in self._pairs(a, b)
        )

    def by_title(self, a: Work, b: Work) -> bool:
        claims = self.claims
        for x, y in product(a, b):
            # A source that lists both tells them apart, unless its ids are of two archives.
            same_source = claims.source[x] == claims.source[y]
            if same_source and (not self.papers or _scheme(claims[x].id) == _scheme(claims[y].id)):
                return False
        return any(claims.kind.agree(claims[x], claims[y]) for x, y in product(a, b)) and not rival_ids(
            self._ids(a), self._ids(b), self.schemes
        )

    def by_title_and_year(self, a: Work, b: Work) -> bool:
        """A record without a year or authors cannot vouch for a match, nor stand in the way of one."""
        dated = any(x.year and x.year == y.year and x.authors and y.authors for x, y in self._pairs(a, b))
        return dated and self.by_title(a, b)

    def by_near_title(self, a: Work, b: Work) -> bool:
        return (
            not self.share_a_source(a, b)
            and any(starmap(are_near, self._pairs(a, b)))
            and self.by_title(a, b)
        )

    def share_a_source(self, a: Work, b: Work) -> bool:
        source = self.claims.source.item
        return not set(map(source, a)).isdisjoint(map(source, b))

    def _pairs(self, a: Work, b: Work) -> Iterator[tuple[Paper, Paper]]:
        x, y = (
            [paper for claim in work if isinstance(paper := self.claims[claim], Paper)] for work in (a, b)
        )
        return product(x, y)

    def _ids(self, work: Work) -> set[str]:
        return {name for claim in work for name in self.claims.kind.ids(self.claims[claim])}


def are_near(x: Paper, y: Paper) -> bool:
    """A typo, a spelling or a subtitle apart, with the same authors within a year."""
    if not (x.year and y.year and abs(x.year - y.year) <= 1):
        return False
    found = agreement(x, y)
    return found.title >= Likeness.PART and (found.authors or 0) >= MOST_AUTHORS


def refuse_clashing_ids(claims: Claims[R], source: str) -> None:
    """Two corpora that each number their rows from 1 would otherwise be fused, row by row."""
    own, kind = claims.of_source(source), claims.kind
    for other in (name for name in claims.sources if name != source):
        theirs = claims.of_source(other)
        twins = Lookup((claims.id[theirs], theirs))(claims.id[own])
        sample = np.stack([own, twins], axis=1)[twins >= 0][:IDS_SAMPLED].tolist()
        shared = [(claims[a], claims[b]) for a, b in sample if not _scheme(claims[a].id)]
        clashes = [(a, b) for a, b in shared if not _related(kind.titles(a), kind.titles(b))]
        if len(clashes) >= 3 and 2 * len(clashes) > len(shared):
            a, b = (getattr(record, kind.caption) for record in clashes[0])
            raise InputError(
                f"{source} and {other} use the same ids for different {kind.plural}: "
                f"{clashes[0][0].id} is {a!r} in one and {b!r} in the other. Nothing was imported. "
                f"Give this corpus's ids a prefix of its own, or run `citescout remove {other}` first."
            )


def _scheme(identifier: str) -> str:
    return identifier.partition(":")[0] if ":" in identifier else ""


def _related(a: list[str], b: list[str]) -> bool:
    return any(not x or not y or partial_ratio(x, y) >= RELATED_TITLES for x, y in product(a, b))
