"""What a backup or a restore did."""

from dataclasses import dataclass
from pathlib import Path

from citescout.results.result import Result


@dataclass(frozen=True)
class Backup(Result):
    """`created` is an ISO time in UTC. The counts include the nodes that hold models and the ledger."""

    file: Path
    created: str
    nodes: int
    relationships: int


@dataclass(frozen=True)
class Restore(Backup):
    """`saved` is a backup of the graph that was replaced, and `problems` names indexes that were not made."""

    saved: Path | None
    problems: tuple[str, ...]
