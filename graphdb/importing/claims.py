"""Every source's records of one kind. The records wait in a file; memory holds a few integers for each."""

from array import array
from collections.abc import Callable, Mapping
from typing import IO, Generic

import numpy as np
from xxhash import xxh3_64_intdigest

from graphdb.importing.kinds import Kind, R
from graphdb.ledger.keys import Keys, key
from graphdb.ledger.store import SourceReleases
from graphdb.messagepack import split, unpack
from graphdb.numbering import Numbers
from graphdb.progress import progress_bar

NO_TITLE = key("")
TITLE_END = 16  # letters and digits


def title_ends(title: str) -> tuple[int, int]:
    return key(title[:TITLE_END]), key(title[-TITLE_END:])


class Claims(Generic[R]):
    """A claim is one source's record of one paper or dataset. Claims are numbered by precedence, best first.

    Within a source a later addition comes first, then the fuller record. `source` is a position in
    `sources`; `other_ids` and `aliases` are keys, each with the number of its claim.
    """

    def __init__(
        self,
        kind: Kind[R],
        sources: Mapping[str, SourceReleases],
        read: Callable[[str], bytes],
        spool: IO[bytes],
        crowded: Keys | None = None,
    ) -> None:
        """`sources` are in order of precedence. `crowded` are ends of titles that are to propose no pair."""
        self.kind = kind
        self.sources = list(sources)
        self._spool = spool
        entries = [
            (source, age, entry)
            for source, name in enumerate(self.sources)
            for age, release in enumerate(reversed(sources[name].releases))
            for entry in release
            if entry.startswith(kind.plural)
        ]
        table, other_ids, aliases = array("Q"), array("Q"), array("Q")
        count = offset = 0
        with progress_bar(f"Identifying {kind.plural}", len(entries), "part") as bar:
            for source, age, entry in entries:
                for raw in split(read(entry)):
                    record, size = unpack(raw, kind.record), spool.write(raw)
                    title, *more = kind.titles(record)
                    table.extend((source, age, offset, size, xxh3_64_intdigest(raw), key(record.id)))
                    table.extend((key(title), *title_ends(title)))
                    for identifier in kind.ids(record):
                        if identifier != record.id:
                            other_ids.extend((key(identifier), count))
                    for alias in filter(None, more):
                        aliases.extend((key(alias), count))
                    count, offset = count + 1, offset + size
                bar.update()

        columns = np.frombuffer(table, np.uint64).reshape(-1, 9).T
        order = np.lexsort((columns[4], ~columns[3], columns[1], columns[0]))
        self.source: Numbers = columns[0, order].astype(np.int64)
        self._offset: Keys = columns[2, order]
        self._size: Keys = columns[3, order]
        self.digest: Keys = columns[4, order]
        self.id: Keys = columns[5, order]
        self.title: Keys = columns[6, order]
        ends = columns[7:, order]
        self.title_ends: Keys = ends if crowded is None else np.where(np.isin(ends, crowded), self.id, ends)
        number = np.argsort(order)
        self.other_ids, self.aliases = (_by_claim(found, number) for found in (other_ids, aliases))
        self._id_bounds = np.searchsorted(self.other_ids[1], np.arange(count + 1))

    def __len__(self) -> int:
        return len(self.id)

    def __getitem__(self, claim: int) -> R:
        self._spool.seek(self._offset.item(claim))
        return unpack(self._spool.read(self._size.item(claim)), self.kind.record)

    def names(self, claim: int) -> list[int]:
        """The keys of all its ids."""
        others = self.other_ids[0][self._id_bounds.item(claim) : self._id_bounds.item(claim + 1)]
        return [self.id.item(claim), *others.tolist()]

    def of_source(self, name: str) -> Numbers:
        return np.flatnonzero(self.source == (self.sources.index(name) if name in self.sources else -1))


def _by_claim(found: "array[int]", number: Numbers) -> tuple[Keys, Numbers]:
    keys, positions = np.frombuffer(found, np.uint64).reshape(-1, 2).T
    claims = number[positions]
    order = np.lexsort((keys, claims))
    return keys[order], claims[order]
