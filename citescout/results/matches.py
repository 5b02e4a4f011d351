"""How the entries of a query were matched to papers."""

from dataclasses import dataclass, field
from typing import Literal

from citescout.results.result import Result
from graphdb.records import Paper, Reference

Status = Literal["matched", "ambiguous", "not_found", "duplicate"]


@dataclass(frozen=True)
class Match:
    """`paper` is set when matched or a duplicate; otherwise `candidates` holds close matches, if any."""

    input: str
    status: Status
    paper: Paper | None
    candidates: tuple[Paper, ...]
    reference: Reference = field(repr=False)


@dataclass(frozen=True)
class Matches(Result):
    """`problems` names the entries that could not be read, each with its file and line."""

    records: tuple[Match, ...]
    problems: tuple[str, ...] = ()

    @property
    def papers(self) -> list[Paper]:
        """Each matched paper once, in the order given."""
        return [record.paper for record in self.records if record.paper and record.status == "matched"]

    @property
    def unmatched(self) -> list[Match]:
        return [record for record in self.records if record.paper is None]


def paper_label(paper: Paper) -> str:
    """Enough to tell a paper from its namesakes, and its id to ask for it by."""
    known = [*paper.authors[:1], *([str(paper.year)] if paper.year else [])]
    return f"{paper.title}{' (' + ', '.join(known) + ')' if known else ''} [{paper.id}]"
