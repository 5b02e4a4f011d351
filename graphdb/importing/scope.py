"""What an import compares: all papers, or those that its source can affect. Datasets are always all there."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from functools import cache, cached_property
from io import BytesIO
from typing import IO

import numpy as np

from graphdb.importing.claims import Claims
from graphdb.importing.kinds import PAPERS
from graphdb.importing.links import Ends, read_rejections
from graphdb.importing.lookups import INDEXED, By, describes
from graphdb.importing.namesakes import Namesakes
from graphdb.importing.nodes import NodeWriter
from graphdb.importing.roster import Roster
from graphdb.importing.settled import Settled
from graphdb.ledger.index import Index
from graphdb.ledger.journal import Journal, JournalPart
from graphdb.ledger.keys import Keys, Lookup, key, keys
from graphdb.ledger.readings import Reading, readings_in
from graphdb.ledger.releases import Links
from graphdb.ledger.store import Ledger, SourceReleases, entry_keys
from graphdb.numbering import Mask, Numbers, unpair
from graphdb.records import Dataset, Paper

Read = Callable[[str], bytes]


class Scope:
    """All papers. `sources` are in order of precedence, and `read` gives an entry's content by its key."""

    def __init__(
        self, ledger: Ledger, sources: Mapping[str, SourceReleases], read: Read, spool: IO[bytes]
    ) -> None:
        self.ledger, self.sources, self._read, self._spool = ledger, sources, read, spool

    @cached_property
    def _claims(self) -> Claims[Paper]:
        return Claims(PAPERS, self.sources, self._read, self._spool)

    def claims(self) -> Claims[Paper]:
        return self._claims

    def ids(self) -> list[str] | None:
        """Of the papers' nodes, or None for all."""
        return None

    def journal(self) -> Journal:
        return Journal(self.ledger)

    def links(self, entry: str) -> Links:
        return Links.decode(self._read(entry))

    def readings(self, entry: str) -> list[Reading]:
        return readings_in(entry, self._read(entry))

    def relink(self, before: Iterable[str], after: Iterable[str], own: Iterable[str]) -> None:
        """Be told the keys of the entries with mined uses, and which of them are the source's."""

    def widen(self, papers: NodeWriter[Paper], datasets: NodeWriter[Dataset]) -> bool:
        """Take in what this plan turns out to affect. True if it must then be made again."""
        return False

    def starts(self, papers: Ends) -> Mask | None:
        """By row: the papers whose links are compared, or None for all."""
        return None


