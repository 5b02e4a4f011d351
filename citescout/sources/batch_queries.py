"""A file of queries, one line of JSON each."""

import json
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from citescout.sources.decoding import decode, open_text

SHAPE = 'Write ["PAPER", ...] or {"id": "...", "papers": ["PAPER", ...], "text": "..."} on each line.'


@dataclass(frozen=True)
class BatchQuery:
    """`id` is the line's own, or else its number. A line that cannot be read has a `problem`."""

    id: str | int
    papers: tuple[str, ...] = ()
    text: str | None = None
    problem: str | None = None


def read_queries(path: Path) -> Iterator[BatchQuery]:
    """The queries of a file, or of standard input for `-`. Blank lines are skipped."""
    if str(path) == "-":
        yield from _queries(decode(sys.stdin.buffer.read(), "standard input").split("\n"))
    else:
        with open_text(path) as file:
            yield from _queries(file)


def _queries(lines: Iterable[str]) -> Iterator[BatchQuery]:
    return (_query(line, number) for number, line in enumerate(lines, 1) if line.strip())


def _query(line: str, number: int) -> BatchQuery:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return BatchQuery(number, problem=f"Line {number} is not JSON. {SHAPE}")
    given = value if isinstance(value, dict) else {"papers": value}
    match given.get("id", number), given.get("papers") or [], given.get("text"):
        case str() | int() as id, list(papers), str() | None as text if all(
            isinstance(p, str) for p in papers
        ):
            return BatchQuery(id, tuple(papers), text)
    return BatchQuery(number, problem=f"Line {number} is not a query. {SHAPE}")
