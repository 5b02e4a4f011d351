"""Letting go of what has been read of a training's mapped files, which counts as its memory."""

import mmap
import sys
from collections.abc import Iterable, Iterator
from weakref import WeakSet

CHUNKS_HELD = 64
mappings: WeakSet[mmap.mmap] = WeakSet()


def let_go() -> None:
    """The pages stay in the system's cache, and come back from there when they are next read."""
    if sys.platform != "win32":
        for memory in list(mappings):
            memory.madvise(mmap.MADV_DONTNEED)


def in_passing(chunks: Iterable[memoryview]) -> Iterator[memoryview]:
    for number, chunk in enumerate(chunks, 1):
        yield chunk
        if number % CHUNKS_HELD == 0:
            let_go()
