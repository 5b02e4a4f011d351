"""Stopping the local server."""

from citescout.session import Session
from graphdb.errors import InputError
from graphdb.server import LocalServer


def stop(session: Session) -> bool:
    """Stop the local Neo4j, and say whether it was running. The next call starts it again."""
    if session.settings.remote:
        raise InputError(
            "NEO4J_URI names a server of your own, which Citescout never stops. "
            "To stop the local one, unset NEO4J_URI."
        )
    session.close()
    return LocalServer(session.settings).stop()
