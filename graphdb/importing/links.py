"""Creating and removing links. An imported link carries `imported: true`; any other is a curator's."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from graphdb.connection import Graph, Transaction
from graphdb.importing.batches import Overtaken, batches, disjoint_neighbours, watching_for_curators
from graphdb.importing.report import COUNTED_AS, Tally
from graphdb.ledger.journal import Journal
from graphdb.ledger.keys import Lookup, keys
from graphdb.ledger.releases import Links
from graphdb.ledger.store import Entry
from graphdb.numbering import NONE, Mask, Numbers, among, distinct, drained, pairs, unpair
from graphdb.overlapping import in_twos
from graphdb.progress import progress_bar
from graphdb.records import Link, LinkKind, as_text

LINKS_PER_BATCH = 25_000
EXAMPLES = 5


@dataclass(frozen=True)
class Ends:
    """The nodes of one label, once they are written. Links are worked out as pairs of the journal's rows.

    By group: `main`, `present`, `deleted`, `restored`. By row: `row_group`, `node`, `node_id`.
    """

    group_of: Lookup
    main: Numbers
    present: Mask
    deleted: Mask
    restored: Mask
    row_group: Numbers
    node: Numbers
    node_id: list[str]

    def standing_for(self, rows: Numbers) -> Numbers:
        return self.main[self.row_group[rows]]

    def rows_named(self, ids: list[str]) -> Numbers:
        groups = self.group_of(keys(ids))
        return np.where(groups >= 0, self.main[groups], NONE)

    def rows_present(self, ids: list[str]) -> Numbers:
        groups = self.group_of(keys(ids))
        return np.where(self.present[groups], self.main[groups], NONE)

    def rows_of_nodes(self) -> Lookup:
        rows = np.flatnonzero(self.node >= 0)
        return Lookup((self.node[rows].astype(np.uint64), rows))


class Settled(NamedTuple):
    """Sorted. `decided` links are in the graph, or were deleted or rejected by a curator."""

    imported: Numbers
    decided: Numbers


class LinkWriter:
    """The links of one type: gather what sources say and what the graph holds, then `write`."""

    def __init__(self, journal: Journal, kind: LinkKind, starts: Ends, ends: Ends, tally: Tally) -> None:
        self.journal, self.ledger, self.tally = journal, journal.ledger, tally
        self.kind, self.starts, self.ends = kind, starts, ends
        self._said: list[Numbers] = []
        self._own: list[Numbers] = []
        self._own_of_deleted: list[Numbers] = []
        self._present: list[Numbers] = []
        self._marked: list[Numbers] = []

    def add_said(self, links: Links, own: bool) -> None:
        """`own` links are those of the source being imported, which the report is about."""
        names, positions = keys(links.ids), links.positions()
        start, end = self.starts.group_of(names)[positions[0]], self.ends.group_of(names)[positions[1]]
        named = (start >= 0) & (end >= 0)
        known = (
            named
            & (self.starts.present | self.starts.deleted)[start]
            & (self.ends.present | self.ends.deleted)[end]
        )
        proper = (start != end) | (self.starts is not self.ends)
        whole = named & self.starts.present[start] & self.ends.present[end]
        said = pairs(self.starts.main[start], self.ends.main[end])[whole & proper]
        self._said.append(said)
        if own:
            self._own.append(said)
            self._own_of_deleted.append(pairs(start, end)[known & ~whole & proper])
            self.tally.unknown[self.kind] += int((~known).sum())
            for a, b in islice(positions.T[~known], EXAMPLES - len(self.tally.examples)):
                self.tally.examples.append(Link(self.kind, links.ids[a], links.ids[b]))

    def add_present(self, start: Numbers, end: Numbers, marked: bool) -> None:
        links = pairs(start, end)[(start >= 0) & (end >= 0)]
        self._present.append(links)
        if marked:
            self._marked.append(links)

    def said(self) -> Numbers:
        """The links that have been gathered from sources, sorted."""
        return _gathered(list(self._said))

    def own(self) -> Numbers:
        return _gathered(list(self._own))

    def confine(self, starts: Mask) -> None:
        """Forget the links that do not start at these rows."""
        self._said = [said[starts[unpair(said)[0]]] for said in self._said]

    def write(self, journal: Numbers, every_rejection: list[Link], restore: bool) -> Settled:
        said, own, present, marked = map(_gathered, (self._said, self._own, self._present, self._marked))
        journal_now = self._as_now(journal)
        written = distinct(journal_now)
        rejections = [link for link in every_rejection if link.kind == self.kind]
        rejected = pairs(
            self.starts.rows_named([link.start for link in rejections]),
            self.ends.rows_named([link.end for link in rejections]),
        )

        missing = said[~among(said, present)]
        barred = among(missing, written) | among(missing, distinct(rejected))
        if restore:
            start, end = unpair(missing)
            barred &= ~among(missing, own)
            barred &= ~(
                self.starts.restored[self.starts.row_group[start]]
                | self.ends.restored[self.ends.row_group[end]]
            )
        withheld = int(among(missing[barred], own).sum())
        self.tally.held[self.kind] = len(own) - withheld
        self.tally.skipped[self.kind] = withheld + len(_gathered(self._own_of_deleted))

        # Note rejections, and a curator's own copies of sources' links, so that deleting those holds too.
        noted = np.concatenate(
            [said[among(said, present)], rejected[(rejected >= 0) & ~among(rejected, present)]]
        )
        if len(noted := distinct(noted[~among(noted, written)])):
            self.ledger.record(lambda _: self.journal.link_entry(self.kind, added=noted))

        unsaid = marked[~among(marked, said)]
        ours = among(unsaid, written)
        # Marked, but never written there: a curator moved it, or changed the id at one end.
        for batch in batches(unsaid[~ours], LINKS_PER_BATCH, "Keeping moved links"):
            self.ledger.graph.transaction(
                partial(self._run, query="release_links", links=batch, delete=False)
            )
        self._remove(unsaid[ours], journal, journal_now)
        self._create(missing[~barred], len(every_rejection))
        if restore and (
            undone := [
                link for link, pair in zip(rejections, rejected, strict=True) if pair in missing[~barred]
            ]
        ):
            self.ledger.graph.write(
                "internal/importing/forget_rejections", links=[list(link) for link in undone]
            )
        # Sorting millions of citations again would serve nobody.
        if self.kind == "CITES":
            return Settled(said[:0], said[:0])
        known = distinct(np.concatenate([said, present, written, rejected]))
        imported = distinct(np.concatenate([marked, missing[~barred]]))
        return Settled(imported, known[~among(known, unsaid[ours])])

    def _as_now(self, journal: Numbers) -> Numbers:
        start, end = unpair(journal)
        return pairs(self.starts.standing_for(start), self.ends.standing_for(end))

    def _create(self, links: Numbers, rejections: int) -> None:
        """`rejections` is how many there were when `links` were chosen."""
        created: list[int] = []

        def write(batch: Numbers) -> None:
            def work(tx: Transaction) -> Entry:
                self._run(tx, "create_links", batch, rejections=rejections)
                return self.journal.link_entry(self.kind, added=batch)

            if len(batch):
                self.ledger.record(work)
            created.append(len(batch))
            bar.update(len(batch))

        try:
            with progress_bar(f"Adding {COUNTED_AS[self.kind]}", len(links)) as bar:
                for series in disjoint_neighbours(links, LINKS_PER_BATCH):
                    list(in_twos(write, series))
        finally:
            self.tally.added[self.kind] += sum(created)

    def _remove(self, links: Numbers, journal: Numbers, journal_now: Numbers) -> None:
        going = among(journal_now, links)
        order = np.argsort(journal_now[going])
        entries, now = journal[going][order], journal_now[going][order]
        for batch in batches(links, LINKS_PER_BATCH, f"Removing {COUNTED_AS[self.kind]}"):
            self._remove_batch(
                batch, entries[now.searchsorted(batch[0]) : now.searchsorted(batch[-1], "right")]
            )

    def _remove_batch(self, links: Numbers, entries: Numbers) -> None:
        deleted = 0

        def work(tx: Transaction) -> Entry:
            nonlocal deleted
            deleted = self._run(tx, "release_links", links, delete=True)
            return self.journal.link_entry(self.kind, dropped=entries)

        self.ledger.record(work)
        self.tally.removed[self.kind] += deleted

    def _run(self, tx: Transaction, query: str, links: Numbers, **parameters: int) -> int:
        return run_on_links(tx, query, (self.starts, self.ends), links, kind=self.kind, **parameters)


def run_on_links(
    tx: Transaction, query: str, sides: tuple[Ends, Ends], links: Numbers, **parameters: object
) -> int:
    """Each node is sent once, by its internal id. Those are reused, so its `id` is checked too."""
    nodes: list[int] = []
    ids: list[str] = []
    positions = []
    for side, rows in zip(sides, unpair(links), strict=True):
        used, position = np.unique(rows, return_inverse=True)
        positions.append((position + len(nodes)).tolist())
        nodes += side.node[used].tolist()
        ids += map(side.node_id.__getitem__, used.tolist())
        if len(positions) == 1:
            tx.touched.update(ids)
    with watching_for_curators():
        found = tx.run(
            f"internal/importing/{query}",
            nodes=nodes,
            ids=ids,
            starts=positions[0],
            ends=positions[1],
            **parameters,
        )
    if not found:
        raise Overtaken
    return int(found[0][0])


def read_rejections(graph: Graph) -> list[Link]:
    """The links that a curator has turned down, by the ids that their ends had then."""
    rows = graph.read("internal/importing/rejections")
    return [Link(row["kind"], as_text(row["start"]), as_text(row["end"])) for row in rows]


def read_links(graph: Graph, papers: Numbers) -> Iterator[tuple[LinkKind, bool, Numbers, Numbers]]:
    """The links that leave these papers, in blocks: the type, whether imported, and internal ids."""
    with progress_bar("Reading links", unit="link") as bar:
        for kind, marked, links in graph.pages("internal/importing/links", np.sort(papers).tolist()):
            bar.update(len(links))
            yield kind, marked, *unpair(np.array(links))


def _gathered(parts: list[Numbers]) -> Numbers:
    return distinct(drained(parts))
