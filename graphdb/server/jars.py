"""Neo4j's jars: fetched once into the user's cache, and checked against the committed SHA-256s."""

import hashlib
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from graphdb.errors import ServerError
from graphdb.progress import notes, progress_bar

# Written by scripts/pin_jars.py.
PINS = Path(__file__).with_name("jars.txt")
THREADS = 8


@dataclass(frozen=True)
class Jar:
    """One line of the pins. `coordinate` is Maven's group:artifact:version, then a classifier if any."""

    sha256: str
    size: int
    coordinate: str

    @property
    def filename(self) -> str:
        return self.coordinate.replace(":", "-") + ".jar"

    def is_at(self, path: Path) -> bool:
        return path.is_file() and digest(path) == self.sha256


def library(cache: Path, pins: Path = PINS) -> Path:
    """The folder that holds every pinned jar. Each is checked, and fetched if it is absent or altered."""
    lines = [line.split() for line in pins.read_text(encoding="utf-8").splitlines()]
    jars = [Jar(sha256, int(size), coordinate) for sha256, size, coordinate in lines]
    edition = hashlib.sha256("".join(jar.sha256 for jar in jars).encode()).hexdigest()[:12]
    folder = cache / "neo4j" / edition / "lib"
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_name("fetch.lock")):
        if missing := [jar for jar in jars if not jar.is_at(folder / jar.filename)]:
            _fetch_all(missing, folder)
    return folder


def download(coordinate: str, folder: Path) -> Path:
    """Fetch one jar from Maven Central to somewhere under `folder`, unchecked."""
    from jgo.maven import MavenContext

    group, name, version, *classifier = coordinate.split(":")
    release = MavenContext(repo_cache=folder, timeout=60).project(group, name).at_version(version)
    return Path(release.artifact(classifier="".join(classifier)).resolve())


def digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _fetch_all(jars: list[Jar], folder: Path) -> None:
    total = sum(jar.size for jar in jars)
    notes.info("Fetching Neo4j (%d MB, once) into %s", round(total / 1e6), folder)
    partial = folder.with_name("partial")
    shutil.rmtree(partial, ignore_errors=True)
    pool = ThreadPoolExecutor(THREADS)
    try:
        with progress_bar("Neo4j", total, unit="B") as bar:
            for size in pool.map(lambda jar: _fetch(jar, partial, folder), jars):
                bar.update(size)
    finally:
        pool.shutdown(cancel_futures=True)
        shutil.rmtree(partial, ignore_errors=True)


def _fetch(jar: Jar, partial: Path, folder: Path) -> int:
    from requests import RequestException

    try:
        path = download(jar.coordinate, partial)
    except (RequestException, RuntimeError) as error:
        raise ServerError(
            f"Could not fetch {jar.coordinate} from Maven Central ({type(error).__name__}). Check the "
            "network and run the command again, which carries on where this one stopped; "
            "or set NEO4J_URI to use a Neo4j of your own."
        ) from error
    if not jar.is_at(path):
        raise ServerError(
            f"The download of {jar.coordinate} does not have its expected SHA-256, so it was thrown away. "
            "Run the command again; if this repeats, a proxy may be altering downloads."
        )
    path.replace(folder / jar.filename)
    return jar.size
