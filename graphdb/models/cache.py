"""Copies of published models on disk, mapped into memory so that a query reads only what it touches.

A file holds the manifest on its first line, then each array at a multiple of 64 bytes.
"""

import mmap
import os
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, TypeVar

from graphdb import disk
from graphdb.connection import Graph
from graphdb.errors import GraphError, ServerError
from graphdb.models.manifest import Manifest, current_id, fetch_chunks
from graphdb.models.packing import ALIGNMENT, Array, arrays_in, unpack
from graphdb.overlapping import in_twos

M = TypeVar("M")
CHUNKS_PER_READ = 8


class _ChunkMissingError(Exception):
    pass


class Stored(NamedTuple):
    """One model's own arrays."""

    id: str
    manifest: Manifest
    arrays: list[Array]

    def model(self, kind: type[M], inherited: list[Array] | None = None) -> M:
        try:
            return unpack(kind, self.manifest.layout, (inherited or []) + self.arrays)
        except (KeyError, TypeError) as error:
            raise GraphError(
                "The stored model was made by another release of Citescout. "
                "Upgrade, or run `citescout train`."
            ) from error


class ModelCache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._open: dict[str, tuple[str, object, Stored]] = {}

    def current(self, graph: Graph, name: str, kind: type[M]) -> M | None:
        """The model published under `name` now. If it is replaced while being read, the new one."""
        while model_id := current_id(graph, name):
            open_id, model, _ = self._open.get(name, (None, None, None))
            if open_id == model_id and isinstance(model, kind):
                return model
            try:
                top = self._load(graph, name, model_id)
                base = self._load(graph, name, top.manifest.base, model_id) if top.manifest.base else top
            except (_ChunkMissingError, ServerError) as error:
                if current_id(graph, name) != model_id:
                    continue
                if isinstance(error, ServerError):
                    raise
                raise GraphError(
                    f"Part of the stored {name} model was deleted or changed. Run `citescout train`."
                ) from None
            loaded = top.model(kind, None if base is top else base.arrays)
            self._open[name] = model_id, loaded, base
            return loaded
        return None

    def id_of(self, name: str) -> str:
        """The id of the model that `current` last returned for `name`."""
        return self._open[name][0]

    def base_of(self, name: str) -> Stored:
        """That model itself or, if it is a supplement, the one beneath it."""
        return self._open[name][2]

    def close(self, name: str) -> None:
        """Let go of the file, and so of what has been read of it. The next `current` maps it again."""
        self._open.pop(name, None)

    @contextmanager
    def keeping(self, name: str, manifest: Manifest, chunks: Iterable[bytes | memoryview]) -> Iterator[None]:
        """Copy a model that the block is to publish, so that this machine need not download it."""
        with self._lock(name), self._drafting(name, manifest.id, manifest.encode(), chunks, manifest.base):
            yield

    def _load(self, graph: Graph, name: str, model_id: str, supplement: str = "") -> Stored:
        path = self._path(name, model_id)
        # A copy that is absent or cut short is fetched anew.
        with suppress(FileNotFoundError, ValueError):
            return _map(path, model_id)
        with self._lock(name):
            with suppress(FileNotFoundError, ValueError):
                return _map(path, model_id)
            (header,) = _fetch(graph, name, [model_id])
            manifest = Manifest.decode(header)
            chunks = _download(graph, name, manifest)
            with self._drafting(name, model_id, header, chunks, manifest.base or supplement):
                pass
            return _map(path, model_id)

    def _path(self, name: str, model_id: str) -> Path:
        return self._folder / f"{name}-{model_id}.model"

    def _lock(self, name: str) -> AbstractContextManager[object]:
        from filelock import FileLock

        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return FileLock(self._folder / f"{name}.lock")

    @contextmanager
    def _drafting(
        self, name: str, model_id: str, header: bytes, chunks: Iterable[bytes | memoryview], partner: str
    ) -> Iterator[None]:
        """Write a draft. If the block ends well, it replaces all copies of the name but `partner`."""
        arrays, draft, chunks = Manifest.decode(header).arrays, self._folder / f"{name}.draft", iter(chunks)
        disk.require(f"A copy of the {name} model", (self._folder, sum(array.size for array in arrays)))
        try:
            with draft.open("wb") as file:
                file.write(header + b"\n")
                for array in arrays:
                    file.write(bytes(-file.tell() % ALIGNMENT if array.chunks else 0))
                    file.writelines(islice(chunks, len(array.chunks)))
                file.flush()
                os.fsync(file.fileno())
            yield
            for outdated in set(self._folder.glob(f"{name}-*.model")) - {self._path(name, partner)}:
                # Windows keeps a file that another process has mapped; a later copy removes it.
                with suppress(PermissionError):
                    outdated.unlink()
            draft.replace(self._path(name, model_id))
        finally:
            draft.unlink(missing_ok=True)


def _fetch(graph: Graph, name: str, keys: list[str]) -> list[bytes]:
    chunks = fetch_chunks(graph, name, keys)
    if not chunks.keys() >= set(keys):
        raise _ChunkMissingError
    return [chunks[key] for key in keys]


def _download(graph: Graph, name: str, manifest: Manifest) -> Iterator[bytes]:
    keys = manifest.chunks
    batches = (keys[start : start + CHUNKS_PER_READ] for start in range(0, len(keys), CHUNKS_PER_READ))
    return chain.from_iterable(in_twos(partial(_fetch, graph, name), batches))


def _map(path: Path, model_id: str) -> Stored:
    with path.open("rb") as file:
        memory = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    manifest = Manifest.decode(memory.readline())
    return Stored(model_id, manifest, arrays_in(memory, (array[:2] for array in manifest.arrays)))
