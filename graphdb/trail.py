"""What has changed in the graph since some moment, as far as that can be known without reading it.

Neo4j has no triggers, but it numbers its commits. Imports and publishers count their own, and note the nodes
that they touch. While both numbers rise together nobody else has written, so those notes are complete.
"""

import base64
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from graphdb.connection import Graph, Transaction, counting

IDS_KEPT, MOST_IDS_AT_ONCE = 8000, 2000
# A bookmark lists databases in PackStream: 16 bytes of a UUID, then the number of the last commit.
_DATABASE = re.compile(rb"\xcc\x10(.{16})(?:([\x00-\x7f])|\xc9(.{2})|\xca(.{4})|\xcb(.{8}))", re.DOTALL)
_SYSTEM = bytes(15) + b"\x01"


@dataclass(frozen=True)
class Moment:
    """`edits` changes with every commit that was not counted. `touches` is the length of the trail."""

    edits: str
    touches: int


def now(graph: Graph) -> Moment | None:
    """For the holder of the graph's lock. None if the server does not tell, or is being written to."""
    commit, states = _last_commit(graph), graph.read("internal/trail/state")
    if commit is None or len(states) != 1 or commit != _last_commit(graph):
        return None
    (database, number), (generation, commits, touches, _) = commit, states[0]
    return Moment(f"{database} {generation} {number - commits}", touches)


def touched(graph: Graph, since: Moment | None, until: Moment | None) -> set[str] | None:
    """The ids of all papers and datasets that may have changed, former ids included; None if any may have.

    A link belongs to the paper that it leaves. `until` is `now`.
    """
    if not (since and until and since.edits == until.edits):
        return None
    ids, count = graph.read("internal/trail/state")[0]["touched"] or [], until.touches - since.touches
    return set(ids[len(ids) - count :]) if 0 <= count <= len(ids) else None


@contextmanager
def counted() -> Iterator[None]:
    """Count the block's commits. Each must list in `Transaction.touched` the nodes that it changes."""

    def count(tx: Transaction) -> None:
        ids = sorted(tx.touched) if len(tx.touched) <= MOST_IDS_AT_ONCE else []
        tx.take_turn()
        tx.run("internal/trail/count", commits=tx.commits, touches=len(tx.touched), ids=ids, kept=IDS_KEPT)

    token = counting.set(count)
    try:
        yield
    finally:
        counting.reset(token)


def _last_commit(graph: Graph) -> tuple[str, int] | None:
    """No query of the Community Edition gives this number."""
    marks = [base64.b64decode(mark[3:]) for mark in graph.last_transaction() if mark.startswith("FB:")]
    found = [
        (database.hex(), int.from_bytes(b"".join(number)))
        for mark in marks
        for database, *number in _DATABASE.findall(mark)
        if database != _SYSTEM
    ]
    return found[0] if len(found) == 1 else None
