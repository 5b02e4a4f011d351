import hashlib
import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from citescout import ServerError
from graphdb.server.jars import PINS, library

JARS = {"one": b"the first jar", "two": b"the second jar"}


@pytest.fixture
def repository(tmp_path, monkeypatch):
    """A Maven repository on loopback, as the path of each of its jars."""
    paths = {name: tmp_path / f"maven/org/lab/{name}/1.0/{name}-1.0.jar" for name in JARS}
    for name, path in paths.items():
        path.parent.mkdir(parents=True)
        path.write_bytes(JARS[name])
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "maven")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr("jgo.maven._core.DEFAULT_REMOTE_REPOS", {"central": address})
        yield paths
        server.shutdown()


@pytest.fixture
def fetch(tmp_path):
    pins = tmp_path / "pins.txt"
    lines = [f"{hashlib.sha256(jar).hexdigest()} {len(jar)} org.lab:{name}:1.0" for name, jar in JARS.items()]
    pins.write_text("\n".join(lines))
    return lambda: {path: path.read_bytes() for path in sorted(library(tmp_path / "cache", pins).iterdir())}


def test_jars_are_fetched_once(repository, fetch):
    first = fetch()
    assert list(first.values()) == list(JARS.values())
    for path in repository.values():
        path.unlink()
    assert fetch() == first


def test_a_jar_altered_in_the_cache_is_fetched_again(repository, fetch):
    first = fetch()
    next(iter(first)).write_bytes(b"THE FIRST JAR")
    assert fetch() == first


def test_an_altered_download_is_refused_and_not_kept(repository, fetch, tmp_path):
    repository["two"].write_bytes(b"THE SECOND JAR")
    with pytest.raises(ServerError, match=r"org\.lab:two:1\.0 does not have its expected SHA-256"):
        fetch()
    assert not list((tmp_path / "cache").rglob("*two*"))


def test_a_failed_fetch_carries_on_where_it_stopped(repository, fetch):
    repository["two"].unlink()
    with pytest.raises(ServerError, match=r"Could not fetch org\.lab:two"):
        fetch()
    repository["one"].unlink()
    repository["two"].write_bytes(JARS["two"])
    assert list(fetch().values()) == list(JARS.values())


def test_docker_compose_runs_the_pinned_version_on_loopback_without_a_default_password():
    compose = (Path(__file__).parents[3] / "docker-compose.yml").read_text()
    (version,) = re.findall(r" org\.neo4j:neo4j:(\S+)", PINS.read_text())
    assert f"image: neo4j:{version}-community" in compose
    assert re.findall(r"- (\S+:\d+)$", compose, re.MULTILINE) == [
        "127.0.0.1:7474:7474",
        "127.0.0.1:7687:7687",
    ]
    assert "NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?" in compose
