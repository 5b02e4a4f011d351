"""A model's arrays and indexes with a few rows replaced or added, at the cost of those rows.

Each layer stands for its base everywhere. What a query does with a few rows reads the base in place, and
anything else builds the whole value once.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import compress
from typing import TypeVar, cast

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin
from numpy.typing import DTypeLike, NDArray

from citescout.arrays.names import ABSENT, Names
from citescout.arrays.sparse import Adjacency, Rows, Weights
from citescout.text.words import TextIndex, words
from graphdb.models.packing import Layer
from graphdb.numbering import among, distinct, pairs, unpair

T = TypeVar("T")
Array = NDArray[np.generic]
A = TypeVar("A", bound=Array)


class Laid(Layer[T]):
    """Rows past the end of the base follow it without a gap."""

    @property
    def whole(self) -> T:
        raise NotImplementedError

    def __getattr__(self, name: str) -> object:
        if name.startswith("_") or name in ("base", "whole"):
            raise AttributeError(name)
        return getattr(self.whole, name)

    def height(self, of_base: int) -> int:
        return max(of_base, int(self.replaced[-1]) + 1 if len(self.replaced) else 0)

    def parted(self, rows: Rows) -> tuple[NDArray[np.bool_], Rows]:
        """Which of the rows are replaced, and where those are in `top`."""
        mine = among(rows, self.replaced)
        return mine, np.searchsorted(self.replaced, rows[mine])


class LaidArray(Laid[Array], NDArrayOperatorsMixin):
    def __len__(self) -> int:
        return self.height(len(self.base))

    @property
    def shape(self) -> tuple[int, ...]:
        return len(self), *self.base.shape[1:]

    @property
    def dtype(self) -> np.dtype[np.generic]:
        return self.base.dtype

    def __getitem__(self, index: int | slice | Rows) -> Array:
        if isinstance(index, int | np.integer):
            return cast(Array, self[np.array([index])][0])
        if not (isinstance(index, np.ndarray) and index.dtype.kind in "iu"):
            return self.whole[index]
        rows = np.where(index < 0, index + len(self), index)
        mine, places = self.parted(rows)
        found = np.empty((*rows.shape, *self.base.shape[1:]), self.dtype)
        found[~mine], found[mine] = self.base[rows[~mine]], self.top[places]
        return found

    def __matmul__(self, other: object) -> Array:
        vectors = np.asarray(other)
        return LaidArray(np.matmul(self.base, vectors), self.replaced, np.matmul(self.top, vectors)).whole

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, /, *inputs: object, **options: object) -> object:
        arrays = (each.whole if isinstance(each, LaidArray) else each for each in inputs)
        return getattr(ufunc, method)(*arrays, **options)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        return np.array(self.whole, dtype) if copy else np.asarray(self.whole, dtype)

    @cached_property
    def whole(self) -> Array:
        whole = np.empty(self.shape, self.dtype)
        whole[: len(self.base)], whole[self.replaced] = self.base, self.top
        return whole

    def loaded(self) -> object:
        """One number a row is copied in no time, and is read far more quickly so."""
        return self.whole if self.base.ndim == 1 else self


def laid(base: A, rows: Rows, top: Array) -> A:
    return cast(A, LaidArray(base, rows, top.astype(base.dtype))) if len(rows) else base


class LaidLinks(Laid[Adjacency], Adjacency):
    """It is as wide as `top`."""

    def __init__(self, base: Adjacency, rows: Rows, top: Adjacency) -> None:
        super().__init__(base, rows, top)
        vars(self)["width"] = top.width

    def __len__(self) -> int:
        return self.height(len(self.base))

    def __getitem__(self, row: int) -> Rows:
        _, places = self.parted(np.array([row]))
        return self.top[places[0]] if len(places) else self.base[row]

    def degrees(self, rows: Rows | None = None) -> Rows:
        if rows is None:
            return cast(Rows, LaidArray(self.base.degrees(), self.replaced, self.top.degrees()).whole)
        mine, places = self.parted(rows)
        degrees = np.empty(rows.shape, np.int64)
        degrees[~mine], degrees[mine] = self.base.degrees(rows[~mine]), self.top.degrees(places)
        return degrees

    def gather(self, rows: Rows, most: int | None = None) -> tuple[Rows, Rows]:
        return self.read(rows, (self.base.indices, self.top.indices), most)

    def read(self, rows: Rows, values: tuple[A, A], most: int | None = None) -> tuple[Rows, A]:
        """As `gather`, but of `values`, which are for the edges of the base and of the top."""
        mine, places = self.parted(rows)
        if not len(places):
            owners, positions = self.base.positions(rows, most)
            return owners, cast(A, values[0][positions])
        (old, at_old), (new, at_new) = (
            self.base.positions(rows[~mine], most),
            self.top.positions(places, most),
        )
        owners = np.concatenate([np.flatnonzero(~mine)[old], np.flatnonzero(mine)[new]])
        order = np.argsort(owners, kind="stable")
        return owners[order], cast(A, np.concatenate([values[0][at_old], values[1][at_new]])[order])

    def spliced(self, old: A, new: A) -> A:
        """One value for each edge, from those of the base's edges and of the top's."""
        bounds = self.base.indptr[np.minimum(np.stack([self.replaced, self.replaced + 1]), len(self.base))]
        parts, done = [], 0
        for start, end, first, last in zip(*bounds, self.top.indptr[:-1], self.top.indptr[1:], strict=True):
            parts += [old[done:start], new[first:last]]
            done = end
        return cast(A, np.concatenate([*parts, old[done:]], dtype=old.dtype))

    @cached_property
    def whole(self) -> Adjacency:
        indptr = np.concatenate([[0], np.cumsum(self.degrees())])
        return Adjacency(indptr, self.spliced(self.base.indices, self.top.indices), self.width)


def nth(links: Adjacency, rows: Rows, places: Rows) -> Rows:
    """The column of one edge of each row, by its place in that row."""
    if not isinstance(links, LaidLinks):
        return links.indices.take(links.indptr[rows] + places)
    (mine, at), found = links.parted(rows), np.empty(len(rows), np.int32)
    found[~mine], found[mine] = nth(links.base, rows[~mine], places[~mine]), nth(links.top, at, places[mine])
    return found


def relinked(
    base: Adjacency, then: tuple[Rows, Rows], now: tuple[Rows, Rows], height: int, width: int
) -> LaidLinks:
    """With the edges `now`, each a row and a column, in place of the edges `then`."""
    old, new = (distinct(pairs(rows.astype(np.int64), ends.astype(np.int64))) for rows, ends in (then, now))
    lost, gained = old[~among(old, new)], new[~among(new, old)]
    rows = distinct(np.concatenate([lost >> 32, gained >> 32, np.arange(len(base), height)]))
    owners, ends = base.gather(rows[rows < len(base)])
    kept = pairs(rows[owners], ends.astype(np.int64))
    starts, ends = unpair(np.sort(np.append(kept[~among(kept, lost)], gained), kind="stable"))
    return LaidLinks(base, rows, Adjacency.from_edges(np.searchsorted(rows, starts), ends, len(rows), width))


def turned(backward: Adjacency, links: LaidLinks) -> LaidLinks:
    """What is to `links` as `backward` is to their base."""
    base, rows = links.base, links.replaced
    (old, was), (new, now) = base.gather(rows[rows < len(base)]), links.top.gather(np.arange(len(rows)))
    return relinked(backward, (was, rows[old]), (now, rows[new]), links.width, len(links))


class LaidNames(Laid[Names], Names):
    def __len__(self) -> int:
        return self.height(len(self.base))

    def __getitem__(self, row: int) -> str:
        return self.top[self._places[row]] if row in self._places else self.base[row]

    def rows(self, names: Sequence[str]) -> Rows:
        old, new = self.base.rows(names), self.top.rows(names)
        old[among(old, self.replaced)] = ABSENT
        old[new != ABSENT] = self.replaced[new[new != ABSENT]]
        return old

    @cached_property
    def _places(self) -> dict[int, int]:
        return {row: place for place, row in enumerate(self.replaced.tolist())}

    @cached_property
    def whole(self) -> Names:
        base, top = self.base, self.top
        text = LaidLinks(
            Adjacency(base.offsets, base.text, 0), self.replaced, Adjacency(top.offsets, top.text, 0)
        )
        kept = ~among(base.order, self.replaced)
        places = np.searchsorted(base.hashes[kept], top.hashes)
        hashes = np.insert(base.hashes[kept], places, top.hashes)
        order = np.insert(base.order[kept], places, self.replaced[top.order])
        return Names(cast(NDArray[np.uint8], text.indices), text.indptr, hashes, order)


class LaidText(Laid[TextIndex], TextIndex):
    """Only its methods know of the documents on top."""

    @property
    def whole(self) -> TextIndex:
        return self.base

    def holders(self, wanted: Sequence[str], most: int) -> tuple[Rows, Rows]:
        (old, documents), (new, places) = self.base.holders(wanted, most), self.top.holders(wanted, most)
        kept = ~among(documents, self.replaced)
        return np.append(old[kept], new), np.append(documents[kept], self.replaced[places])

    def scores(self, text: str, commonest: float = np.inf) -> Weights:
        telling = text
        if commonest < self.base.postings.width:
            terms = self.base.vocabulary.rows(found := words(text))
            rare = (terms == ABSENT) | (self.base.postings.degrees(terms) <= commonest)
            telling = " ".join(compress(found, rare))
        top = self.top.scores(telling)
        return cast(Weights, LaidArray(self.base.scores(text, commonest), self.replaced, top).whole)
