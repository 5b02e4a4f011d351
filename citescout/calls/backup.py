"""Backing the graph up."""

from pathlib import Path

from citescout.results.backup import Backup
from citescout.session import Session
from graphdb.backup.saving import back_up


def backup(session: Session, file: str | Path) -> Backup:
    """Write everything in the database to `file`, as it stood at one moment, or raise and write nothing."""
    path = Path(file).expanduser().resolve()
    header = back_up(session.unchecked_graph, path)
    return Backup(path, header.created, header.nodes, header.relationships)
