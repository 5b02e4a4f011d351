"""Creating, updating and removing the nodes of one label, around whatever a curator has done to them."""

from collections.abc import Iterable, Sequence
from typing import Generic

import numpy as np
from neo4j.exceptions import ConstraintError

from graphdb.connection import Transaction
from graphdb.importing.batches import Overtaken, batches
from graphdb.importing.kinds import Kind, R
from graphdb.importing.placement import Placement
from graphdb.importing.precedence import combine
from graphdb.importing.report import Tally
from graphdb.ledger.fields import CURATED, MERGED_IDS, Properties, edited, hashes, value_hash
from graphdb.ledger.journal import NAME, REMOVED, ROW, WRITTEN, node_entry
from graphdb.ledger.keys import NONE, Keys, Mask, Numbers, key
from graphdb.ledger.store import Entry, Ledger
from graphdb.records import as_texts

NODES_PER_BATCH = 4000
# Training writes these, so they are no sign of a curator.
MODEL_PROPERTIES = ["mu", "sigma2", "vector_hash", "kl_bias"]


class NodeWriter(Generic[R]):
    def __init__(self, ledger: Ledger, placement: Placement[R], tally: Tally) -> None:
        self.ledger, self.tally = ledger, tally
        self.place: Placement[R] = placement
        self.kind: Kind[R] = placement.claims.kind
        groups = np.arange(len(placement.main) + 1)
        self._claims = np.lexsort((placement.merged_in, placement.claim_group))
        claim_groups = placement.claim_group[self._claims]
        self._claim_bounds = np.searchsorted(claim_groups, groups)
        self._row_bounds = np.searchsorted(placement.row_group[placement.rows_by_group], groups)
        # A hash of each group's records and their order: while it stands, the node needs no second look.
        places = (np.arange(len(claim_groups)) - self._claim_bounds[claim_groups]).astype(np.uint64)
        self._version: Keys = np.zeros(len(placement.main), np.uint64)
        np.add.at(self._version, claim_groups, placement.claims.digest[self._claims] * (2 * places + 1))
        self.to_create: Numbers = np.flatnonzero(
            placement.claimed & ~placement.deleted & ~placement.present()
        )

    def update(self) -> None:
        """Bring existing nodes up to date, make one of those that are the same, and note the deleted ones."""
        place = self.place
        groups = np.flatnonzero(place.main >= 0)
        main = place.main[groups]
        outdated = place.claimed[groups] & (place.rows["version"][main] != self._version[groups])
        unsettled = (np.diff(self._row_bounds)[groups] > 1) | (main >= len(place.written.rows))
        groups = groups[(outdated | unsettled) & ~np.isin(groups, self.to_create)]
        for batch in batches(groups, NODES_PER_BATCH, f"Updating {self.kind.plural}"):
            self._write(batch)

    def create(self) -> None:
        self.place.add_rows(self.to_create[self.place.main[self.to_create] == NONE])
        for batch in batches(self.to_create, NODES_PER_BATCH, f"Adding {self.kind.plural}"):
            self._write(batch, create=True)

    def unclaimed(self) -> Mask:
        """By group: the imported nodes that no source describes any more."""
        place = self.place
        flags = place.present() & ~place.claimed
        flags[flags] = place.rows["fields"][place.main[flags], 0] != CURATED
        return flags

    def untouched(self, tx: Transaction, groups: Numbers) -> Numbers:
        """Those of the groups whose nodes hold nothing of a curator's. They stay locked until `tx` ends."""
        rows = self.place.main[groups]
        found = self._lock(tx, rows.tolist())
        allowed = [*self.kind.fields, *MODEL_PROPERTIES]
        plain = set(
            tx.run("internal/importing/plain", nodes=self.place.node[rows].tolist(), allowed=allowed)[0][0]
        )
        written = self.place.rows["fields"]
        return groups[
            [
                self.place.node[row] in plain
                and not edited(self.kind.fields, found[row], written[row].tolist())
                for row in rows.tolist()
            ]
        ]

    def remove(self) -> None:
        for batch in batches(
            np.flatnonzero(self.unclaimed()), NODES_PER_BATCH, f"Removing {self.kind.plural}"
        ):
            self._remove(batch)

    def _remove(self, groups: Numbers) -> None:
        place, removed = self.place, 0

        def work(tx: Transaction) -> Entry | None:
            nonlocal removed
            rows = place.rows[place.main[self.untouched(tx, groups)]]
            rows["state"], removed = REMOVED, len(rows)
            tx.run("internal/importing/delete_nodes", nodes=place.node[rows["number"]].tolist())
            names = [(row, name) for row in rows["number"].tolist() for name in place.written.names_of(row)]
            return node_entry(self.kind.label, rows, np.array(names, NAME)) if removed else None

        self.ledger.record(work)
        self.tally.removed[self.kind.label] += removed
        self.tally.kept[self.kind.label] += len(groups) - removed

    def _write(self, groups: Numbers, create: bool = False) -> None:
        place, batch = self.place, _Batch()

        def work(tx: Transaction) -> Entry:
            nonlocal batch
            batch = _Batch()
            members = [self._rows(group) for group in groups.tolist()]
            current = {} if create else self._lock(tx, [row for rows in members for row in rows])
            for group, rows in zip(groups.tolist(), members, strict=True):
                self._plan(batch, group, rows, current, create)
            try:
                for keep, drop in batch.merges:
                    tx.run(f"curation/merge_{self.kind.plural}", keep=keep, drop=drop)
                if create:
                    batch.created = tx.run(
                        f"internal/importing/create_{self.kind.plural}", nodes=batch.nodes
                    )[0][0]
                elif batch.nodes:
                    tx.run("internal/importing/update_nodes", nodes=batch.nodes)
            except ConstraintError as error:
                raise Overtaken from error
            names = np.array(batch.names, NAME)
            # An id that leads to another node, such as a DOI given twice by mistake, is not this node's.
            leads_to = place.group_of(names["key"])
            names = names[(leads_to == NONE) | (leads_to == place.row_group[names["number"]])]
            return node_entry(self.kind.label, np.array(batch.rows, ROW), names)

        self.ledger.record(work)
        rows = np.array(batch.rows, ROW)
        place.rows[rows["number"]] = rows
        place.node[rows["number"][rows["state"] >= 0]] = NONE
        for row, identifier in batch.ids.items():
            place.node_id[row] = identifier
        if create:
            place.node[place.main[groups]] = batch.created
            self.tally.added[self.kind.label] += len(groups)
        else:
            self.tally.updated += len(batch.nodes)
            self.tally.merged += len(batch.merges)

    def _plan(
        self, batch: "_Batch", group: int, rows: list[int], current: dict[int, Properties], create: bool
    ) -> None:
        place, kind, (main, *absorbed) = self.place, self.kind, rows
        claims = self._claims[self._claim_bounds[group] : self._claim_bounds[group + 1]].tolist()
        records = [place.claims[claim] for claim in claims]
        _, identifier, title, version, _, written = place.rows[main].item()
        names = {key(name) for record in records for name in kind.ids(record)}
        if claims:
            title, version = place.claims.title.item(claims[0]), self._version.item(group)
        if create:
            properties = self._said(records, records)
            batch.nodes.append(properties)
            batch.ids[main], written = _id_of(properties), hashes(kind.fields, properties)
        elif main in current:
            written = self._plan_update(
                batch, claims, records, [row for row in rows if row in current], current
            )
        if not claims or not (create or main in current):
            # A deleted node stays deleted under every id that it ever had.
            names.update(place.rows["id"][rows].tolist(), *map(place.written.names_of, rows))
        if main in batch.ids:
            identifier = key(batch.ids[main])
        state = WRITTEN if create or main in current else place.rows["state"][main]
        batch.rows.append((main, identifier, title, version, state, written))
        batch.names += [(main, name) for name in sorted(names - {identifier})]
        batch.rows += [(row, place.rows["id"][row], 0, 0, main, hashes((), {})) for row in absorbed]

    def _plan_update(
        self,
        batch: "_Batch",
        claims: list[int],
        records: list[R],
        rows: list[int],
        current: dict[int, Properties],
    ) -> list[int]:
        """Plan the node's new properties, and return their hashes. A curator's values beat the sources'."""
        place, fields, main = self.place, self.kind.fields, rows[0]
        merged = {name for row in rows for name in as_texts(current[row].get(MERGED_IDS))}
        curated: Properties = {}
        rescued: Properties = {}
        for row in rows:
            node = _without_merged(current[row])
            for name in edited(fields, node, place.rows["fields"][row].tolist()):
                if curated.setdefault(name, node.get(name)) != node.get(name) and name != "id":
                    rescued[f"{name} of {node['id']}"] = node.get(name)
        if merged:
            curated["id"] = current[main]["id"]
            merged.update(
                record.id for claim, record in zip(claims, records, strict=True) if place.merged_in[claim]
            )
            merged -= {place.node_id[main]}
        at_home = [
            record for claim, record in zip(claims, records, strict=True) if not place.merged_in[claim]
        ]
        said = (
            self._said(records, at_home or records, curated.get("id"))
            if records
            else _without_merged(current[main])
        )
        properties = _without_merged({**{name: said.get(name) for name in fields}, MERGED_IDS: [*merged]})
        properties |= curated
        written = hashes(fields, properties)
        for name in curated:
            written[fields.index(name)] = CURATED
        if merged:
            properties["other_ids"] = sorted({*as_texts(properties["other_ids"]), *merged})
        properties[MERGED_IDS] = sorted(merged) or None

        batch.ids[main] = _id_of(properties)
        batch.merges += [(place.node_id[main], place.node_id[row]) for row in rows[1:]]
        if len(rows) == 1:
            before = current[main]
            properties = {
                name: new for name, new in properties.items() if value_hash(new) != value_hash(before[name])
            }
        if properties:
            batch.nodes.append({"node": place.node.item(main), "properties": properties | rescued})
        return written

    def _said(self, records: Sequence[R], at_home: Sequence[R], identifier: object = None) -> Properties:
        """The sources' version of a node. Ids that it does not go by become its `other_ids`."""
        properties = combine(self.kind, records)
        properties["id"] = identifier or (
            properties["id"] if at_home is records else combine(self.kind, at_home)["id"]
        )
        if len(records) > 1 or properties["id"] != records[0].id:
            stated = {name for record in records for name in (record.id, *record.other_ids)}
            implied = {name for record in records for name in self.kind.ids(record)}
            shown = self.kind.ids(self.kind.from_node({**properties, "other_ids": None}))
            properties["other_ids"] = (
                sorted((stated | implied.difference(shown)) - {properties["id"]}) or None
            )
        elif len(records[0].other_ids) > 1:
            properties["other_ids"] = sorted(set(records[0].other_ids))
        return properties

    def _rows(self, group: int) -> list[int]:
        """The group's rows, the one that stands for it first."""
        rows = self.place.rows_by_group[self._row_bounds[group] : self._row_bounds[group + 1]]
        return list(rows.tolist()) or [self.place.main.item(group)]

    def _lock(self, tx: Transaction, rows: Iterable[int]) -> dict[int, Properties]:
        """Lock the nodes of those rows that have one, and read them."""
        place = self.place
        live = [row for row in rows if place.node[row] >= 0]
        names = [*self.kind.fields, MERGED_IDS]
        found = tx.run(
            "internal/importing/lock_nodes",
            label=self.kind.label,
            nodes=place.node[live].tolist(),
            ids=[place.node_id[row] for row in live],
            names=names,
        )[0][0]
        current = {
            row: dict(zip(names, values, strict=True)) for row, values in zip(live, found, strict=False)
        }
        merged = {row: as_texts(node[MERGED_IDS]) for row, node in current.items()}
        if len(found) != len(live) or any(
            ids != place.merged_ids.get(row, ()) for row, ids in merged.items()
        ):
            raise Overtaken
        return current


class _Batch:
    def __init__(self) -> None:
        self.rows: list[tuple[object, ...]] = []
        self.names: list[tuple[int, int]] = []
        self.ids: dict[int, str] = {}
        self.nodes: list[Properties] = []
        self.merges: list[tuple[str, str]] = []
        self.created: list[int] = []


def _id_of(properties: Properties) -> str:
    return str(properties["id"])


def _without_merged(node: Properties) -> Properties:
    """A curator's merge adds to `other_ids` without taking that field away from the sources."""
    if not (merged := as_texts(node.get(MERGED_IDS))):
        return node
    return {**node, "other_ids": sorted(set(as_texts(node["other_ids"])).difference(merged)) or None}
