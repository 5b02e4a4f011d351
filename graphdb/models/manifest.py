"""What a published model consists of. The manifest is itself a chunk, and its key is the model's id."""

import json
import math
from dataclasses import asdict, dataclass
from typing import NamedTuple

import numpy as np
from xxhash import xxh3_128_hexdigest

from graphdb.connection import Graph
from graphdb.models.packing import Layout

NAMES = ("datasets", "citations")


class StoredArray(NamedTuple):
    dtype: str
    shape: list[int]
    chunks: list[str]

    @property
    def size(self) -> int:
        """In bytes."""
        return math.prod(self.shape) * np.dtype(self.dtype).itemsize


@dataclass(frozen=True)
class Manifest:
    """`created` is an ISO time in UTC.

    A supplement names the model that is its `base`. Its layout numbers the arrays of that one, then its own.
    """

    created: str
    layout: Layout
    arrays: list[StoredArray]
    base: str = ""

    @property
    def id(self) -> str:
        return chunk_key(self.encode())

    @property
    def chunks(self) -> list[str]:
        """The keys of all arrays' chunks, in order."""
        return [key for array in self.arrays for key in array.chunks]

    def encode(self) -> bytes:
        return json.dumps({name: value for name, value in asdict(self).items() if value != ""}).encode()

    @classmethod
    def decode(cls, data: bytes) -> "Manifest":
        stored = json.loads(data)
        arrays = [StoredArray(*array) for array in stored["arrays"]]
        return cls(stored["created"], stored["layout"], arrays, stored.get("base", ""))


def chunk_key(data: bytes | memoryview) -> str:
    return xxh3_128_hexdigest(data)


def current_id(graph: Graph, name: str) -> str | None:
    """The id of the model that answers under `name`."""
    rows = graph.read("internal/models/pointer", name=name)
    return rows[0]["id"] if rows else None


def fetch_chunks(graph: Graph, name: str, keys: list[str]) -> dict[str, bytes]:
    """Those of the chunks that exist and are intact."""
    rows = graph.read("internal/models/chunks", name=name, keys=keys)
    return {chunk_key(row["data"]): row["data"] for row in rows if isinstance(row["data"], bytes)}


def published(graph: Graph) -> dict[str, Manifest]:
    """The manifest of each model, by name."""
    found = {name: _manifest(graph, name, current_id(graph, name)) for name in NAMES}
    return {name: manifest for name, manifest in found.items() if manifest}


def published_bytes(graph: Graph) -> int:
    parts = (
        part for name, top in published(graph).items() for part in (top, _manifest(graph, name, top.base))
    )
    return sum(array.size for part in parts if part for array in part.arrays)


def _manifest(graph: Graph, name: str, model_id: str | None) -> Manifest | None:
    data = model_id and fetch_chunks(graph, name, [model_id]).get(model_id)
    return Manifest.decode(data) if data else None
