"""A file of queries, one line of JSON each."""

from dataclasses import dataclass

from graphdb.records import valid_text

KEYS = {"id", "papers", "text"}
SHAPE = 'Write ["PAPER", ...] or {"id": "...", "papers": ["PAPER", ...], "text": "..."} on each line.'


@dataclass(frozen=True)
class BatchQuery:
    """`id` is the line's own, or else its number. A line that cannot be read has a `problem`."""

    id: str | int
    papers: tuple[str, ...] = ()
    text: str | None = None
    problem: str | None = None


def batch_query(number: int, value: object) -> BatchQuery:
    given = value if isinstance(value, dict) else {"papers": value if isinstance(value, list) else [value]}
    match given.get("id", number), given.get("papers") or [], given.get("text"):
        case str() | int() as id, _, _ if unknown := sorted(given.keys() - KEYS):
            return BatchQuery(id, problem=f'Line {number} has the unknown key "{unknown[0]}". {SHAPE}')
        case str() | int() as id, list(papers), str() | None as text if all(
            isinstance(p, str) for p in papers
        ):
            return BatchQuery(id, tuple(papers), text and valid_text(text))
    return BatchQuery(number, problem=f"Line {number} is not a query. {SHAPE}")
