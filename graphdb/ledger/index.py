"""Which entries of the ledger hold a key. Entries never change, so this is a cache on disk, safe to delete.

A file lists some entries on its first line, then sorted integers: 40 bits of a key, and 24 for its place.
"""

import json
import mmap
import secrets
from collections.abc import Callable, Collection, Container, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from graphdb.ledger.keys import Keys
from graphdb.numbering import Numbers
from graphdb.replacing import replacing_bytes

PLACE = np.uint64((1 << 24) - 1)
KEYS_PER_FILE = 2_000_000
MOST_SMALL_FILES = 8

# The keys in an entry, and for each the position there of what holds it.
Held = tuple[Keys, Numbers]


class Hit(NamedTuple):
    """`asked` is a position among the keys that were looked up. Very rarely, the hit is another key's."""

    asked: int
    entry: str
    position: int


@dataclass(eq=False)
class _Segment:
    """The places of `entries[n]` start at `bounds[n]`. It has no `path` until it is saved."""

    entries: list[str]
    bounds: Numbers
    values: Keys
    path: Path | None = None

    @classmethod
    def of(cls, parts: dict[str, Held]) -> "_Segment":
        bounds = np.cumsum([0, *(int(places.max(initial=0)) + 1 for _, places in parts.values())])
        values = np.concatenate(
            [
                keys & ~PLACE | (places + bound).astype(np.uint64)
                for (keys, places), bound in zip(parts.values(), bounds, strict=False)
            ]
        )
        values.sort()
        return cls(list(parts), bounds, values)

    @classmethod
    def mapped(cls, path: Path) -> "_Segment":
        with path.open("rb") as file:
            memory = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        entries, bounds, count = json.loads(header := memory.readline())
        return cls(entries, np.array(bounds), np.frombuffer(memory, "<u8", count, len(header)), path)

    def save(self, folder: Path) -> None:
        header = json.dumps([self.entries, self.bounds.tolist(), len(self.values)]).encode()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with replacing_bytes(path := folder / f"{secrets.token_hex(8)}.keys") as file:
            file.write(header + b" " * (-(len(header) + 1) % 8) + b"\n")
            file.write(self.values.astype("<u8", copy=False).data)
        self.path, self.values = path, self.mapped(path).values

    def parts(self) -> Iterator[tuple[str, Held]]:
        values = self.values[np.argsort(self.values & PLACE)]
        places = (values & PLACE).astype(np.int64)
        ends = np.searchsorted(places, self.bounds)
        for entry, bound, start, end in zip(self.entries, self.bounds, ends, ends[1:], strict=False):
            yield entry, (values[start:end], places[start:end] - bound)


class Index:
    """Without a `folder`, or room in it, it lasts for one command."""

    def __init__(self, folder: Path | None, held_by: Callable[[str], Held]) -> None:
        self._folder, self._held_by = folder, held_by
        self._segments: list[_Segment] = []
        for path in sorted(folder.glob("*.keys")) if folder else ():
            try:
                self._segments.append(_Segment.mapped(path))
            except ValueError:
                _discard(path)

    def cover(self, entries: Collection[str]) -> None:
        """Take in those of the entries that it lacks."""
        known = {entry for segment in self._segments for entry in segment.entries}
        self._add((entry, self._held_by(entry)) for entry in sorted(entries) if entry not in known)

    def find(self, keys: Keys, among: Container[str], most: int | None = None) -> Iterator[Hit]:
        """In the entries `among` some. Each file tells at `most` so many for a key."""
        for segment in self._segments:
            first = segment.values.searchsorted(keys & ~PLACE)
            counts = (segment.values.searchsorted(keys | PLACE, side="right") - first).clip(0, most)
            asked = np.repeat(np.arange(len(keys)), counts)
            found = segment.values[(first - np.cumsum(counts) + counts)[asked] + np.arange(len(asked))]
            places = (found & PLACE).astype(np.int64)
            numbers = segment.bounds.searchsorted(places, side="right") - 1
            entries = map(segment.entries.__getitem__, numbers.tolist())
            hits = map(Hit, asked.tolist(), entries, (places - segment.bounds[numbers]).tolist())
            yield from (hit for hit in hits if hit.entry in among)

    def keep(self, entries: Collection[str]) -> None:
        """Leave on disk what the next command needs for these entries, and little else."""
        self.cover(entries)
        small = [each for each in self._segments if len(each.values) < KEYS_PER_FILE // 10]
        going = [
            each
            for each in self._segments
            if 2 * sum(entry in entries for entry in each.entries) <= len(each.entries)
            or (each in small and (each.path is None or len(small) > MOST_SMALL_FILES))
        ]
        self._segments = [each for each in self._segments if each not in going]
        self._add(part for each in going for part in each.parts() if part[0] in entries)
        for segment in self._segments:
            self._save(segment)
        for path in filter(None, (each.path for each in going)):
            _discard(path)

    def _add(self, parts: Iterator[tuple[str, Held]]) -> None:
        waiting: dict[str, Held] = {}
        size = 0
        for entry, held in parts:
            waiting[entry], size = held, size + len(held[0]) + int(held[1].max(initial=0))
            if size >= KEYS_PER_FILE:
                self._segments.append(_Segment.of(waiting))
                self._save(self._segments[-1])
                waiting, size = {}, 0
        if waiting:
            self._segments.append(_Segment.of(waiting))

    def _save(self, segment: _Segment) -> None:
        if self._folder and not segment.path:
            with suppress(OSError):
                segment.save(self._folder)


def _discard(path: Path) -> None:
    # Windows keeps a file that is mapped; a later command removes it.
    with suppress(OSError):
        path.unlink()
