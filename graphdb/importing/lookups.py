"""The keys under which each kind of ledger entry is looked up."""

import shutil
from collections.abc import Callable
from enum import IntEnum
from functools import cache, partial
from itertools import chain
from pathlib import Path

import numpy as np
from xxhash import xxh3_64_hexdigest

from graphdb import identity
from graphdb.connection import Graph
from graphdb.importing.claims import NO_TITLE, title_ends
from graphdb.importing.kinds import PAPERS
from graphdb.ledger.index import Held, Index
from graphdb.ledger.journal import NAME, ROW, Change
from graphdb.ledger.keys import Keys, key, keys
from graphdb.ledger.readings import Finding, readings_in
from graphdb.ledger.releases import Links
from graphdb.messagepack import unpack
from graphdb.numbering import Numbers, distinct
from graphdb.records import PROBABLE, Paper

INDEXED = ("papers", "links", "uses", "found", "written")
_ODD = np.uint64(0x9E3779B97F4A7C15)


class By(IntEnum):
    """A paper's record is found at its position. For all else only the entry is told."""

    NAME = 0  # an id or the title of a paper's record, or of its row in the journal
    TITLE_END = 1
    ROW = 2  # the number of a paper's row, or of the row that absorbed it
    START = 3  # the id of the paper that a link leaves, or whose text was read
    END = 4  # the id of what a link or a finding leads to
    START_ROW = 5  # of a link in the journal
    DATASETS = 6  # with the key 0: the journal's rows of datasets
    DESCRIBING = 7  # with the key 0: findings that describe a dataset

    def of(self, values: Keys | Numbers | list[int]) -> Keys:
        return (np.asarray(values, np.uint64) ^ np.uint64(self << 60)) * _ODD


def describes(finding: Finding) -> bool:
    return finding.new is not None and finding.chance >= PROBABLE


def names_of(paper: Paper) -> tuple[list[int], list[int]]:
    """The keys of its ids and title, and those of its title's ends."""
    (title,), ids = PAPERS.titles(paper), [*map(key, PAPERS.ids(paper))]
    return ([*ids, key(title)], [*title_ends(title)]) if key(title) != NO_TITLE else (ids, [])


@cache
def rules() -> str:
    """It changes with anything that could change a key, or which records are one work."""
    files = (
        path for folder in (identity.__file__, __file__) for path in sorted(Path(folder).parent.glob("*.py"))
    )
    return xxh3_64_hexdigest(b"".join(path.read_bytes() for path in files))


def open_index(graph: Graph, read: Callable[[str], bytes]) -> Index:
    """That of other rules is deleted."""
    folder = None
    if graph.cache:
        remote = "" if graph.address.folder else f"{graph.address.uri} {graph.address.database}"
        folder = graph.cache / xxh3_64_hexdigest(remote.encode()) / rules()
        for outdated in set(folder.parent.glob("*")) - {folder}:
            shutil.rmtree(outdated, ignore_errors=True)
    return Index(folder, partial(_held_by, read))


def _held_by(read: Callable[[str], bytes], entry: str) -> Held:
    content = read(entry)
    if entry.startswith("papers"):
        names, ends = zip(*map(names_of, unpack(content, list[Paper])), strict=True)
        found = By.NAME.of([*chain(*names)]), By.TITLE_END.of([*chain(*ends)])
        owners = (np.repeat(np.arange(len(each)), [*map(len, each)]) for each in (names, ends))
        return np.concatenate(found), np.concatenate([*owners])
    if entry.startswith("links"):
        links = Links.decode(content)
        ids, (starts, targets) = keys(links.ids), links.positions()
        parts = [By.START.of(ids[distinct(starts)]), By.END.of(ids[distinct(targets)])]
    elif entry.startswith("written"):
        parts = _in_journal(unpack(content, Change))
    else:
        readings = readings_in(entry, content)
        findings = [finding for reading in readings for finding in reading.findings]
        parts = [
            By.START.of(keys(reading.paper for reading in readings)),
            By.END.of(keys(finding.dataset for finding in findings)),
            By.DESCRIBING.of([0] * any(map(describes, findings))),
        ]
    held = distinct(np.concatenate(parts))
    return held, np.zeros(len(held), np.int64)


def _in_journal(change: Change) -> list[Keys]:
    if change.of == "Dataset":
        return [By.DATASETS.of([0])]
    if change.of != "Paper":
        return [By.START_ROW.of(distinct(np.concatenate(change.links()) >> 32))]
    rows, names = np.frombuffer(change.rows, ROW), np.frombuffer(change.names, NAME)
    return [
        By.NAME.of(np.concatenate([rows["id"], rows["title"], names["key"]])),
        By.ROW.of(np.append(rows["number"], rows["state"][rows["state"] >= 0])),
    ]
