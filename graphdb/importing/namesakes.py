"""Some papers, with every record and journal row that could turn out to be one of them.

Among these, `find_works` and `Placement` decide as they do among all.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache

import numpy as np

from graphdb.connection import Graph
from graphdb.importing.claims import NO_TITLE
from graphdb.importing.grouping import MOST_NAMESAKES
from graphdb.importing.lookups import By, names_of
from graphdb.importing.sameness import are_near
from graphdb.ledger.index import Index
from graphdb.ledger.journal import NAME, ROW, Change
from graphdb.ledger.keys import Keys, key
from graphdb.ledger.store import SourceReleases
from graphdb.messagepack import join, split, unpack
from graphdb.records import Paper, as_texts

Place = tuple[str, int]
# So many records are surely of too many works for their title's end to propose any pair.
CROWD = 10 * MOST_NAMESAKES


class Namesakes:
    """`keys` have been followed. `ids` are those that their nodes may have, and `rows` their rows' numbers.

    `rows_of` leads from the key of an id to the rows that have or had it, and `row_entries` hold those rows.
    """

    def __init__(
        self,
        index: Index,
        sources: Mapping[str, SourceReleases],
        journal: Sequence[str],
        read: Callable[[str], bytes],
    ) -> None:
        self.keys: set[int] = set()
        self.ids: set[str] = set()
        self.rows: set[int] = set()
        self.rows_of: dict[int, set[int]] = defaultdict(set)
        self.row_entries: set[str] = set()
        self.change = cache(lambda entry: unpack(read(entry), Change))
        self._raw = cache(lambda entry: split(read(entry)))
        self._index, self._journal = index, set(journal)
        self._sources: dict[str, set[str]] = {}
        for name, said in sources.items():
            for entry in (entry for keys in said.releases for entry in keys if entry.startswith("papers")):
                self._sources.setdefault(entry, set()).add(name)
        self._positions: dict[str, set[int]] = defaultdict(set)
        self._crowded: set[int] = set()

    def __len__(self) -> int:
        return len(self.ids) + len(self.rows) + sum(map(len, self._positions.values()))

    def read(self, entry: str) -> bytes:
        """A `papers` entry with only these records."""
        return join([self._raw(entry)[position] for position in sorted(self._positions.get(entry, ()))])

    def crowded(self) -> Keys:
        """The keys of the titles' ends that too many records have, most of which are not here."""
        return np.fromiter(self._crowded, np.uint64)

    def add_records(self, entries: Iterable[str]) -> None:
        self.add(places=[(entry, at) for entry in entries for at in range(len(self._raw(entry)))])

    def add_nodes(self, graph: Graph, ids: list[str]) -> None:
        self.ids.update(ids)
        names = [*map(key, ids)]
        for node, merged in graph.read("internal/importing/identities", ids=ids) if ids else ():
            names += [*names_of(Paper.from_node(node))[0], *map(key, as_texts(merged))]
        self.add(names)

    def add(self, names: Iterable[int] = (), rows: Iterable[int] = (), places: Iterable[Place] = ()) -> None:
        new_names, new_rows, new_places = set(names), set(rows), set(places)
        while new_names or new_rows or new_places:
            new_names -= self.keys | {NO_TITLE, 0}
            new_rows -= self.rows
            self.keys |= new_names
            self.rows |= new_rows
            named = By.NAME.of([*new_names])
            new_places.update(hit[1:] for hit in self._index.find(named, self._sources))
            of_records, new_places = self._take_records(new_places)
            entries = self._index.find(np.append(named, By.ROW.of([*new_rows])), self._journal)
            of_rows, new_rows = self._take_rows({hit.entry for hit in entries}, new_names, new_rows)
            new_names = of_records | of_rows

    def _take_records(self, places: set[Place]) -> tuple[set[int], set[Place]]:
        """Their names, and the records that share a title's end by which one of them may be another work."""
        names: set[int] = set()
        ending: dict[int, list[tuple[str, Paper]]] = defaultdict(list)
        for entry, position in places:
            if position not in self._positions[entry]:
                self._positions[entry].add(position)
                own, ends = names_of(paper := self._paper(entry, position))
                self.ids.add(paper.id)
                names.update(own)
                for end in ends:
                    ending[end].append((entry, paper))

        holders: dict[int, set[Place]] = defaultdict(set)
        ends = [end for end in ending if end not in self._crowded]
        for asked, entry, position in self._index.find(By.TITLE_END.of(ends), self._sources, most=CROWD + 1):
            holders[ends[asked]].add((entry, position))
        near: set[Place] = set()
        for end, others in holders.items():
            if len(others) > CROWD:
                self._crowded.add(end)
            elif any(
                are_near(paper, self._paper(*other))
                for entry, paper in ending[end]
                if paper.year and paper.authors
                for other in others
                if self._sources[other[0]] != self._sources.get(entry)
            ):
                near |= others
        return names, near

    def _take_rows(self, entries: set[str], names: set[int], rows: set[int]) -> tuple[set[int], set[int]]:
        """The names and numbers of the rows that have one of these, in any of their versions."""
        keys, numbers = np.fromiter(names, np.uint64), np.fromiter(rows, np.int64)
        found_names, found_rows = set[int](), set[int]()
        for change in map(self.change, entries):
            table, more = np.frombuffer(change.rows, ROW), np.frombuffer(change.names, NAME)
            wanted = np.append(numbers, more["number"][np.isin(more["key"], keys)])
            table = table[
                np.isin(table["id"], keys)
                | np.isin(table["title"], keys)
                | np.isin(table["number"], wanted)
                | np.isin(table["state"], numbers)
            ]
            ids = [
                *table[["number", "id"]].tolist(),
                *more[np.isin(more["number"], table["number"])].tolist(),
            ]
            for number, name in ids:
                self.rows_of[name].add(number)
            found_names.update(table["title"].tolist(), (name for _, name in ids))
            found_rows.update(table["number"].tolist(), table["state"][table["state"] >= 0].tolist())
        self.row_entries |= entries
        return found_names, found_rows

    def _paper(self, entry: str, position: int) -> Paper:
        return unpack(self._raw(entry)[position], Paper)
