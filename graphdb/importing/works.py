"""Which claims describe one work. The answer depends on the claims alone, never on the order of import.

A wrong merge is worse than a duplicate, so whatever is ambiguous stays apart.
"""

from collections.abc import Callable, Iterable
from itertools import combinations, product
from typing import Generic

import numpy as np
from rapidfuzz.fuzz import partial_ratio

from graphdb.errors import InputError
from graphdb.identity.authors import shared_authors
from graphdb.identity.likeness import likeness
from graphdb.importing.claims import NO_TITLE, Claims
from graphdb.importing.kinds import R
from graphdb.ledger.keys import Lookup, Numbers
from graphdb.records import Paper

# A title or id that more records share, such as "Editorial", identifies nothing.
MOST_NAMESAKES = 30
# Out of 100: unrelated titles score about 40, and versions of one title over 80.
ALIKE = 70


class Partition:
    """Numbers in groups that can be joined. A group goes by its lowest number."""

    def __init__(self, groups: Numbers) -> None:
        self._parent = groups.copy()

    def find(self, number: int) -> int:
        while (parent := self._parent.item(number)) != number:
            number = parent
        return number

    def join(self, numbers: Iterable[int]) -> None:
        groups = [self.find(number) for number in numbers]
        self._parent[groups] = min(groups)

    def groups(self) -> Numbers:
        return follow(self._parent)


def follow(parent: Numbers) -> Numbers:
    """Where each chain of pointers ends."""
    while not np.array_equal(parent, further := parent[parent]):
        parent = further
    return further


def find_works(claims: Claims[R]) -> Numbers:
    """For each claim, the number of the best claim about the same work."""
    return _Works(claims).resolve()


def refuse_clashing_ids(claims: Claims[R], source: str) -> None:
    """Two corpora that each number their rows from 1 would otherwise be fused, row by row."""
    own = claims.of_source(source)
    for position, other in enumerate(claims.sources):
        if other == source:
            continue
        theirs = np.flatnonzero(claims.source == position)
        twins = Lookup((claims.id[theirs], theirs))(claims.id[own])
        sample = zip(own[twins >= 0][:200].tolist(), twins[twins >= 0].tolist(), strict=False)
        shared = [(claims[a], claims[b]) for a, b in sample if ":" not in claims[a].id]
        clashes = [(a, b) for a, b in shared if not _alike(claims.kind.titles(a), claims.kind.titles(b))]
        if len(clashes) >= 3 and 2 * len(clashes) > len(shared):
            a, b = (getattr(record, claims.kind.caption) for record in clashes[0])
            raise InputError(
                f"{source} and {other} use the same ids for different {claims.kind.plural}: "
                f"{clashes[0][0].id} is {a!r} in one and {b!r} in the other. Nothing was imported. "
                f"Give this corpus's ids a prefix of its own, or run `citescout remove {other}` first."
            )


