"""Starting the local server."""

from citescout.session import Session
from graphdb import schema
from graphdb.errors import GraphError
from graphdb.progress import notes


def start(session: Session) -> str:
    """Start the local Neo4j if it is down, and return its URI. A server of your own is only checked."""
    graph = session.unchecked_graph
    try:
        # Without the marker, a first paper typed into Browser would make the graph look like a stranger's.
        if not schema.check(graph) and not session.settings.remote:
            schema.ensure(graph)
    except GraphError as error:
        # Only a note: mending such a graph needs the server and Browser.
        notes.warning("%s", error)
    return graph.address.uri
