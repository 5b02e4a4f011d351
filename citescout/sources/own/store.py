"""What is kept of a source between imports, in SQLite, so that an import works only on what has changed.

A spelling bears only on those that share a key with it. So when a holding comes or goes, just the spellings
that its keys lead to, step by step, are settled again, and the result is that of settling them all at once.
"""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from operator import itemgetter

from citescout.sources.own.descriptions import Content, Description, Remarks
from citescout.sources.own.spellings import Spelling, counterpart
from citescout.sources.own.works import Works
from graphdb.messagepack import pack, unpack
from graphdb.records import Fact, Link, Paper

SETTLED_AT_ONCE = 2_000  # spellings, before those that they lead to
OWN = -1  # the place of a holding's own spelling

# A spelling's `paper` is null until it is settled, and empty if it names no work. One spelling of each work
# has it `described`.
_TABLES = """
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS holdings (id INTEGER PRIMARY KEY, mark TEXT UNIQUE, remarks BLOB, content BLOB);
CREATE TABLE IF NOT EXISTS spellings (id INTEGER PRIMARY KEY, holding INT, place INT, keys BLOB, packed BLOB);
CREATE TABLE IF NOT EXISTS verdicts (spelling INTEGER PRIMARY KEY, paper TEXT, described BLOB);
CREATE TABLE IF NOT EXISTS keys (key INT, spelling INT, PRIMARY KEY (key, spelling)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS places ON spellings (holding, place);
CREATE INDEX IF NOT EXISTS papers ON verdicts (paper);
"""
_WITH_KEYS = "SELECT spelling FROM keys WHERE key IN (SELECT value FROM json_each(?))"
_OWN = f"""
SELECT paper, holdings.id FROM holdings
CROSS JOIN spellings ON holding = holdings.id AND place = {OWN} CROSS JOIN verdicts ON spelling = spellings.id
WHERE paper <> '' ORDER BY paper
"""
_UNTITLED = f"""
SELECT count(*) FROM verdicts JOIN spellings ON id = spelling WHERE paper = '' AND place > {OWN}
"""
_CITED = f"""
SELECT paper FROM spellings JOIN verdicts ON spelling = id WHERE holding = ? AND place > {OWN} ORDER BY place
"""


