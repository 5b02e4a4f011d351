"""What imports have written. Each batch adds an entry in its own transaction; replaying them gives the state.

A node or link that is here but not in the graph was deleted by a curator. One that is in neither is yet to
be written.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import msgspec
import numpy as np
from numpy.typing import NDArray

from graphdb.ledger.store import Entry, Ledger
from graphdb.messagepack import pack, unpack
from graphdb.numbering import Mask, Numbers, among, pairs, run_starts, unpair

FIELD_SLOTS = 12
# `id` and `title` are keys; `version` is a hash of the records that the node was last made from, or 0;
# `fields` holds a hash of each value written; `state` is WRITTEN, REMOVED, or the row that absorbed this one.
ROW = np.dtype(
    [
        ("number", "<i8"),
        ("id", "<u8"),
        ("title", "<u8"),
        ("version", "<u8"),
        ("state", "<i8"),
        ("fields", "<u4", (FIELD_SLOTS,)),
    ]
)
WRITTEN = -1
REMOVED = -2
# The key of each further id under which a row's node is known.
NAME = np.dtype([("number", "<i8"), ("key", "<u8")])

Table = NDArray[np.void]

ROWS_PER_ENTRY = 50_000
LINKS_PER_ENTRY = 1_000_000
SPARE_ENTRIES = 100


class Change(msgspec.Struct, omit_defaults=True):
    """`of` is a label, with rows and all their names, or a link's type, with pairs of row numbers."""

    of: str
    rows: bytes = b""
    names: bytes = b""
    added: bytes = b""
    dropped: bytes = b""

    def links(self) -> tuple[Numbers, Numbers]:
        """Those dropped, then those added."""
        return _unpack(self.dropped), _unpack(self.added)


@dataclass(frozen=True)
class Written:
    """The nodes of one label. `rows[n]` has number `n`; `names` is sorted by number."""

    rows: Table
    names: Table

    def span(self, start: int, count: int = 1) -> slice:
        """Where the names of `count` rows from `start` are."""
        return slice(*self._owners.searchsorted([start, start + count]))

    def names_of(self, number: int) -> list[int]:
        return list(self.names["key"][self.span(number)].tolist())

    @cached_property
    def _owners(self) -> Numbers:
        # Searching a column in place would copy it each time.
        return np.ascontiguousarray(self.names["number"])


class Journal:
    def __init__(self, ledger: Ledger, changes: Iterable[Change] | None = None) -> None:
        self.ledger = ledger
        self._changes: dict[str, list[Change]] = defaultdict(list)
        for change in (
            (unpack(ledger.read(key), Change) for key in ledger.journal) if changes is None else changes
        ):
            self._changes[change.of].append(change)

    def node_entry(self, label: str, rows: Table, names: Table) -> Entry:
        return self._entry(Change(label, rows=rows.tobytes(), names=names.tobytes()))

    def link_entry(self, kind: str, added: Numbers | None = None, dropped: Numbers | None = None) -> Entry:
        return self._entry(Change(kind, added=_pack(added), dropped=_pack(dropped)))

    def paper_rows(self, here: int) -> int:
        """How many the ledger has, when there are so many `here`."""
        return here

    def _entry(self, change: Change) -> Entry:
        return Entry.of("written", pack(change))

    def nodes(self, label: str) -> Written:
        changes = self._changes[label]
        tables = [np.frombuffer(change.rows, ROW) for change in changes]
        rows = np.zeros(max((table["number"].max(initial=-1) for table in tables), default=-1) + 1, ROW)
        # A number can be left out by an interrupted import.
        rows["number"], rows["state"] = np.arange(len(rows)), REMOVED
        latest = np.zeros(len(rows), dtype=np.int64)
        for position, table in enumerate(tables):
            rows[table["number"]], latest[table["number"]] = table, position
        lists = (np.frombuffer(change.names, NAME) for change in changes)
        current = [names[latest[names["number"]] == position] for position, names in enumerate(lists)]
        names = np.concatenate([np.empty(0, NAME), *current])
        return Written(rows, names[np.argsort(names["number"], kind="stable")])

    def versions(self, label: str, number: int) -> Table:
        """One row as each entry since the last compaction had it, oldest first."""
        tables = (np.frombuffer(change.rows, ROW) for change in self._changes[label])
        return np.concatenate([table[table["number"] == number] for table in tables])

    def links(self, kind: str, starts: Mask | None = None) -> Numbers:
        """Sorted pairs of row numbers: all of them, or those that start at the rows `starts`."""
        every = (part for change in self._changes[kind] for part in change.links())
        parts = [part if starts is None else part[starts[part >> 32]] for part in every]
        added = np.repeat(np.arange(len(parts)) % 2 == 1, [len(part) for part in parts])[::-1]
        newest_first = np.concatenate([np.empty(0, np.int64), *parts])[::-1]
        order = np.argsort(newest_first, kind="stable")
        links = newest_first[order]
        standing: Numbers = links[run_starts(links) & added[order]]
        return standing

    def compact(self, labels: Iterable[str], kinds: Iterable[str]) -> None:
        """Rewrite the journal as its outcome, once most of it is outdated or it has many small entries."""
        outcome = list(self._outcome(labels, kinds))
        history = [change for changes in self._changes.values() for change in changes]
        if _size(history) > 2 * _size(outcome) or len(history) > 20 * len(outcome) + SPARE_ENTRIES:
            self.ledger.replace_journal([self._entry(change) for change in outcome])

    def _outcome(self, labels: Iterable[str], kinds: Iterable[str]) -> Iterator[Change]:
        for label in labels:
            written = self.nodes(label)
            for start in range(0, len(written.rows), ROWS_PER_ENTRY):
                names = written.names[written.span(start, ROWS_PER_ENTRY)]
                rows = written.rows[start : start + ROWS_PER_ENTRY]
                yield Change(label, rows=rows.tobytes(), names=names.tobytes())
        for kind in kinds:
            links = self.links(kind)
            for start in range(0, len(links), LINKS_PER_ENTRY):
                yield Change(kind, added=_pack(links[start : start + LINKS_PER_ENTRY]))


