"""Ids as 64-bit hashes in arrays. Python sets of a large graph's ids would take gigabytes."""

from collections.abc import Iterable
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

Keys = NDArray[np.uint64]
Numbers = NDArray[np.int64]
Mask = NDArray[np.bool_]
Whole = TypeVar("Whole", bound=np.integer)

NONE = -1


def key(text: str) -> int:
    return xxh3_64_intdigest(text.encode())


def keys(texts: Iterable[str]) -> Keys:
    return np.fromiter(map(xxh3_64_intdigest, map(str.encode, texts)), np.uint64)


def pairs(starts: Numbers, ends: Numbers) -> Numbers:
    """One integer for each link between two numbered nodes."""
    return starts << 32 | ends


def unpair(links: Numbers) -> tuple[Numbers, Numbers]:
    return links >> 32, links & 0xFFFFFFFF


def drained(blocks: list[Numbers]) -> Numbers:
    """The blocks as one array. It empties the list, so that they are not held twice."""
    joined = np.concatenate([np.empty(0, np.int64), *blocks])
    blocks.clear()
    return joined


def run_starts(values: NDArray[np.integer]) -> Mask:
    """Where each run of equal values begins."""
    starts = np.ones(len(values), dtype=bool)
    starts[1:] = values[1:] != values[:-1]
    return starts


def distinct(values: NDArray[Whole]) -> NDArray[Whole]:
    """Sorted, each once. `np.unique` is many times slower on millions, and imports `numpy.ma`."""
    values = np.sort(values)
    return values[run_starts(values)]


def among(values: Numbers, ascending: Numbers) -> Mask:
    if not len(ascending):
        return np.zeros(len(values), dtype=bool)
    found: Mask = ascending[np.minimum(np.searchsorted(ascending, values), len(ascending) - 1)] == values
    return found


class Lookup:
    """Numbers by key, from pairs of arrays. Of several numbers for a key, the first is the answer."""

    def __init__(self, *parts: tuple[Keys, Numbers]) -> None:
        given = np.concatenate([part[0] for part in parts])
        order = np.argsort(given, kind="stable")
        self.keys: Keys = given[order]
        self.numbers: Numbers = np.concatenate([part[1] for part in parts])[order]

    def __call__(self, wanted: Keys) -> Numbers:
        """The answer for each key, or `NONE`."""
        if not len(self.keys):
            return np.full(len(wanted), NONE)
        places = np.minimum(np.searchsorted(self.keys, wanted), len(self.keys) - 1)
        return np.where(self.keys[places] == wanted, self.numbers[places], NONE)

    def every(self, wanted: int) -> list[int]:
        """All the numbers given for one key."""
        value = np.uint64(wanted)
        first, last = self.keys.searchsorted(value), self.keys.searchsorted(value, side="right")
        return list(self.numbers[first:last].tolist())

    def shared(self, most: int) -> Iterable[list[int]]:
        """The distinct numbers of each key that has from two to `most`, in the order of the keys."""
        differs = (self.keys[1:] == self.keys[:-1]) & (self.numbers[1:] != self.numbers[:-1])
        for value in np.unique(self.keys[1:][differs]).tolist():
            if len(numbers := list(dict.fromkeys(self.every(value)))) <= most:
                yield numbers


class Partition:
    """Numbers in groups that can be joined. A group goes by its lowest number."""

    def __init__(self, groups: Numbers) -> None:
        self._parent = groups.copy()

    def find(self, number: int) -> int:
        while (parent := self._parent.item(number)) != number:
            number = parent
        return number

    def join(self, numbers: Iterable[int]) -> None:
        groups = [self.find(number) for number in numbers]
        self._parent[groups] = min(groups)

    def groups(self) -> Numbers:
        return follow(self._parent)


def follow(parent: Numbers) -> Numbers:
    """Where each chain of pointers ends."""
    while not np.array_equal(parent, further := parent[parent]):
        parent = further
    return further
