"""Models stored in Neo4j as immutable chunks, behind one pointer for each name."""
