"""A real Neo4j Community server with Browser, run from the user's home with nothing to install."""

from graphdb.server.local import LocalServer

__all__ = ["LocalServer"]
