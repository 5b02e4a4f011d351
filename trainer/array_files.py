"""A frozen dataclass of arrays as bytes, and as a file that is mapped into memory. Nothing is pickled.

A file is a line of JSON, each array at a multiple of 64 bytes, and a checksum of them all. It is written
once, by plain writes, since a full disk kills a process that writes through a mapping.
"""

import ctypes
import json
import mmap
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

import numpy as np
from xxhash import xxh3_128

from graphdb import disk
from graphdb.models import pages
from graphdb.models.packing import ALIGNMENT, Array, arrays_in, pack, unpack
from graphdb.replacing import replacing_bytes

T = TypeVar("T")
# glibc alone has this, and needs it: it keeps hundreds of megabytes of freed arrays.
_trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None


def as_bytes(value: object) -> Iterator[memoryview]:
    """A line that describes the value, then each array, uncopied."""
    layout, arrays = pack(value)
    yield memoryview(
        json.dumps([layout, [(array.dtype.str, array.shape) for array in arrays]]).encode() + b"\n"
    )
    yield from map(_memory, arrays)


def from_bytes(kind: type[T], line: bytes, fill: Callable[[memoryview], object]) -> T:
    """The reverse of `as_bytes`. `fill` writes the next array's bytes in place."""
    layout, shapes = json.loads(line)
    arrays = [np.empty(shape, dtype) for dtype, shape in shapes]
    for array in arrays:
        fill(_memory(array))
    return unpack(kind, layout, arrays)


def digest(value: object) -> str:
    checksum = xxh3_128()
    for part in as_bytes(value):
        checksum.update(part)
    return checksum.hexdigest()


def write(path: Path, value: object) -> None:
    parts, checksum = list(as_bytes(value)), xxh3_128()
    disk.require("Saving a stage of the training", (path.parent, sum(map(len, parts))))
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing_bytes(path) as file:
        for part in parts:
            for piece in (part, bytes(-len(part) % ALIGNMENT)):
                file.write(piece)
                checksum.update(piece)
        file.write(checksum.digest())


def mapped(path: Path, kind: type[T], *, checked: bool = False) -> T:
    """Its arrays are read-only, and take memory only as they are read. All processes share that memory.

    A file that is to be `checked` raises ValueError if it is damaged.
    """
    with path.open("rb") as file:
        memory = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    end = len(memory) - xxh3_128().digest_size
    if checked and xxh3_128(memoryview(memory)[:end]).digest() != memory[end:]:
        memory.close()
        raise ValueError("The checksum differs")
    layout, shapes = json.loads(memory.readline())
    pages.mappings.add(memory)
    return unpack(kind, layout, arrays_in(memory, shapes))


def put_aside() -> None:
    """Hand back to the system what has been freed, and what has been read of all mapped files."""
    pages.let_go()
    if _trim:
        _trim(0)


def _memory(array: Array) -> memoryview:
    return array.reshape(-1).view(np.uint8).data
