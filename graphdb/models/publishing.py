"""Replacing a model so that readers see the whole old one or the whole new one.

Neo4j gives a reader no snapshot, and one transaction cannot hold a large model. So a publisher takes the
graph's lock, writes its chunks beside the old ones, and flips one pointer. One that is killed leaves only
unused chunks, which the next clears up.
"""

import math
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from contextvars import copy_context
from datetime import UTC, datetime

import numpy as np

from graphdb import disk, locking, trail
from graphdb.connection import Graph
from graphdb.errors import GraphError
from graphdb.models.cache import ModelCache, Stored
from graphdb.models.manifest import Manifest, StoredArray, chunk_key, current_id
from graphdb.models.packing import pack
from graphdb.models.pages import in_passing, let_go
from graphdb.progress import progress_bar

CHUNK_BYTES = 1 << 20
CHUNKS_PER_TRANSACTION = 8


def publish(
    graph: Graph,
    name: str,
    model: object,
    replacing: str | None = None,
    cache: ModelCache | None = None,
    base: Stored | None = None,
) -> str:
    """Store `model` under `name` and return its id. `cache` is given its copy at once.

    A model derived from another gives that one's id as `replacing`, so that it cannot undo a newer training.
    A supplement gives the `base` that is stored under `name`, whose arrays are not sent again.
    """
    inherited = base.arrays if base else []
    layout, arrays = pack(model, inherited)
    chunks: dict[str, memoryview] = {}
    stored = []
    for array in arrays[len(inherited) :]:
        data = array.reshape(-1).view(np.uint8).data
        pieces = [data[start : start + CHUNK_BYTES] for start in range(0, len(data), CHUNK_BYTES)]
        keys = [chunk_key(piece) for piece in pieces]
        let_go()
        chunks.update(zip(keys, pieces, strict=True))
        stored.append(StoredArray(array.dtype.str, list(array.shape), keys))
    created = datetime.now(UTC).isoformat(timespec="milliseconds")
    manifest = Manifest(created, layout, stored, base.id if base else "")
    chunks[manifest.id] = memoryview(manifest.encode())

    with locking.writing(graph, "Publishing a model"), trail.counted():
        if replacing is not None and current_id(graph, name) != replacing:
            raise GraphError(
                f"Another command replaced the {name} model meanwhile, so this one was not published. "
                "Run the command again if you want its result instead."
            )
        found = _stored_keys(graph, name)
        # A training sends everything, which also mends a damaged chunk; a derived model sends what is new.
        missing = {key: data for key, data in chunks.items() if replacing is None or key not in found}
        disk.require("Publishing this model", disk.in_graph(graph, sum(map(len, missing.values()))))
        pieces_in_order = in_passing(map(chunks.__getitem__, manifest.chunks))
        copy = cache.keeping(name, manifest, pieces_in_order) if cache else nullcontext()
        # The server takes two batches at a time, and meanwhile this thread writes the cache's copy.
        pool = ThreadPoolExecutor(2)
        try:
            sent = [pool.submit(copy_context().run, _store, graph, name, b) for b in _even_batches(missing)]
            with progress_bar("Publishing", len(missing), "chunk") as bar, copy:
                for batch in sent:
                    bar.update(batch.result())
                graph.write("internal/models/flip", name=name, id=manifest.id)
        finally:
            pool.shutdown(cancel_futures=True)
        _discard(graph, name, found.difference(chunks, [base.id, *base.manifest.chunks] if base else []))
    return manifest.id


def withdraw(graph: Graph, name: str) -> None:
    """Delete the model of this name, if there is one."""
    with locking.writing(graph, "Deleting a model"), trail.counted():
        graph.write("internal/models/flip", name=name, id=None)
        _discard(graph, name, _stored_keys(graph, name))


def _stored_keys(graph: Graph, name: str) -> set[str]:
    return set(graph.read("internal/models/keys", name=name)[0]["keys"])


def _store(graph: Graph, name: str, chunks: dict[str, memoryview]) -> int:
    """Returns their number. Threads may do so at once, with different chunks."""
    graph.write("internal/models/store", name=name, keys=list(chunks), data=list(map(bytes, chunks.values())))
    let_go()
    return len(chunks)


def _discard(graph: Graph, name: str, unused: set[str]) -> None:
    keys = list(unused)
    for start in range(0, len(keys), CHUNKS_PER_TRANSACTION):
        graph.write("internal/models/discard", name=name, keys=keys[start : start + CHUNKS_PER_TRANSACTION])


def _even_batches(chunks: dict[str, memoryview]) -> list[dict[str, memoryview]]:
    """Most arrays are far smaller than a chunk, so batches go by size."""
    count = math.ceil(sum(map(len, chunks.values())) / (CHUNKS_PER_TRANSACTION * CHUNK_BYTES))
    items = list(chunks.items())
    return [dict(items[start::count]) for start in range(count)]