class Store:
    """A holding is known by its `mark`, which changes when it does."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._sql = database
        database.executescript(_TABLES)

    def remarks(self) -> dict[str, Remarks]:
        rows = self._sql.execute("SELECT mark, remarks FROM holdings")
        return {mark: unpack(remarks, Remarks) for mark, remarks in rows}

    def add(self, mark: str, described: Description) -> None:
        row = mark, pack(described.remarks), pack(described.content)
        holding = self._sql.execute("INSERT INTO holdings VALUES (NULL, ?, ?, ?)", row).lastrowid
        if described.own is None:
            return
        [[first]] = self._sql.execute("SELECT coalesce(max(id), 0) + 1 FROM spellings")
        spellings = list(enumerate((described.own, *described.cited), first))
        self._sql.executemany(
            "INSERT INTO spellings VALUES (?, ?, ?, ?, ?)",
            [(id, holding, id - first + OWN, keys, packed) for id, (packed, keys) in spellings],
        )
        self._sql.execute("INSERT INTO verdicts (spelling) SELECT id FROM spellings WHERE id >= ?", [first])
        self._sql.executemany(
            "INSERT INTO keys VALUES (?, ?)",
            [(key, id) for id, (_, keys) in spellings for key in _each(keys)],
        )

    def mark_anew(self, old: str, mark: str, remarks: Remarks) -> None:
        """The holding stays what it was."""
        row = mark, pack(remarks), old
        self._sql.execute("UPDATE holdings SET mark = ?, remarks = ? WHERE mark = ?", row)

    def remove(self, mark: str) -> None:
        [[holding]] = self._sql.execute("SELECT id FROM holdings WHERE mark = ?", [mark])
        rows = self._sql.execute("SELECT id, keys FROM spellings WHERE holding = ?", [holding]).fetchall()
        pairs = [(key, id) for id, keys in rows for key in _each(keys)]
        self._sql.executemany("DELETE FROM keys WHERE key = ? AND spelling = ?", pairs)
        self._sql.executemany("DELETE FROM verdicts WHERE spelling = ?", [[id] for id, _ in rows])
        self._sql.execute("DELETE FROM spellings WHERE holding = ?", [holding])
        self._sql.execute("DELETE FROM holdings WHERE id = ?", [holding])
        sought = json.dumps([counterpart(key) for key, _ in pairs])
        self._sql.execute(f"UPDATE verdicts SET paper = NULL WHERE spelling IN ({_WITH_KEYS})", [sought])

    def save(self) -> None:
        self._sql.commit()

    def settle(self) -> None:
        unsettled = f"SELECT spelling FROM verdicts WHERE paper IS NULL LIMIT {SETTLED_AT_ONCE}"
        while ids := {id for [id] in self._sql.execute(unsettled)}:
            self._sql.executemany(
                "UPDATE verdicts SET paper = ?, described = ? WHERE spelling = ?",
                _verdicts(list(self._reached(ids))),
            )
        self.save()

    def own(self) -> dict[str, list[int]]:
        """The holdings of each of the source's own papers, in order of the papers' ids."""
        papers = groupby(self._sql.execute(_OWN), itemgetter(0))
        return {paper: [holding for _, holding in rows] for paper, rows in papers}

    def counts(self) -> tuple[int, int]:
        """Of works, and of references that name none."""
        [[works]] = self._sql.execute("SELECT count(described) FROM verdicts")
        [[untitled]] = self._sql.execute(_UNTITLED)
        return works, untitled

    def facts(self) -> Iterator[Fact]:
        own = self.own()
        for [packed] in self._sql.execute(
            "SELECT described FROM verdicts WHERE described NOT NULL ORDER BY paper"
        ):
            paper = unpack(packed, Paper)
            if paper.id in own:
                copies = map(self._content, own[paper.id])
                best = max((bool(each.abstract), each.has_entry, each.abstract) for each in copies)
                paper = replace(paper, abstract=best[-1])
            yield paper
        for citing, holdings in own.items():
            lists = [[paper for [paper] in self._sql.execute(_CITED, [holding])] for holding in holdings]
            yield from (Link("CITES", citing, each) for each in sorted(set().union(*lists) - {citing, ""}))
            texts = zip((self._content(holding).mined for holding in holdings), lists, strict=True)
            if mined := [(each, cited) for each, cited in texts if each]:
                text, cited = max(mined, key=lambda each: (each[0].length, each[0].names.packed, each[1]))
                became = tuple(place and cited[int(place)] for place in text.names.cited)
                yield replace(text.names, paper=citing, cited=became)

    def _content(self, holding: int) -> Content:
        [[content]] = self._sql.execute("SELECT content FROM holdings WHERE id = ?", [holding])
        return unpack(content, Content)

    def _reached(self, ids: set[int]) -> Iterator[tuple[int, int, bytes]]:
        """These spellings and all that they lead to, each with its holding."""
        query = "SELECT id, holding, keys, packed FROM spellings WHERE id IN (SELECT value FROM json_each(?))"
        met, tried = set(ids), set[int]()
        while ids:
            found = set[int]()
            for id, holding, keys, packed in self._sql.execute(query, [json.dumps(list(ids))]):
                found.update(_each(keys))
                yield id, holding, packed
            sought = json.dumps([counterpart(key) for key in found - tried])
            ids = {id for [id] in self._sql.execute(_WITH_KEYS, [sought])} - met
            met |= ids
            tried |= found


def _verdicts(rows: list[tuple[int, int, bytes]]) -> Iterator[tuple[str, bytes | None, int]]:
    works = Works()
    spellings = [(id, works.add(unpack(packed, Spelling), holding)) for id, holding, packed in rows]
    papers = {work: work.paper() for work in works.settle()}
    undescribed = set(papers)
    for id, spelling in spellings:
        if work := works.work_of.get(spelling):
            yield papers[work].id, pack(papers[work]) if work in undescribed else None, id
            undescribed.discard(work)
        else:
            yield "", None, id


def _each(keys: bytes) -> Iterable[int]:
    return memoryview(keys).cast("q")
