"""Which node each work belongs on: the sources' claims, the journal and today's graph, side by side."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Generic

import numpy as np

from graphdb.importing.claims import NO_TITLE, Claims
from graphdb.importing.grouping import MOST_NAMESAKES
from graphdb.importing.kinds import R
from graphdb.importing.roster import Roster
from graphdb.ledger.fields import Properties
from graphdb.ledger.journal import WRITTEN
from graphdb.ledger.keys import Lookup, key, keys
from graphdb.numbering import NONE, Mask, Numbers, Partition, follow, run_starts
from graphdb.records import MINED


class Placement(Generic[R]):
    """A group is what should be one node: some claims, some rows of the roster, or both.

    Groups are numbered as works are; a row that belongs to no work has a number beyond those.

    By row: `row_group`. By claim: `claim_group`, and `merged_in` if a curator's edit put it there.
    By group: `main` (the row that stands for it, or NONE), `claimed`, `deleted`, `restored`.
    """

    def __init__(
        self,
        claims: Claims[R],
        works: Numbers,
        roster: Roster[R],
        restoring: Numbers,
        heir: Callable[[R], str | None] | None = None,
    ) -> None:
        """`restoring` are the claims whose deleted nodes are to come back.

        `heir` gives the id of the work that takes over a dataset which was found by its name.
        """
        self.claims = claims
        self.roster = roster
        rows, names = roster.rows, roster.written.names
        self._works, self._size = works, len(claims) + len(rows)
        self._work_named = Lookup((claims.id, works), (claims.other_ids[0], works[claims.other_ids[1]]))
        self._row_named = Lookup((rows["id"], rows["number"]))
        self._live, self._active = roster.live, rows["state"] < 0
        self._gone: Mask = (rows["state"] == WRITTEN) & ~self._live & (rows["version"] != 0)
        self._local_ids = [(name, row) for row, merged in roster.merged_ids.items() for name in merged]

        self.claim_group = works
        merged_works = {row: self._named_by(merged) for row, merged in roster.merged_ids.items()}
        self.row_group = self._works_of_rows(merged_works)
        barred = self._ever_deleted() & ~self._flags(works[restoring])
        if heir:
            self._bequeath(heir, barred)
        self._adopt(merged_works, barred)
        self._follow_curator()

        # Of several nodes in a group, a curator's survives: that of a merge, or else one that they made.
        survivor = np.isin(rows["number"], list(roster.merged_ids))
        order = np.lexsort((~roster.own, ~survivor, ~self._gone, ~self._live, self.row_group))
        self.rows_by_group: Numbers = order[self._active[order]]
        first = self.rows_by_group[run_starts(self.row_group[self.rows_by_group])]
        self.main: Numbers = np.full(self._size, NONE)
        self.main[self.row_group[first]] = first
        self.claimed = self._flags(self.claim_group)
        absent = self._ever_deleted() & ~self.present()
        self.restored: Mask = absent & self._flags(self.claim_group[restoring])
        self.deleted: Mask = absent & ~self.restored
        self.group_of = Lookup(
            (claims.id, self.claim_group),
            (rows["id"][self._live], self.row_group[self._live]),
            (claims.other_ids[0], self.claim_group[claims.other_ids[1]]),
            (keys(name for name, _ in self._local_ids), self.row_group[[row for _, row in self._local_ids]]),
            (rows["id"], self.row_group),
            (names["key"], self.row_group[names["number"]]),
        )

    def present(self) -> Mask:
        """By group: whether it has a node."""
        return self._flags(self.row_group[self.roster.live])

    def add_rows(self, groups: Numbers) -> None:
        """Give these groups, which have none, a row each."""
        self.main[groups] = self.roster.add_rows(len(groups))
        self.row_group = np.concatenate([self.row_group, groups])

    def _works_of_rows(self, merged_works: dict[int, set[int]]) -> Numbers:
        """By a row's id, else by its other ids. Failing both, the rows of one id form a group apart."""
        rows, names = self.roster.rows, self.roster.written.names
        group, found = self._work_named(rows["id"]), self._work_named(names["key"])
        for row, works in merged_works.items():
            own = found[self.roster.written.span(row)]
            own[np.isin(own, list(works))] = NONE
        useful = (found >= 0) & (group[names["number"]] == NONE)
        group[names["number"][useful]] = found[useful]

        # Of a node that is gone, only the title is left to know it by when a source gives it a new id.
        lost = np.flatnonzero((group == NONE) & ~self._live & self._active)
        if len(lost):
            taken = self._flags(group[(group >= 0) & self._active])
            for row in lost[self._titled(rows["title"][lost]) >= 0].tolist():
                works = set(self._works[self._titled.every(rows["title"].item(row))].tolist())
                if len(works) == 1 and not taken[work := works.pop()]:
                    group[row] = work

        apart = len(self.claims) + Lookup((rows["id"][self._active], rows["number"][self._active]))(
            rows["id"]
        )
        return np.where(group == NONE, apart, group)[
            follow(np.where(self._active, rows["number"], rows["state"]))
        ]

    def _ever_deleted(self) -> Mask:
        """By group: whether a curator deleted a node under one of its ids."""
        names = self.roster.written.names
        named = self._work_named(names["key"][self._gone[names["number"]]])
        return self._flags(np.concatenate([self.row_group[self._gone], self.claim_group[named[named >= 0]]]))

    def _bequeath(self, heir: Callable[[R], str | None], barred: Mask) -> None:
        """Send a found dataset's node, with any edits, to the catalogue's entry for its name."""
        roster, moved = self.roster, np.arange(self._size)
        local = np.flatnonzero(self._live & (self.row_group >= len(self.claims))).tolist()
        found = np.array([row for row in local if roster.node_id[row].startswith(MINED)], np.int64)
        for row, node in roster.fetch(found):
            for work in self._named_by(filter(None, [heir(self.claims.kind.from_node(node))])):
                if not barred[work]:
                    moved[self.row_group[row]] = work
        self.row_group = moved[self.row_group]

    def _adopt(self, merged_works: dict[int, set[int]], barred: Mask) -> None:
        """Put a work that has no node on one that no source describes, if an id or the title agrees."""
        roster, kind = self.roster, self.claims.kind
        free = ~barred & ~self.present()
        local = self._live & (self.row_group >= len(self.claims))
        if not free[self._works].any():
            local &= roster.own
        moved = np.arange(self._size)
        for row, node in roster.fetch(np.flatnonzero(local)):
            record, others = kind.from_node(node), merged_works.get(row, set())
            self._local_ids += [(name, row) for name in kind.ids(record)]
            title, *aliases = map(key, kind.titles(record))
            old_title = roster.rows["title"].item(row)  # from before a curator renamed it
            by_alias = [
                *self._aliased.every(title),
                *(one for alias in aliases for one in self._titled.every(alias)),
            ]
            found = (
                self._named_by(kind.ids(record)) - others
                or self._agreeing(node, self._titled.every(title)) - others
                or self._agreeing(node, self._titled.every(old_title)) - others
                or self._agreeing(node, [] if row in merged_works else by_alias)
            )
            if len(found) == 1 and free[work := found.pop()]:
                moved[self.row_group[row]], free[work] = work, False
        self.row_group = moved[self.row_group]

    def _follow_curator(self) -> None:
        """Join the groups that a curator merged, and send a new work to the node that they gave its id."""
        roster, group = self.roster, self.row_group
        partition, pulled = Partition(np.arange(self._size)), np.zeros(self._size, dtype=bool)
        present, placed = self.present(), self._flags(group[self._live | self._gone])
        standing = Lookup((roster.rows["id"][self._live], group[self._live]))

        def pull(row: int, groups: Iterable[int]) -> None:
            others = [other for other in groups if other != group[row]]
            pulled[others] = True
            partition.join([group.item(row), *others])

        for row, node in roster.fetch(np.array(list(roster.merged_ids), dtype=np.int64)):
            # A curator who makes a node under a merged id again has undone that merge.
            merged = [name for name in roster.merged_ids[row] if not standing.every(key(name))]
            # A DOI is too often mistaken to cost another paper its node.
            pull(row, self._named_by(name for name in merged if not name.startswith("doi:")))
            pull(row, (work for work in self._named_by(merged) if not present[work]))
            for loser in (loser for name in merged for loser in self._row_named.every(key(name))):
                pull(row, [group.item(loser)])
                namesakes = self._agreeing(node, self._titled.every(roster.rows["title"].item(loser)))
                pull(row, (work for work in namesakes if len(namesakes) == 1 and not placed[work]))
        for row, given in roster.given_ids.items():
            if group[row] < len(self.claims):
                pull(row, (work for work in self._named_by(given) if not placed[work]))

        joined = partition.groups()
        self.merged_in: Mask = pulled[self._works]
        self.claim_group, self.row_group = joined[self._works], joined[group]

    def _named_by(self, ids: Iterable[str]) -> set[int]:
        return set(self._work_named(keys(ids)).tolist()) - {NONE}

    def _agreeing(self, node: Properties, namesakes: list[int]) -> set[int]:
        """The works of those claims, which share a title with the node, that nothing sets apart from it."""
        kind, works = self.claims.kind, set()
        for claim in namesakes if len(namesakes) <= MOST_NAMESAKES else ():
            other = self.claims[claim]
            if kind.agree(kind.from_node({**node, kind.caption: getattr(other, kind.caption)}), other):
                works.add(self._works.item(claim))
        return works

    @cached_property
    def _titled(self) -> Lookup:
        titled = np.flatnonzero(self.claims.title != NO_TITLE)
        return Lookup((self.claims.title[titled], titled))

    @cached_property
    def _aliased(self) -> Lookup:
        return Lookup(self.claims.aliases)

    def _flags(self, groups: Numbers) -> Mask:
        flags = np.zeros(self._size, dtype=bool)
        flags[groups] = True
        return flags