class _Works(Generic[R]):
    def __init__(self, claims: Claims[R]) -> None:
        self.claims: Claims[R] = claims
        self.everyone = np.arange(len(claims))
        self.by_id = Lookup((claims.id, self.everyone))
        self.first = self.by_id(claims.id)
        self.partition = Partition(self.first)
        self.joined: dict[int, list[int]] = {}
        self.papers = claims.kind.record is Paper

    def resolve(self) -> Numbers:
        claims = self.claims
        keys, owners = claims.other_ids
        for sharing in Lookup((claims.id, self.first), (keys, self.first[owners])).shared():
            if len(sharing) <= MOST_NAMESAKES:
                for pair in combinations(sharing, 2):
                    self._join(pair, self._same_by_id)

        titled = self.everyone[claims.title != NO_TITLE]
        by_title = Lookup((claims.title[titled], self.partition.groups()[titled]))
        for sharing in by_title.shared():
            self._join_namesakes(sharing)

        # A name that is another dataset's alias counts only if neither has a second such partner.
        keys, owners = claims.aliases
        known = by_title(keys) >= 0
        partners: dict[int, set[int]] = {}
        for alias, owner in zip(keys[known].tolist(), owners[known].tolist(), strict=True):
            named = self._groups(by_title.every(alias))
            if len(named) == 1 and self._may_join(
                *(pair := (named[0], self.partition.find(owner))), self._agree
            ):
                for a, b in (pair, pair[::-1]):
                    partners.setdefault(a, set()).add(b)
        for a, others in partners.items():
            for b in others:
                if self._from_different_sources(others) and self._from_different_sources(partners[b]):
                    self._join((a, b), self._agree)
        return self.partition.groups()

    def _join_namesakes(self, sharing: list[int]) -> None:
        """Join the records of a title that all agree with each other and with no further one."""
        works = self._groups(sharing)
        if len(works) > MOST_NAMESAKES:
            return
        for test in (self._agree, self._agree_fully):
            alike = {work: {work} for work in works}
            for a, b in combinations(works, 2):
                if self._may_join(a, b, test):
                    alike[a].add(b)
                    alike[b].add(a)
            for circle in alike.values():
                if len(circle) > 1 and all(alike[other] == circle for other in circle):
                    self._unite(circle)
            works = self._groups(works)

    def _agree(self, a: list[int], b: list[int]) -> bool:
        claims = self.claims
        for x, y in product(a, b):
            # A source that lists both, under ids of one scheme, tells them apart.
            if claims.source[x] == claims.source[y] and not (
                self.papers and _scheme(claims[x].id) != _scheme(claims[y].id)
            ):
                return False
        return not self._rival_ids(a, b) and any(
            claims.kind.agree(claims[x], claims[y]) for x, y in product(a, b)
        )

    def _agree_fully(self, a: list[int], b: list[int]) -> bool:
        """As `_agree`, but a record without a year or authors cannot vouch, nor stand in others' way."""
        years = [
            {
                record.year
                for claim in work
                if isinstance(record := self.claims[claim], Paper) and record.authors
            }
            for work in (a, b)
        ]
        return bool(years[0] & years[1] - {None}) and self._agree(a, b)

    def _same_by_id(self, a: list[int], b: list[int]) -> bool:
        """A shared id decides, unless something says that it was given to one of them by mistake."""
        if not self.papers:
            return not self._share_a_source(a, b)
        papers = [
            [paper for claim in work if isinstance(paper := self.claims[claim], Paper)] for work in (a, b)
        ]
        held = self._single_ids(a), self._single_ids(b)
        two_of_a_scheme = any(x and y and x != y for x, y in zip(*held, strict=True))
        if not two_of_a_scheme and not self._share_a_source(a, b):
            return True
        if any((self.claims.title[work] == NO_TITLE).all() for work in (a, b)):
            return True
        for x, y in product(*papers):
            if likeness(x.title, y.title):
                return True
            if not two_of_a_scheme and (shared_authors(x.authors, y.authors) or 0) >= 0.75:
                return True
        return False

    def _single_ids(self, work: list[int]) -> list[set[str]]:
        """The work's ids in each scheme of which it should have one."""
        ids = {identifier for claim in work for identifier in self.claims.kind.ids(self.claims[claim])}
        return [{one for one in ids if one.startswith(scheme)} for scheme in self.claims.kind.single_schemes]

    def _rival_ids(self, a: list[int], b: list[int]) -> bool:
        return any(
            x and y and not x & y for x, y in zip(self._single_ids(a), self._single_ids(b), strict=True)
        )

    def _share_a_source(self, a: list[int], b: list[int]) -> bool:
        return not set(self.claims.source[a].tolist()).isdisjoint(self.claims.source[b].tolist())

    def _from_different_sources(self, works: set[int]) -> bool:
        return len(works) <= MOST_NAMESAKES and not any(
            self._share_a_source(self._members(a), self._members(b))
            for a, b in combinations(self._groups(works), 2)
        )

    def _may_join(self, a: int, b: int, test: Callable[[list[int], list[int]], bool]) -> bool:
        a, b = self.partition.find(a), self.partition.find(b)
        return a != b and test(self._members(a), self._members(b))

    def _join(self, pair: tuple[int, int], test: Callable[[list[int], list[int]], bool]) -> None:
        if self._may_join(*pair, test):
            self._unite(pair)

    def _unite(self, claims: Iterable[int]) -> None:
        works = self._groups(claims)
        self.joined[works[0]] = [claim for work in works for claim in self._members(work)]
        self.partition.join(works)
        for work in works[1:]:
            self.joined.pop(work, None)

    def _groups(self, claims: Iterable[int]) -> list[int]:
        return sorted({self.partition.find(claim) for claim in claims})

    def _members(self, work: int) -> list[int]:
        return self.joined.get(work) or self.by_id.every(self.claims.id.item(work))


def _scheme(identifier: str) -> str:
    return identifier.rpartition(":")[0].partition(":")[0]


def _alike(a: list[str], b: list[str]) -> bool:
    return any(not x or not y or partial_ratio(x, y) >= ALIKE for x, y in product(a, b))
