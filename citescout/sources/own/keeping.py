"""Where a source's store lies. It only saves work, so one that is damaged or outdated is thrown away."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

import msgspec
from filelock import FileLock
from xxhash import xxh3_128, xxh3_128_hexdigest

from citescout import bibliography, documents
from citescout.sources import entries
from citescout.sources.origin import Origin
from graphdb import identity
from graphdb.errors import InputError


class DamagedError(InputError):
    """The store is gone by now."""


@contextmanager
def opened(origin: Origin, home: Path) -> Iterator[sqlite3.Connection]:
    """Another import of the same source waits until the block ends."""
    folder = _folder(origin, home)
    folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder.mkdir(exist_ok=True)
    file = folder / f"{_code()}.sqlite"
    with FileLock(folder / "lock"):
        _delete(each for each in folder.glob("*.*") if each.stem != file.stem)
        try:
            with closing(sqlite3.connect(file, check_same_thread=False)) as database:
                yield database
        except sqlite3.OperationalError as error:
            raise InputError(f"Cannot keep what was read in {folder}: {error}. Make room there.") from error
        except (sqlite3.DatabaseError, msgspec.DecodeError) as error:
            _delete(folder.glob("*.*"))
            raise DamagedError(f"What was read of {origin.path} was damaged. Import it again.") from error


def forget(origin: Origin, home: Path) -> None:
    shutil.rmtree(_folder(origin, home), ignore_errors=True)


def _folder(origin: Origin, home: Path) -> Path:
    return home / "readings" / xxh3_128_hexdigest(os.fsencode(f"{origin.path}\n{origin.topic}"))


def _delete(files: Iterator[Path]) -> None:
    for file in list(files):
        file.unlink(missing_ok=True)


@cache
def _code() -> str:
    """Any change to a reader, to the miner or to the joining of references outdates the store."""
    from importlib.metadata import version

    digest = xxh3_128(version("pypdfium2").encode())
    folders = [
        *(Path(package.__path__[0]) for package in (documents, bibliography, identity)),
        Path(__file__).parent,
    ]
    for path in (
        Path(entries.__file__),
        *(path for folder in folders for path in sorted(folder.rglob("*.py"))),
    ):
        digest.update(path.read_bytes())
    return digest.hexdigest()
