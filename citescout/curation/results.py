"""What curation finds and does."""

from dataclasses import dataclass
from typing import Literal

from citescout.lookup.quotes import Quoted
from citescout.result import Result
from graphdb.records import LinkKind

NodeKind = Literal["paper", "dataset"]


@dataclass(frozen=True)
class Edit(Result):
    """`id` is that of the node that was added, renamed or kept, or of the paper that a link starts at.

    `edit` is the id to give to `undo`. It is None where there is nothing to undo.
    """

    id: str
    message: str
    edit: str | None = None


@dataclass(frozen=True)
class PastEdit:
    """`at` is in ISO 8601. `unmerged_by` is the id of the unmerge that has taken a merge back."""

    edit: str
    at: str
    action: str
    message: str
    unmerged_by: str | None


@dataclass(frozen=True)
class Duplicate:
    """`keep` is the one with more links."""

    kind: NodeKind
    keep: str
    keep_name: str
    drop: str
    drop_name: str
    why: str


@dataclass(frozen=True)
class Orphan:
    kind: NodeKind
    id: str
    name: str


@dataclass(frozen=True)
class Gap:
    """`links` counts the papers that cite or use it."""

    kind: NodeKind
    id: str
    name: str
    missing: tuple[str, ...]
    links: int


@dataclass(frozen=True)
class Suggestion:
    """A link that a model finds likely. Scores compare only among links of one kind."""

    kind: LinkKind
    paper: str
    title: str
    end: str
    end_name: str
    score: float


@dataclass(frozen=True)
class DoubtfulUse(Quoted):
    paper: str
    title: str
    dataset: str
    name: str


@dataclass(frozen=True)
class Rejection:
    """An end that the graph lacks has no name."""

    kind: LinkKind
    paper: str
    title: str | None
    end: str
    end_name: str | None


@dataclass(frozen=True)
class Findings(Result):
    """A list that was not asked for is None."""

    duplicates: tuple[Duplicate, ...] | None = None
    orphans: tuple[Orphan, ...] | None = None
    missing: tuple[Gap, ...] | None = None
    suggestions: tuple[Suggestion, ...] | None = None
    rejected: tuple[Rejection, ...] | None = None
    history: tuple[PastEdit, ...] | None = None
    doubtful: tuple[DoubtfulUse, ...] | None = None
