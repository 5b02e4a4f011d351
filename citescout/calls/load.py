"""`citescout import`."""

from pathlib import Path

from citescout.session import Session
from citescout.sources.corpus import read_corpus
from citescout.sources.naming import folder_origin
from citescout.sources.origins import list_origins, then_remember
from graphdb.errors import InputError
from graphdb.importing import ImportReport, import_release
from graphdb.records import Source


def load(
    session: Session, what: str | Path, *, name: str | None = None, restore_deleted: bool = False
) -> ImportReport:
    """Import a corpus folder. It replaces what the source of the same `name` said before."""
    folder = Path(what).expanduser()
    if not folder.is_dir():
        raise InputError(f"{what} is not a folder. Give a folder that holds papers.csv and citations.csv.")
    graph = session.graph
    origin = folder_origin(folder, name, list_origins(graph), {"starter"})
    facts = then_remember(graph, origin, read_corpus(folder))
    return import_release(graph, Source(origin.source), facts, restore_deleted=restore_deleted)
