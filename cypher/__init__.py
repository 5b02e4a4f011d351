"""Every query, one `.cypher` file each: `retrieval/` and `curation/` for people, `internal/` for the code."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent


@cache
def load(name: str) -> str:
    """The text of a query, by its path without the ending, such as `retrieval/weighted_vote`."""
    return (FOLDER / f"{name}.cypher").read_text(encoding="utf-8")
