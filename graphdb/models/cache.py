"""Copies of published models on disk, mapped into memory so that a query reads only what it touches.

A file holds the manifest on its first line, then each array at a multiple of 64 bytes.
"""

import math
import mmap
import os
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

import numpy as np

from graphdb.connection import Graph
from graphdb.errors import GraphError, ServerError
from graphdb.models.manifest import Manifest, current_id, fetch_chunks
from graphdb.models.packing import unpack

M = TypeVar("M")
ALIGNMENT = 64
CHUNKS_PER_READ = 16


class _ChunkMissingError(Exception):
    pass


class ModelCache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._open: dict[str, tuple[str, object]] = {}

    def current(self, graph: Graph, name: str, kind: type[M]) -> M | None:
        """The model published under `name` now. If it is replaced while being read, the new one."""
        while model_id := current_id(graph, name):
            open_id, model = self._open.get(name, (None, None))
            if open_id == model_id and isinstance(model, kind):
                return model
            try:
                loaded = self._load(graph, name, model_id, kind)
            except (_ChunkMissingError, ServerError) as error:
                if current_id(graph, name) != model_id:
                    continue
                if isinstance(error, ServerError):
                    raise
                raise GraphError(
                    f"Part of the stored {name} model was deleted or changed. Run `citescout train`."
                ) from None
            self._open[name] = model_id, loaded
            return loaded
        return None

    def id_of(self, name: str) -> str:
        """The id of the model that `current` last returned for `name`."""
        return self._open[name][0]

    def _load(self, graph: Graph, name: str, model_id: str, kind: type[M]) -> M:
        path = self._folder / f"{name}-{model_id}.model"
        # A copy that is absent or cut short is fetched anew.
        with suppress(FileNotFoundError, ValueError):
            return _map(path, kind)
        from filelock import FileLock

        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(self._folder / f"{name}.lock"):
            with suppress(FileNotFoundError, ValueError):
                return _map(path, kind)
            draft = self._folder / f"{name}.draft"
            with draft.open("wb") as file:
                _download(graph, name, model_id, file)
            for outdated in self._folder.glob(f"{name}-*.model"):
                # Windows keeps a file that another process has mapped; a later download removes it.
                with suppress(PermissionError):
                    outdated.unlink()
            return _map(draft.replace(path), kind)


def _download(graph: Graph, name: str, model_id: str, file: BinaryIO) -> None:
    def fetch(keys: list[str]) -> dict[str, bytes]:
        chunks = fetch_chunks(graph, name, keys)
        if not chunks.keys() >= set(keys):
            raise _ChunkMissingError
        return chunks

    header = fetch([model_id])[model_id]
    file.write(header + b"\n")
    wanted = [
        (key, place == 0)
        for array in Manifest.decode(header).arrays
        for place, key in enumerate(array.chunks)
    ]
    for start in range(0, len(wanted), CHUNKS_PER_READ):
        batch = wanted[start : start + CHUNKS_PER_READ]
        chunks = fetch([key for key, _ in batch])
        for key, opens_an_array in batch:
            if opens_an_array:
                file.write(bytes(-file.tell() % ALIGNMENT))
            file.write(chunks[key])
    file.flush()
    os.fsync(file.fileno())


def _map(path: Path, kind: type[M]) -> M:
    with path.open("rb") as file:
        memory = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    header = memory.readline()
    manifest, offset = Manifest.decode(header), len(header)
    arrays = []
    for dtype, shape, chunks in manifest.arrays:
        offset += -offset % ALIGNMENT if chunks else 0
        arrays.append(np.frombuffer(memory, np.dtype(dtype), math.prod(shape), offset).reshape(shape))
        offset += arrays[-1].nbytes
    try:
        return unpack(kind, manifest.layout, arrays)
    except (KeyError, TypeError) as error:
        raise GraphError(
            "The stored model was made by another release of Citescout. Upgrade, or run `citescout train`."
        ) from error
