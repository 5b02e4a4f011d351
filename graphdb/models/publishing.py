"""Replacing a model so that readers see the whole old one or the whole new one.

Neo4j gives a reader no snapshot, and one transaction cannot hold a large model. So a publisher claims the
name, writes its chunks beside the old ones, and flips one pointer. Every step checks the claim, and the flip
and deletions do so under the marker's lock. Of two publishers the later one wins. One that loses or is killed
leaves only unused chunks, which the next clears up.
"""

import math
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from datetime import UTC, datetime

import numpy as np

from graphdb import schema
from graphdb.connection import Graph
from graphdb.errors import GraphError
from graphdb.models.cache import ModelCache
from graphdb.models.holding import write_if_held
from graphdb.models.manifest import Manifest, StoredArray, chunk_key
from graphdb.models.packing import pack
from graphdb.progress import progress_bar

CHUNK_BYTES = 1 << 20
CHUNKS_PER_TRANSACTION = 8


def publish(
    graph: Graph, name: str, model: object, replacing: str | None = None, cache: ModelCache | None = None
) -> str:
    """Store `model` under `name` and return its id. `cache` is given its copy at once.

    A model derived from another gives that one's id as `replacing`, so that it cannot undo a newer training.
    """
    layout, arrays = pack(model)
    chunks: dict[str, memoryview] = {}
    stored = []
    for array in arrays:
        data = array.reshape(-1).view(np.uint8).data
        pieces = [data[start : start + CHUNK_BYTES] for start in range(0, len(data), CHUNK_BYTES)]
        keys = [chunk_key(piece) for piece in pieces]
        chunks.update(zip(keys, pieces, strict=True))
        stored.append(StoredArray(array.dtype.str, list(array.shape), keys))
    manifest = Manifest(datetime.now(UTC).isoformat(timespec="milliseconds"), layout, stored)
    chunks[manifest.id] = memoryview(manifest.encode())

    schema.ensure(graph)
    claim = _Claim(graph, name, replacing)
    # A training sends everything, which also mends a damaged chunk; a derived model sends what is new.
    missing = {key: data for key, data in chunks.items() if replacing is None or key not in claim.found}
    copy = cache.keeping(name, manifest, map(chunks.__getitem__, manifest.chunks)) if cache else nullcontext()
    # The server takes two batches at a time, and meanwhile this thread writes the cache's copy.
    pool = ThreadPoolExecutor(2)
    try:
        counts = pool.map(claim.store, _even_batches(missing))
        with progress_bar("Publishing", len(missing), "chunk") as bar, copy:
            for count in counts:
                bar.update(count)
            claim.run("flip", id=manifest.id)
    finally:
        pool.shutdown(cancel_futures=True)
    claim.discard(claim.found - chunks.keys())
    return manifest.id


def withdraw(graph: Graph, name: str) -> None:
    """Delete the model of this name, if there is one."""
    claim = _Claim(graph, name, None)
    claim.run("flip", id=None)
    claim.discard(claim.found)


class _Claim:
    """The right to change the chunks of one name, until another process claims it."""

    def __init__(self, graph: Graph, name: str, replacing: str | None) -> None:
        self.graph, self.name, self.token = graph, name, secrets.token_hex(16)
        rows = graph.write("internal/models/claim", name=name, token=self.token, replacing=replacing)
        if not rows:
            raise self._lost()
        self.found: set[str] = set(rows[0]["keys"])

    def store(self, chunks: dict[str, memoryview]) -> int:
        """Returns their number. Threads may do so at once, with different chunks."""
        batch = {"keys": list(chunks), "data": list(map(bytes, chunks.values()))}
        if not self.graph.write("internal/models/store", name=self.name, token=self.token, **batch):
            raise self._lost()
        return len(chunks)

    def run(self, query: str, **parameters: object) -> None:
        if not self._run_if_held(query, **parameters):
            raise self._lost()

    def discard(self, unused: set[str]) -> None:
        keys = list(unused)
        for start in range(0, len(keys), CHUNKS_PER_TRANSACTION):
            # Whoever holds the claim now will clear up.
            if not self._run_if_held("discard", keys=keys[start : start + CHUNKS_PER_TRANSACTION]):
                break

    def _run_if_held(self, query: str, **parameters: object) -> bool:
        return write_if_held(
            self.graph, f"claim_{self.name}", self.token, query, name=self.name, **parameters
        )

    def _lost(self) -> GraphError:
        return GraphError(
            f"Another command replaced the {self.name} model meanwhile, so this one was not published. "
            "Run the command again if you want its result instead."
        )


def _even_batches(chunks: dict[str, memoryview]) -> list[dict[str, memoryview]]:
    """Most arrays are far smaller than a chunk, so batches go by size."""
    count = math.ceil(sum(map(len, chunks.values())) / (CHUNKS_PER_TRANSACTION * CHUNK_BYTES))
    items = list(chunks.items())
    return [dict(items[start::count]) for start in range(count)]
