"""Which node each work belongs on: the sources' claims, the journal and today's graph, side by side."""

from collections.abc import Iterator
from typing import Generic

import numpy as np

from graphdb.connection import Graph
from graphdb.importing.claims import NO_TITLE, Claims
from graphdb.importing.kinds import R
from graphdb.importing.works import MOST_NAMESAKES, Partition, follow
from graphdb.ledger.fields import CURATED, Properties, value_hash
from graphdb.ledger.journal import ROW, WRITTEN, Written
from graphdb.ledger.keys import NONE, Lookup, Mask, Numbers, key, keys, run_starts
from graphdb.records import as_text, as_texts

NODES_PER_READ = 5000


class Placement(Generic[R]):
    """A group is what should be one node: some claims, some of the journal's rows, or both.

    A node that the journal lacks is a curator's, and gets a row here.

    By row: `rows`, `node` (Neo4j's internal id, or NONE), `node_id`, `row_group`.
    By claim: `claim_group`, and `merged_in` if it is in its group by a curator's merge.
    By group: `main` (the row that stands for it, or NONE), `claimed`, `deleted`, `restored`.
    """

    def __init__(
        self, graph: Graph, claims: Claims[R], works: Numbers, written: Written, restoring: Numbers
    ) -> None:
        self.claims: Claims[R] = claims
        self.written = written
        self._graph, self._works = graph, works
        self._by_name = Lookup((claims.id, works), (claims.other_ids[0], works[claims.other_ids[1]]))
        self._local_names: list[tuple[str, int]] = []
        self._read_nodes()
        rows = self.rows
        self.active: Mask = rows["state"] < 0
        self._live: Mask = self.node >= 0
        self._gone: Mask = (rows["state"] == WRITTEN) & ~self._live & (rows["version"] != 0)
        self._size = len(claims) + len(rows)

        self.claim_group = works
        self.row_group = self._works_of_rows()
        self._adopt(self._ever_deleted() & ~self._flags(works[restoring]))
        self._follow_curator()

        # The curator's choice survives a merge of two nodes: a survivor of theirs, or else a node of theirs.
        survivor = np.isin(rows["number"], list(self.merged_ids))
        own = rows["fields"][:, 0] == CURATED
        order = np.lexsort((~own, ~survivor, ~self._gone, ~self._live, self.row_group))
        self.rows_by_group: Numbers = order[self.active[order]]
        first = self.rows_by_group[run_starts(self.row_group[self.rows_by_group])]
        self.main: Numbers = np.full(self._size, NONE)
        self.main[self.row_group[first]] = first
        self.claimed = self._flags(self.claim_group)
        absent = self._ever_deleted() & ~self._flags(self.row_group[self._live])
        self.restored: Mask = absent & self._flags(self.claim_group[restoring])
        self.deleted: Mask = absent & ~self.restored

        named, names = written.names["number"], written.names["key"]
        self.group_of = Lookup(
            (claims.id, self.claim_group),
            (rows["id"][self._live], self.row_group[self._live]),
            (claims.other_ids[0], self.claim_group[claims.other_ids[1]]),
            (
                keys(name for name, _ in self._local_names),
                self.row_group[[row for _, row in self._local_names]],
            ),
            (rows["id"], self.row_group),
            (names, self.row_group[named]),
        )

    def present(self) -> Mask:
        """By group: whether it has a node."""
        return self._flags(self.row_group[self.node >= 0])

    def add_rows(self, groups: Numbers) -> None:
        """Give these groups, which have none, a row each."""
        self.main[groups] = np.arange(len(self.rows), len(self.rows) + len(groups))
        self._grow(len(groups))
        self.row_group = np.concatenate([self.row_group, groups])

    def _grow(self, count: int) -> None:
        added = np.zeros(count, ROW)
        added["number"], added["state"] = np.arange(len(self.rows), len(self.rows) + count), WRITTEN
        self.rows = np.concatenate([self.rows, added])
        self.node = np.concatenate([self.node, np.full(count, NONE)])
        self.node_id += [""] * count

    def _read_nodes(self) -> None:
        self.rows = self.written.rows.copy()
        self.node: Numbers = np.full(len(self.rows), NONE)
        self.node_id = [""] * len(self.rows)
        self.merged_ids: dict[int, tuple[str, ...]] = {}
        self._added_ids: list[tuple[int, R]] = []
        kind = self.claims.kind
        written = np.flatnonzero(self.rows["state"] == WRITTEN)
        row_of = Lookup((self.rows["id"][written], written))
        for block in self._graph.read("internal/importing/nodes", label=kind.label):
            ids = keys(block["ids"])
            numbers = row_of(ids)
            if len(new := np.flatnonzero(numbers == NONE)):
                numbers[new] = np.arange(len(self.rows), len(self.rows) + len(new))
                self._grow(len(new))
                self.rows["id"][numbers[new]] = ids[new]
                self.rows["fields"][numbers[new], 0] = CURATED
            self.node[numbers] = block["nodes"]
            number_of = dict(zip(block["ids"], numbers.tolist(), strict=True))
            for identifier, number in number_of.items():
                self.node_id[number] = identifier
            for identifier, merged in block["merged"]:
                self.merged_ids[number_of[identifier]] = as_texts(merged)
            for identifier, *values in block["known_as"]:
                hashes = self.rows["fields"][number_of[identifier]]
                edits = {
                    name: as_text(value)
                    for name, value in zip(("doi", "arxiv_id"), values, strict=True)
                    if value and name in kind.fields and value_hash(value) != hashes[kind.fields.index(name)]
                }
                if edits:
                    self._added_ids.append(
                        (number_of[identifier], kind.from_node({"id": identifier, **edits}))
                    )

    def _works_of_rows(self) -> Numbers:
        """By a row's id, else by its other ids. Failing both, the rows of one id form a group apart."""
        rows, names = self.rows, self.written.names
        group = self._by_name(rows["id"])
        found = self._by_name(names["key"])
        useful = (found >= 0) & (group[names["number"]] == NONE)
        group[names["number"][useful]] = found[useful]

        # Of a node that is gone, only the title is left to know it by when a source gives it a new id.
        if len(
            lost := np.flatnonzero((group == NONE) & ~self._live & self.active & (rows["title"] != NO_TITLE))
        ):
            free = ~self._flags(group[(group >= 0) & self.active])[self._works]
            by_title = Lookup((self.claims.title[free], self._works[free]))
            for row in lost[by_title(rows["title"][lost]) >= 0].tolist():
                if len(candidates := set(by_title.every(rows["title"].item(row)))) == 1:
                    group[row] = candidates.pop()

        apart = len(self.claims) + Lookup((rows["id"][self.active], rows["number"][self.active]))(rows["id"])
        absorbed_by = follow(np.where(self.active, rows["number"], rows["state"]))
        self._absorbed_by = absorbed_by
        return np.where(group == NONE, apart, group)[absorbed_by]

    def _ever_deleted(self) -> Mask:
        """By group: whether a curator deleted a node under one of its ids."""
        names = self.written.names
        named = self._by_name(names["key"][self._gone[names["number"]]])
        return self._flags(np.concatenate([self.row_group[self._gone], self.claim_group[named[named >= 0]]]))

    def _adopt(self, deleted: Mask) -> None:
        """Put a work that has no node on one that no source describes, if an id or the title agrees."""
        claims, kind, works = self.claims, self.claims.kind, self._works
        free = ~deleted & ~self._flags(self.row_group[self._live])
        local = self._live & (self.row_group >= len(claims))
        if not free[works].any():
            local &= self.rows["fields"][:, 0] == CURATED
        if not local.any():
            return
        titled = np.flatnonzero(claims.title != NO_TITLE)
        by_title = Lookup((claims.title[titled], titled))
        by_alias = Lookup(claims.aliases)
        moved = np.arange(self._size)
        caption = kind.fields[1]
        for row, node in self._nodes(np.flatnonzero(local)):
            record = kind.from_node(node)
            self._local_names += [(name, row) for name in kind.ids(record)]
            title, *aliases = (key(text) for text in kind.titles(record))
            found = set(self._by_name(keys(kind.ids(record))).tolist()) - {NONE}
            for namesakes in (
                by_title.every(title),
                by_title.every(self.rows["title"].item(row)),  # as it was before a curator renamed it
                [*by_alias.every(title), *(claim for alias in aliases for claim in by_title.every(alias))],
            ):
                for claim in namesakes if not found and len(namesakes) <= MOST_NAMESAKES else ():
                    other = claims[claim]
                    if kind.agree(kind.from_node({**node, caption: getattr(other, caption)}), other):
                        found.add(works.item(claim))
            if len(found) == 1 and free[work := found.pop()]:
                moved[self.row_group[row]], free[work] = work, False
        self.row_group = moved[self.row_group]

    def _follow_curator(self) -> None:
        """Join the groups that a curator merged, and send a new work to the node that they gave its id."""
        partition = Partition(np.arange(self._size))
        rows, group = self.rows, self.row_group
        by_id = Lookup((rows["id"], group))
        # A curator who makes a node under a merged id again has undone that merge.
        standing = Lookup((rows["id"][self._live], group[self._live]))
        living = self._flags(group[self._live])
        pulled = np.zeros(self._size, dtype=bool)

        def pull(row: int, others: Numbers) -> None:
            others = others[(others >= 0) & (others != group[row])]
            pulled[others] = True
            partition.join([group.item(row), *others.tolist()])

        for row, merged in self.merged_ids.items():
            self._local_names += [(name, row) for name in merged]
            names = keys(merged)
            named = self._by_name(names)
            # A DOI is too often mistaken to cost another paper its node.
            named[np.array([name.startswith("doi:") for name in merged], dtype=bool) & living[named]] = NONE
            pull(row, np.stack([named, by_id(names)])[:, standing(names) == NONE].ravel())
        placed = self._flags(group[self._live | self._gone])
        for row, record in self._added_ids:
            if group[row] < len(self.claims):
                named = self._by_name(keys(self.claims.kind.ids(record)))
                pull(row, named[~placed[named]])

        joined = partition.groups()
        self.merged_in: Mask = pulled[self._works]
        self.claim_group = joined[self._works]
        self.row_group = joined[group][self._absorbed_by]

    def _nodes(self, rows: Numbers) -> Iterator[tuple[int, Properties]]:
        kind = self.claims.kind
        for start in range(0, len(rows), NODES_PER_READ):
            batch = {self.node_id[row]: row for row in rows[start : start + NODES_PER_READ].tolist()}
            for found in self._graph.read(f"internal/nodes/{kind.plural}", ids=list(batch)):
                yield batch[found[0]["id"]], found[0]

    def _flags(self, groups: Numbers) -> Mask:
        flags = np.zeros(self._size, dtype=bool)
        flags[groups] = True
        return flags
