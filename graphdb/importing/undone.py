"""Telling the ledger that an edit which an import has seen is undone, so that sources count again."""

from dataclasses import dataclass, field

import numpy as np

from graphdb.connection import Transaction
from graphdb.importing.kinds import DATASETS, LINK_ENDS, PAPERS
from graphdb.ledger.fields import ABSENT, CURATED, MERGED_IDS, hashes
from graphdb.ledger.journal import REMOVED, ROW, WRITTEN, Journal, Written
from graphdb.ledger.keys import key, keys
from graphdb.ledger.store import Entry, Ledger

# No records hash to this version, so the next import looks at the node again.
OUTDATED = 1


@dataclass
class Undone:
    """`nodes` got values back, by label and id. `parted` are ids that have left a merge's survivor.

    `links`, by type and ids, are no longer a curator's and no longer rejected.
    """

    revision: int | None
    nodes: set[tuple[str, str]] = field(default_factory=set)
    parted: set[str] = field(default_factory=set)
    links: set[tuple[str, str, str]] = field(default_factory=set)


def tell_ledger(tx: Transaction, ledger: Ledger, undone: Undone) -> Entry | None:
    """An entry is about one label or one type of link, as every command's edit is."""
    if undone.nodes:
        return _nodes_entry(tx, Journal(ledger), min(undone.nodes)[0], undone)
    for kind, label in LINK_ENDS.items():
        if links := [ends for type, *ends in undone.links if type == kind]:
            journal = Journal(ledger)
            starts, ends = journal.nodes("Paper"), journal.nodes(label)
            pairs = [
                a << 32 | b for start, end in links for a in _rows(starts, start) for b in _rows(ends, end)
            ]
            return journal.link_entry(kind, dropped=np.array(pairs, np.int64))
    return None


def _nodes_entry(tx: Transaction, journal: Journal, label: str, undone: Undone) -> Entry:
    fields = PAPERS.fields if label == "Paper" else DATASETS.fields
    written, rows = journal.nodes(label), []
    ids = [id for of, id in undone.nodes if of == label]
    for (node,) in tx.run("internal/history/fields", label=label, ids=ids, names=[*fields, MERGED_IDS]):
        properties = dict(node)
        for number in _rows(written, properties["id"])[-1:]:
            row, past = written.rows[number].copy(), journal.versions(label, number)
            for slot, value in enumerate(hashes(fields, properties)):
                if row["fields"][slot] == CURATED:
                    imported = [one for one in past["fields"][:, slot] if one != CURATED] or [ABSENT]
                    row["fields"][slot] = value if value == imported[-1] else CURATED
            if properties[MERGED_IDS]:
                row["fields"][0] = CURATED
            row["state"], row["version"] = WRITTEN, OUTDATED * past["version"].any()
            rows.append(row)
    table, names = np.array(rows, ROW), written.names
    names = names[np.isin(names["number"], table["number"]) & ~np.isin(names["key"], keys(undone.parted))]
    return journal.node_entry(label, table, names)


def _rows(written: Written, identifier: str) -> list[int]:
    """The rows with that id, those that a merge absorbed first."""
    rows = written.rows[(written.rows["id"] == key(identifier)) & (written.rows["state"] != REMOVED)]
    return list(rows["number"][np.argsort(rows["state"] == WRITTEN, kind="stable")].tolist())
