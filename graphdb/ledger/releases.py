"""A source's facts as ledger entries: `links` holds pairs of ids, and the other kinds hold records."""

from array import array
from collections.abc import Callable, Iterable
from dataclasses import fields
from typing import IO

import msgspec
import numpy as np

from graphdb.errors import InputError
from graphdb.ledger.store import Entry
from graphdb.messagepack import join, pack, unpack
from graphdb.numbering import Mask, Numbers
from graphdb.records import Dataset, Fact, Link, LinkKind, MinedUse, Paper, TextNames, valid_text

RECORD_BYTES_PER_ENTRY = 2 << 20
LINKS_PER_ENTRY = 250_000
# A key of Neo4j's indexes holds about 8 kB, and a character takes up to four bytes.
LONGEST_ID = 1000

Record = Paper | Dataset | MinedUse | TextNames
ENTRY_KINDS: dict[type[Record], str] = {
    Paper: "papers",
    Dataset: "datasets",
    MinedUse: "uses",
    TextNames: "names",
}


class Links(msgspec.Struct):
    """`ends` holds a start and an end for each link, as positions in `ids`, in little-endian int32."""

    kind: LinkKind
    ids: list[str]
    ends: bytes

    @classmethod
    def decode(cls, content: bytes) -> "Links":
        return unpack(content, cls)

    @classmethod
    def of(cls, kind: LinkKind, pairs: Iterable[tuple[str, str]]) -> "Links":
        ids: dict[str, int] = {}
        ends = [ids.setdefault(end, len(ids)) for pair in pairs for end in pair]
        return cls(kind, list(ids), np.array(ends, "<i4").tobytes())

    def positions(self) -> Numbers:
        """Shape (2, links)."""
        return np.frombuffer(self.ends, "<i4").reshape(-1, 2).T.astype(np.int64)

    def select(self, chosen: Mask) -> "Links":
        ends = np.frombuffer(self.ends, "<i4").reshape(-1, 2)
        used, positions = np.unique(ends[chosen].ravel(), return_inverse=True)
        return Links(self.kind, [self.ids[place] for place in used], positions.astype("<i4").tobytes())


class Release:
    """Reads a stream of facts to its end, into entries in a file. `keys` says where each is."""

    def __init__(self, facts: Iterable[Fact], spool: IO[bytes]) -> None:
        self.keys: dict[str, tuple[int, int]] = {}
        self.nodes = self.links = 0
        self._spool = spool
        records = {record: _RecordBuffer(self, kind) for record, kind in ENTRY_KINDS.items()}
        links: dict[LinkKind, tuple[dict[str, int], array[int]]] = {}
        for fact in facts:
            if not isinstance(fact, Link):
                records[type(fact)].add(fact)
                continue
            kind, start, end = fact
            ids, ends = links.get(kind) or links.setdefault(kind, ({}, array("i")))
            ends.append(ids.setdefault(start, len(ids)))
            ends.append(ids.setdefault(end, len(ids)))
            if len(ends) == 2 * LINKS_PER_ENTRY:
                self._add_links(kind, *links.pop(kind))
        for buffer in records.values():
            buffer.flush()
        for kind, (ids, ends) in links.items():
            self._add_links(kind, ids, ends)

    @property
    def size(self) -> int:
        """In bytes, compressed."""
        return sum(size for _, size in self.keys.values())

    def entry(self, key: str) -> Entry:
        offset, size = self.keys[key]
        self._spool.seek(offset)
        return Entry(key, self._spool.read(size))

    def content(self, key: str, otherwise: Callable[[str], bytes]) -> bytes:
        return self.entry(key).content() if key in self.keys else otherwise(key)

    def add(self, kind: str, content: bytes) -> None:
        entry = Entry.of(kind, content)
        self.keys[entry.key] = self._spool.tell(), self._spool.write(entry.data)

    def _add_links(self, kind: LinkKind, ids: dict[str, int], ends: "array[int]") -> None:
        self.links += len(ends) // 2
        names = [*map(valid_text, ids)]
        self.add("links", pack(Links(kind, names, np.array(ends, "<i4").tobytes())))


class _RecordBuffer:
    def __init__(self, release: Release, kind: str) -> None:
        self.release, self.kind = release, kind
        self.records: list[bytes] = []
        self.size = 0

    def add(self, record: Record) -> None:
        if isinstance(record, Paper | Dataset):
            self._check_ids(record)
            self.release.nodes += 1
        try:
            encoded = pack(record)
        except UnicodeEncodeError:
            encoded = pack(_valid_record(record))
        self.records.append(encoded)
        self.size += len(encoded)
        if self.size >= RECORD_BYTES_PER_ENTRY:
            self.flush()

    def _check_ids(self, record: Paper | Dataset) -> None:
        ids = (record.id, record.doi, getattr(record, "arxiv_id", ""), *record.other_ids)
        if len(record.doi) > LONGEST_ID - len("doi:"):
            raise InputError(
                f"One of the {self.kind}, {record.id[:60]!r}, has a DOI of {len(record.doi):,} characters, "
                "which no real DOI has. Nothing was imported: mend the DOI and import again."
            )
        if not record.id or max(map(len, ids)) > LONGEST_ID:
            raise InputError(
                f"One of the {self.kind}, {record.id[:60]!r}, has an id that is empty or longer than "
                f"{LONGEST_ID} characters. Nothing was imported: mend the id and import again."
            )

    def flush(self) -> None:
        if self.records:
            self.release.add(self.kind, join(self.records))
        self.records, self.size = [], 0


def _valid_record(record: Record) -> dict[str, object]:
    values = {field.name: getattr(record, field.name) for field in fields(record)}
    return {
        name: valid_text(value)
        if isinstance(value, str)
        else [*map(valid_text, value)]
        if isinstance(value, tuple)
        else value
        for name, value in values.items()
    }
