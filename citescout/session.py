"""What every call shares: the settings, the connection and the models in use."""

from functools import cached_property
from typing import Self, TypeVar

from graphdb import schema
from graphdb.connection import Graph
from graphdb.models.cache import ModelCache
from graphdb.server import LocalServer
from graphdb.settings import Settings

M = TypeVar("M")


class Session:
    """Connects when the graph is first needed, starting the local server if it is down."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.models = ModelCache(settings.home / "models")

    @cached_property
    def unchecked_graph(self) -> Graph:
        """The database, whatever it holds: for the calls that diagnose or replace it."""
        return Graph(self.settings.remote or LocalServer(self.settings).start())

    @cached_property
    def graph(self) -> Graph:
        """The database, once it is known to be empty or ours, in a format that this release reads."""
        schema.check(self.unchecked_graph)
        return self.unchecked_graph

    def model(self, name: str, kind: type[M]) -> M | None:
        """The model that is published under `name` at this moment, whole, or None before any training."""
        return self.models.current(self.graph, name, kind)

    def publish(self, name: str, model: object, replacing: str | None = None) -> str:
        """Make `model` the one that answers, and return its id. A derived one names its parent's."""
        from graphdb.models.publishing import publish

        return publish(self.graph, name, model, replacing, self.models)

    def refresh(self) -> None:
        """Forget what may have changed since the last call: the server being up, the graph whole."""
        self.__dict__.pop("graph", None)
        graph = self.__dict__.get("unchecked_graph")
        if graph and not self.settings.remote and LocalServer(self.settings).address() != graph.address:
            self.close()

    def close(self) -> None:
        self.__dict__.pop("graph", None)
        if graph := self.__dict__.pop("unchecked_graph", None):
            graph.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