class SourceScope(Scope):
    """One source's papers as they were and will be, the loose ones, and all that could be the same works.

    Links are compared for the `starts`: the papers that the source has links or texts of, and those with a
    link to an id that changes its meaning. The papers that they lead to are in the scope too.
    """

    def __init__(self, whole: Scope, source: str, index: Index, settled: Settled, edited: bool) -> None:
        """`edited`: a curator may have changed the graph since it was `settled`."""
        super().__init__(whole.ledger, whole.sources, cache(whole._read), BytesIO())
        ledger, self._index, self._rows = whole.ledger, index, settled.rows
        said = {entry for entry in entry_keys(self.sources) if entry.startswith(INDEXED)}
        index.cover({*said, *ledger.journal})
        self._stating = {entry for entry in said if entry.startswith("links")}
        self._mined: set[str] = set()
        self._read_of: set[str] = set()
        self._starts: set[int] = set()
        self._links, self._readings = cache(self._decoded), cache(super().readings)
        self._chosen: dict[str, Mask] = {}
        self._linking_rows: set[int] = set()
        self._linking_entries: set[str] = set()
        self._describing: list[tuple[int, str, str]] = []
        self._papers = Namesakes(index, self.sources, ledger.journal, self._read)

        own = entry_keys(ledger.sources, source) | entry_keys(self.sources, source)
        self._papers.add_records(entry for entry in own if entry.startswith("papers"))
        loose = set(settled.loose)
        if edited:
            roster = Roster(ledger.graph, PAPERS, Journal(ledger).nodes(PAPERS.label))
            loose.update(roster.node_id[row] for row in np.flatnonzero(roster.curated))
        self._papers.add_nodes(ledger.graph, sorted(loose))
        rejections = read_rejections(ledger.graph)
        self._papers.add(keys(link.end for link in rejections if link.kind == "CITES").tolist())
        stated = map(self._links, (entry for entry in own if entry.startswith("links")))
        starts = [start for links, ids in stated for start in ids[links.positions()[0]].tolist()]
        self._start_from([*starts, *(key(link.start) for link in rejections)])

    def claims(self) -> Claims[Paper]:
        return Claims(PAPERS, self.sources, self._papers.read, BytesIO(), self._papers.crowded())

    def ids(self) -> list[str]:
        return sorted(self._papers.ids)

    def journal(self) -> Journal:
        datasets = self._entries(By.DATASETS, [0], set(self.ledger.journal))
        wanted = {*datasets, *self._papers.row_entries, *self._linking_entries}
        changes = [self._papers.change(entry) for entry in self.ledger.journal if entry in wanted]
        return JournalPart(self.ledger, changes, self._papers.rows, self._linking_rows, self._rows)

    def links(self, entry: str) -> Links:
        chosen = self._chosen.get(entry)
        return Links.of("CITES", ()) if chosen is None else self._links(entry)[0].select(chosen)

    def readings(self, entry: str) -> list[Reading]:
        if entry not in self._read_of:
            return []
        return [reading for reading in self._readings(entry) if key(reading.paper) in self._papers.keys]

    def relink(self, before: Iterable[str], after: Iterable[str], own: Iterable[str]) -> None:
        """All findings that describe a dataset are kept, since together they make its record."""
        old, self._mined = set(before), set(after)
        self._index.cover(self._mined)
        gone, come = (
            {each for entry in side for each in self._readings(entry)}
            for side in (old - self._mined, self._mined - old)
        )
        changed = [*gone ^ come, *(each for entry in own for each in self._readings(entry))]
        describing = self._entries(By.DESCRIBING, [0], self._mined)
        self._describing = [
            (key(reading.paper), finding.dataset, finding.introduced_by)
            for reading in (*gone, *(each for entry in describing for each in self._readings(entry)))
            for finding in filter(describes, reading.findings)
        ]
        self._papers.add(paper for paper, _, _ in self._describing)
        self._start_from(key(reading.paper) for reading in changed)

    def widen(self, papers: NodeWriter[Paper], datasets: NodeWriter[Dataset]) -> bool:
        before, group_of, moved = self._size(), papers.place.group_of, papers.moved()
        self._start_from([*moved.tolist(), *self._leading_to(np.append(moved, datasets.moved()))])
        # A link that a curator has moved to a node must be seen before that node can go.
        if leaving := [*papers.leaving(), *datasets.leaving()]:
            ((linking,),) = self.ledger.graph.read("internal/importing/linking_papers", nodes=leaving)
            self._start_from(map(key, linking))
        # A source may give a paper's links under any of its ids.
        while (
            more := {*group_of.keys[np.isin(group_of.numbers, self._groups(group_of))].tolist()}
            - self._starts
        ):
            self._start_from(more)
        return self._size() != before

    def starts(self, papers: Ends) -> Mask:
        return np.isin(papers.row_group, self._groups(papers.group_of))

    def _groups(self, group_of: Lookup) -> Numbers:
        return group_of(np.fromiter(self._starts, np.uint64))

    def _start_from(self, names: Iterable[int]) -> None:
        new = set(names) - self._starts
        self._starts |= new
        starts, ends = np.fromiter(new, np.uint64), set(new)
        for entry in self._entries(By.START, starts, self._stating):
            links, ids = self._links(entry)
            chosen = np.isin(ids, starts)[links.positions()[0]]
            self._chosen[entry] = chosen | self._chosen.get(entry, False)
            if links.kind == "CITES":
                ends.update(ids[links.positions()[1, chosen]].tolist())
        self._papers.add(ends)

        rows = {
            row for name in self._starts for row in self._papers.rows_of.get(name, ())
        } - self._linking_rows
        self._linking_rows |= rows
        for entry in self._entries(By.START_ROW, [*rows], set(self.ledger.journal)):
            self._linking_entries.add(entry)
            if (change := self._papers.change(entry)).of == "CITES":
                citing, cited = unpair(np.concatenate(change.links()))
                self._papers.add(rows=cited[np.isin(citing, [*rows])].tolist())

        # Which paper introduces a dataset that no catalogue has goes by all the findings that describe it.
        described = {dataset for paper, dataset, _ in self._describing if paper in self._starts}
        introducers = {key(paper) for _, dataset, paper in self._describing if paper and dataset in described}
        if introducers - self._starts:
            self._start_from(introducers)
        self._read_of = self._entries(By.START, [*self._papers.keys], self._mined)

    def _leading_to(self, names: Keys) -> Iterator[int]:
        """The keys of the papers with a link or a finding that ends at an id of these keys."""
        for links, ids in map(self._links, self._entries(By.END, names, self._stating)):
            start, end = links.positions()
            yield from ids[start[np.isin(ids, names)[end]]].tolist()
        wanted = set(names.tolist())
        for entry in self._entries(By.END, names, self._mined):
            for reading in self._readings(entry):
                if any(key(finding.dataset) in wanted for finding in reading.findings):
                    yield key(reading.paper)

    def _entries(self, by: By, values: Keys | list[int], among: Container[str]) -> set[str]:
        return {hit.entry for hit in self._index.find(by.of(values), among)}

    def _decoded(self, entry: str) -> tuple[Links, Keys]:
        links = super().links(entry)
        return links, keys(links.ids)

    def _size(self) -> int:
        links = sum(int(chosen.sum()) for chosen in self._chosen.values())
        return (
            len(self._papers)
            + len(self._linking_rows)
            + links
            + sum(len(self.readings(e)) for e in self._read_of)
        )
