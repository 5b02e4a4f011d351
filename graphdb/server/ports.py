"""Choosing ports: the last ones if they are free, since Browser keeps its history by address."""

import os
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from graphdb.errors import ServerError
from graphdb.server.folder import HOST, USUAL_PORTS, Ports

SPAN = 200


@contextmanager
def reserved_ports(cache: Path, last: Ports | None) -> Iterator[Ports]:
    """Free ports. Neo4j binds them seconds after launch, so a lock keeps other homes off them till then."""
    first = last or USUAL_PORTS
    with ExitStack() as held:
        yield Ports(
            bolt=_reserve(first.bolt, USUAL_PORTS.bolt, cache / "ports", held),
            http=_reserve(first.http, USUAL_PORTS.http, cache / "ports", held),
        )


def _reserve(first: int, usual: int, locks: Path, held: ExitStack) -> int:
    for port in filter(_is_free, [first, *range(usual, usual + SPAN)]):
        try:
            held.enter_context(FileLock(locks / f"{port}.lock", blocking=False))
        except Timeout:
            continue
        if _is_free(port):
            return port
    raise ServerError("No port is free for Neo4j. Stop other servers, or set NEO4J_URI to use one of them.")


def _is_free(port: int) -> bool:
    # Both addresses, because macOS and Windows let a loopback socket hide one that serves every address.
    for host in (HOST, ""):
        with socket.socket() as probe:
            if os.name == "posix":
                # As Neo4j does, so that connections of the last run that linger do not count.
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            try:
                probe.bind((host, port))
            except (OSError, OverflowError):
                return False
    return port > 0
