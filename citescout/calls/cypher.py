"""Any Cypher, from Python."""

from citescout.session import Session


def cypher(session: Session, query: str, /, **parameters: object) -> list[dict[str, object]]:
    """Run a query that reads or writes, and return a dictionary for each row."""
    return [record.data() for record in session.graph.run_text(query, parameters)]
