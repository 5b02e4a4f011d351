"""Making the graph agree with the ledger. Every step can be repeated, so any import finishes a killed one."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from graphdb import schema
from graphdb.importing.claims import Claims
from graphdb.importing.kinds import LINK_ENDS, R
from graphdb.importing.links import Ends, LinkWriter, read_links, read_rejections
from graphdb.importing.nodes import NodeWriter
from graphdb.importing.placement import Placement
from graphdb.importing.report import Tally
from graphdb.importing.roster import Roster
from graphdb.importing.works import find_works
from graphdb.ledger.journal import Journal
from graphdb.ledger.keys import NONE, distinct, keys
from graphdb.ledger.releases import Links
from graphdb.ledger.store import Ledger
from graphdb.records import Dataset, Paper

# Indexing text in one go takes half the time of indexing it batch by batch.
BULK_PAPERS = 20_000


@dataclass
class Reconciler:
    """`source` is the one to report on; `read` gives an entry's content by its key."""

    ledger: Ledger
    papers: Claims[Paper]
    datasets: Claims[Dataset]
    read: Callable[[str], bytes]
    source: str
    restore: bool
    tally: Tally

    def run(self) -> None:
        graph, journal, entries = self.ledger.graph, Journal(self.ledger), len(self.ledger.journal)
        papers, datasets = self._nodes(self.papers, journal), self._nodes(self.datasets, journal)
        datasets.update()
        datasets.create()
        papers.update()
        old_papers = papers.roster.node[papers.roster.live]
        if len(papers.to_create) > max(BULK_PAPERS, len(old_papers)):
            with schema.text_index_deferred(graph):
                papers.create()
        else:
            papers.create()

        ends = {"Paper": self._ends(papers), "Dataset": self._ends(datasets)}
        writers = {
            kind: LinkWriter(self.ledger, kind, ends["Paper"], ends[label], self.tally)
            for kind, label in LINK_ENDS.items()
        }
        for source, links in self._said_links():
            writers[links.kind].add_said(links, own=source == self.source)
        row_of = {label: side.rows_of_nodes() for label, side in ends.items()}
        for kind, marked, start, end in read_links(graph, old_papers):
            rows = row_of["Paper"](start.astype(np.uint64)), row_of[LINK_ENDS[kind]](end.astype(np.uint64))
            writers[kind].add_present(*rows, marked)
        for kind, writer in writers.items():
            writer.write(journal.links(kind), read_rejections(graph), self.restore)

        papers.remove()
        datasets.remove()
        if entries and len(self.ledger.journal) > entries:
            Journal(self.ledger).compact(ends, LINK_ENDS)

    def _nodes(self, claims: Claims[R], journal: Journal) -> NodeWriter[R]:
        own, label = claims.of_source(self.source), claims.kind.label
        restoring = own if self.restore else own[:0]
        roster = Roster(self.ledger.graph, claims.kind, journal.nodes(label))
        place = Placement(claims, find_works(claims), roster, restoring)
        deleted = place.deleted[distinct(place.claim_group[own])]
        self.tally.held[label], self.tally.skipped[label] = int((~deleted).sum()), int(deleted.sum())
        return NodeWriter(self.ledger, place, self.tally)

    def _ends(self, nodes: NodeWriter[R]) -> Ends:
        """A node that is about to be removed counts as absent, though another source's links name it."""
        place, present, unclaimed = nodes.place, nodes.place.present(), nodes.unclaimed()
        if unclaimed.any():
            named = np.zeros(len(present) + 1, dtype=bool)  # the last takes the ids that name nothing
            for _, links in self._said_links():
                named[place.group_of(keys(links.ids))] = True
            doubtful = np.flatnonzero(unclaimed & named[:-1])
            present[self.ledger.graph.transaction(lambda tx: nodes.untouched(tx, doubtful))] = False
        # With one more group, which has nothing, NONE is a valid index even in an empty graph.
        return Ends(
            place.group_of,
            np.append(place.main, NONE),
            np.append(present, False),
            np.append(place.deleted, False),
            np.append(place.restored, False),
            place.row_group,
            place.roster.node,
            place.roster.node_id,
        )

    def _said_links(self) -> Iterator[tuple[str, Links]]:
        for source, said in self.ledger.sources.items():
            for key in (key for release in said.releases for key in release if key.startswith("links")):
                yield source, Links.decode(self.read(key))