class JournalPart(Journal):
    """Some papers' rows, numbered anew from 0, the links that leave the rows `linking`, and all datasets.

    Its entries are written with the ledger's own numbers, of which `count` are taken.
    """

    def __init__(
        self,
        ledger: Ledger,
        changes: Iterable[Change],
        rows: Collection[int],
        linking: Collection[int],
        count: int,
    ) -> None:
        self._numbers, self._count = np.array(sorted(rows), np.int64), count
        starts = np.array(sorted(linking), np.int64)
        super().__init__(
            ledger, (_renumbered(self._within(each, starts), self._numbers.searchsorted) for each in changes)
        )

    def paper_rows(self, here: int) -> int:
        return self._count + here - len(self._numbers)

    def _within(self, change: Change, starts: Numbers) -> Change:
        if change.of == "Dataset":
            return change
        tables = np.frombuffer(change.rows, ROW), np.frombuffer(change.names, NAME)
        rows, names = (table[among(table["number"], self._numbers)].tobytes() for table in tables)
        dropped, added = (_pack(links[among(links >> 32, starts)]) for links in change.links())
        return Change(change.of, rows, names, added, dropped)

    def _entry(self, change: Change) -> Entry:
        def in_ledger(rows: Numbers) -> Numbers:
            numbers, old = rows + self._count - len(self._numbers), rows < len(self._numbers)
            numbers[old] = self._numbers[rows[old]]
            return numbers

        return super()._entry(_renumbered(change, in_ledger))


def _renumbered(change: Change, papers: Callable[[Numbers], Numbers]) -> Change:
    if change.of == "Dataset":
        return change
    rows, names = np.frombuffer(change.rows, ROW).copy(), np.frombuffer(change.names, NAME).copy()
    absorbed = rows["state"] >= 0
    rows["number"], names["number"] = papers(rows["number"]), papers(names["number"])
    rows["state"][absorbed] = papers(rows["state"][absorbed])
    dropped, added = (
        _pack(pairs(papers(start), papers(end) if change.of == "CITES" else end))
        for start, end in map(unpair, change.links())
    )
    return Change(change.of, rows.tobytes(), names.tobytes(), added, dropped)


def _size(changes: list[Change]) -> int:
    return sum(
        len(change.rows) + len(change.names) + len(change.added) + len(change.dropped) for change in changes
    )


def _pack(links: Numbers | None) -> bytes:
    """As differences, which compress far better."""
    return b"" if links is None else np.diff(np.sort(links), prepend=0).astype("<i8").tobytes()


def _unpack(data: bytes) -> Numbers:
    return np.cumsum(np.frombuffer(data, "<i8"), dtype=np.int64)
