"""Today's nodes of one label, each beside its row of the journal."""

from collections.abc import Iterator
from typing import Generic

import neo4j
import numpy as np

from graphdb.connection import Graph
from graphdb.importing.kinds import Kind, R
from graphdb.ledger.fields import CURATED, Properties, value_hash
from graphdb.ledger.journal import ROW, WRITTEN, Written
from graphdb.ledger.keys import Lookup, keys
from graphdb.numbering import NONE, Mask, Numbers
from graphdb.records import as_texts

NODES_PER_READ = 5000


class Roster(Generic[R]):
    """A node that the journal lacks is a curator's, and gets a row here.

    By row: `rows`, `node` (Neo4j's internal id, or NONE), `node_id`, and for some, `merged_ids` and
    `given_ids`, the DOI and arXiv id that a curator has set.
    """

    def __init__(self, graph: Graph, kind: Kind[R], written: Written, ids: list[str] | None = None) -> None:
        """`ids` are those of the papers to look for, if `written` is only part of the journal."""
        self.written = written
        self.rows = written.rows.copy()
        self.node: Numbers = np.full(len(self.rows), NONE)
        self.node_id = [""] * len(self.rows)
        self.merged_ids: dict[int, tuple[str, ...]] = {}
        self.given_ids: dict[int, list[str]] = {}
        self._graph = graph
        self._kind = kind
        standing = np.flatnonzero(self.rows["state"] == WRITTEN)
        row_of = Lookup((self.rows["id"][standing], standing))
        for block in graph.read("internal/importing/nodes", label=kind.label, ids=ids):
            self._enter(block, row_of)

    @property
    def live(self) -> Mask:
        return self.node >= 0

    @property
    def own(self) -> Mask:
        """A node that a curator made or merged into keeps its id, and no import removes it."""
        own: Mask = self.rows["fields"][:, 0] == CURATED
        return own

    @property
    def curated(self) -> Mask:
        """The nodes whose identity a curator has had a say in."""
        curated = self.own
        curated[[*self.merged_ids, *self.given_ids]] = True
        return curated & self.live

    def add_rows(self, count: int) -> Numbers:
        added = np.zeros(count, ROW)
        added["number"], added["state"] = np.arange(len(self.rows), len(self.rows) + count), WRITTEN
        self.rows = np.concatenate([self.rows, added])
        self.node = np.concatenate([self.node, np.full(count, NONE)])
        self.node_id += [""] * count
        return added["number"]

    def fetch(self, rows: Numbers) -> Iterator[tuple[int, Properties]]:
        for start in range(0, len(rows), NODES_PER_READ):
            batch = {self.node_id[row]: row for row in rows[start : start + NODES_PER_READ].tolist()}
            for (node,) in self._graph.read(f"internal/nodes/{self._kind.plural}", ids=list(batch)):
                yield batch[node["id"]], node

    def _enter(self, block: neo4j.Record, row_of: Lookup) -> None:
        kind, ids = self._kind, keys(block["ids"])
        numbers = row_of(ids)
        if len(new := np.flatnonzero(numbers == NONE)):
            numbers[new] = self.add_rows(len(new))
            self.rows["id"][numbers[new]] = ids[new]
            self.rows["fields"][numbers[new], 0] = CURATED
        self.node[numbers] = block["nodes"]
        number_of = dict(zip(block["ids"], numbers.tolist(), strict=True))
        for identifier, number in number_of.items():
            self.node_id[number] = identifier
        for identifier, merged in block["merged"]:
            self.merged_ids[number_of[identifier]] = as_texts(merged)
        slots = {name: kind.fields.index(name) for name in ("doi", "arxiv_id") if name in kind.fields}
        hashes = self.rows["fields"]
        for identifier, *values in block["known_as"]:
            row = number_of[identifier]
            edits: Properties = {
                name: value
                for (name, slot), value in zip(slots.items(), values, strict=False)
                if value and value_hash(value) != hashes.item(row, slot)
            }
            if edits:
                self.given_ids[row] = sorted(kind.ids(kind.from_node({"id": identifier, **edits})))
