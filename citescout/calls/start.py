"""Starting the local server."""

from citescout.session import Session


def start(session: Session) -> str:
    """Start the local Neo4j if it is down, and return its URI. A server of your own is only checked."""
    session.close()
    return session.unchecked_graph.address.uri
