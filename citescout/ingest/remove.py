"""`citescout remove`."""

from citescout.ingest.importing import remove_facts
from citescout.ingest.origins import list_origins
from citescout.ingest.results import Imported
from citescout.session import Session
from citescout.sources.own.keeping import forget
from graphdb.errors import InputError


def remove(session: Session, source: str) -> Imported:
    if not isinstance(source, str):
        raise InputError(f"Give the name of a source as text, not {source!r}.")
    origins = [origin for origin in list_origins(session.graph) if origin.source == source]
    report = remove_facts(session.graph, source)
    for origin in origins:
        forget(origin, session.settings.home)
    return Imported(**vars(report))
