"""Restoring a backup."""

from pathlib import Path

from citescout.results.backup import Restore
from citescout.session import Session
from graphdb.backup import restoring
from graphdb.backup.archive import Archive
from graphdb.errors import InputError


def restore(session: Session, file: str | Path) -> Restore:
    """Replace the graph with the backup in `file`, after saving it in the home's `backups` folder."""
    path = Path(file).expanduser().resolve()
    if not path.is_file():
        raise InputError(f"There is no file {path}. Give a file made by `citescout db backup`.")
    with path.open("rb") as opened:
        archive = Archive(opened)
        done = restoring.restore(
            session.unchecked_graph,
            archive,
            session.settings.home / "backups",
            server_is_ours=session.settings.remote is None,
        )
    header = archive.header
    return Restore(path, header.created, header.nodes, header.relationships, done.saved, done.problems)
