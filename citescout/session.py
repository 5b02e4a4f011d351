"""What every call shares: the settings, the connection and the models in use."""

from collections.abc import Callable
from threading import Lock, RLock, local
from typing import TYPE_CHECKING, Self, TypeVar

from graphdb import schema
from graphdb.connection import Graph
from graphdb.server import LocalServer
from graphdb.settings import Settings

if TYPE_CHECKING:
    from graphdb.models.cache import ModelCache

M = TypeVar("M")


class Session:
    """Connects when the graph is first needed, starting the local server. Threads may share one."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._models: ModelCache | None = None
        self._connection: Graph | None = None
        self._connecting, self._computing = RLock(), Lock()
        self._checked = local()
        self._kept: dict[type, tuple[object, object]] = {}

    @property
    def models(self) -> "ModelCache":
        """Made on first use, since it brings numpy, which `match` and `search` do without."""
        from graphdb.models.cache import ModelCache

        with self._connecting:
            self._models = self._models or ModelCache(self.settings.home / "models")
            return self._models

    @property
    def unchecked_graph(self) -> Graph:
        """The database, whatever it holds: for the calls that diagnose or replace it."""
        with self._connecting:
            if self._connection is None:
                address = self.settings.remote or LocalServer(self.settings).start()
                self._connection = Graph(address, self.settings.home / "ledger")
            return self._connection

    @property
    def graph(self) -> Graph:
        """The database, once this call has seen that it is empty or ours, in a format that we read."""
        graph = self.unchecked_graph
        if getattr(self._checked, "graph", None) is not graph:
            schema.check(graph)
            self._checked.graph = graph
        return graph

    def kept(self, kind: type[M], stamp: object, compute: Callable[[], M]) -> M:
        """One costly value of each `kind`, shared by all calls for as long as they give the same `stamp`."""
        with self._computing:
            old_stamp, value = self._kept.get(kind, (None, None))
            if old_stamp != stamp or not isinstance(value, kind):
                value = compute()
                self._kept[kind] = stamp, value
            return value

    def model(self, name: str, kind: type[M]) -> M | None:
        """The model that is published under `name` at this moment, whole, or None before any training."""
        return self.models.current(self.graph, name, kind)

    def publish(self, name: str, model: object, replacing: str | None = None) -> str:
        """Make `model` the one that answers, and return its id. A derived one names its parent's."""
        from graphdb.models.publishing import publish

        return publish(self.graph, name, model, replacing, self.models)

    def refresh(self) -> None:
        """Forget what may have changed since this thread's last call: a server up, a graph whole."""
        self._checked.graph = None
        with self._connecting:
            graph = self._connection
            if graph and not self.settings.remote and LocalServer(self.settings).address() != graph.address:
                self.close()

    def close(self) -> None:
        with self._connecting:
            graph, self._connection = self._connection, None
        if graph:
            graph.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
