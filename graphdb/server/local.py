"""Starting and stopping. Every command passes through here, so a server that is up costs no heavy import."""

import socket

from graphdb.server import process
from graphdb.server.folder import HOST, USERNAME, USUAL_PORTS, Launch, ServerFolder
from graphdb.settings import Address, Settings


class LocalServer:
    """The Neo4j of one home. It outlives the command that starts it."""

    def __init__(self, settings: Settings) -> None:
        self._cache = settings.cache
        self.folder = ServerFolder(settings.home)

    def start(self) -> Address:
        """Make sure that the server is up. Commands that start at once get the same one."""
        while (address := self.address()) is None:
            from graphdb.server.lifecycle import bring_up

            bring_up(self.folder, self._cache)
        return address

    def stop(self) -> bool:
        """Stop the server, and say whether there was one."""
        from graphdb.server.lifecycle import bring_down

        return bring_down(self.folder)

    def address(self) -> Address | None:
        """Where the server answers, or None if it is down, booting or stopping."""
        launch, password = self.folder.read_launch(), self.folder.read_password()
        if not (launch and launch.pid and password and process.by_pid(self.folder, launch.pid)):
            return None
        with socket.socket() as probe:
            if probe.connect_ex((HOST, launch.ports.bolt)):
                return None
        return Address(f"bolt://{HOST}:{launch.ports.bolt}", USERNAME, password, folder=self.folder.data)

    def browser(self) -> str:
        """The link to Neo4j Browser, with the address and the user filled in, while the server is up."""
        launch = self.folder.read_launch() or Launch(USUAL_PORTS)
        return f"http://{HOST}:{launch.ports.http}/browser/?dbms=bolt://{USERNAME}@{HOST}:{launch.ports.bolt}"
