"""Many texts in three arrays, which unlike Python's strings can be mapped from a file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import overload

import numpy as np
from numpy.typing import NDArray

from graphdb.numbering import Mask, Numbers


@dataclass(frozen=True, eq=False)
class Texts(Sequence[str]):
    """Text `i` is the UTF-8 at `data[starts[i]:ends[i]]`. A part of them shares their `data`."""

    data: NDArray[np.uint8]
    starts: Numbers
    ends: Numbers

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Texts":
        data, bounds = bytearray(), np.zeros(len(texts) + 1, np.int64)
        for row, text in enumerate(texts, 1):
            data += text.encode()
            bounds[row] = len(data)
        return cls(np.frombuffer(data, np.uint8), bounds[:-1], bounds[1:])

    def __len__(self) -> int:
        return len(self.starts)

    @overload
    def __getitem__(self, rows: int) -> str: ...

    @overload
    def __getitem__(self, rows: slice | Mask) -> "Texts": ...

    def __getitem__(self, rows: int | slice | Mask) -> "str | Texts":
        if isinstance(rows, slice | np.ndarray):
            return Texts(self.data, self.starts[rows], self.ends[rows])
        return str(self.data.data[self.starts[rows] : self.ends[rows]], "utf-8")

    def __iter__(self) -> Iterator[str]:
        data = self.data.data
        return (str(data[start:end], "utf-8") for start, end in zip(self.starts, self.ends, strict=True))


def kept(texts: Sequence[str], mask: Mask) -> Sequence[str]:
    return texts[mask] if isinstance(texts, Texts) else list(compress(texts, mask))
