"""The files of one home's server."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

HOST = "127.0.0.1"
USERNAME = "neo4j"


@dataclass(frozen=True)
class Ports:
    bolt: int
    http: int


USUAL_PORTS = Ports(bolt=7687, http=7474)


@dataclass(frozen=True)
class Launch:
    """The last server that was started here. `pid` is None until it answers, and once it is told to stop."""

    ports: Ports
    pid: int | None = None


class ServerFolder:
    def __init__(self, home: Path) -> None:
        # Resolved, because the process is known by this path however the user spells the home.
        self.path = home.resolve() / "neo4j"
        self.conf = self.path / "conf"
        self.data = self.path / "data"
        self.log = self.path / "logs" / "console.log"
        self.lock = self.path / "start.lock"
        self.password = self.path / "password"
        self.launch = self.path / "launch.json"

    def read_password(self) -> str | None:
        try:
            return self.password.read_text(encoding="ascii").strip() or None
        except (FileNotFoundError, UnicodeDecodeError):
            return None

    def read_launch(self) -> Launch | None:
        try:
            saved = json.loads(self.launch.read_bytes())
            ports = Ports(int(saved["ports"]["bolt"]), int(saved["ports"]["http"]))
            return Launch(ports, None if saved["pid"] is None else int(saved["pid"]))
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            return None

    def write_launch(self, launch: Launch) -> None:
        # A reader that sees half of this takes the lock, which the writer holds, and reads again.
        self.launch.write_text(json.dumps(asdict(launch)), encoding="ascii")
