"""The name that a folder's facts go under. An import replaces the source of its name, so none is reused by chance."""

import hashlib
from collections.abc import Collection, Sequence
from itertools import count
from pathlib import Path

from citescout.sources.origins import FOLDER, Origin
from graphdb.progress import notes


def folder_origin(
    folder: Path, name: str | None, known: Sequence[Origin], reserved: Collection[str]
) -> Origin:
    """A folder keeps the name that it was imported under, also after a move; a new one takes a free name."""
    folder = folder.resolve()
    fingerprint = _fingerprint(folder)
    name = name or _earlier_name(folder, fingerprint, known) or _free_name(folder, known, reserved)
    return Origin(name, FOLDER, str(folder), fingerprint)


def _earlier_name(folder: Path, fingerprint: str, known: Sequence[Origin]) -> str | None:
    folders = [origin for origin in known if origin.kind == FOLDER]
    same = (origin for origin in folders if origin.path == str(folder))
    moved = (
        origin for origin in folders if origin.fingerprint == fingerprint and not Path(origin.path).exists()
    )
    return next((origin.source for origin in (*same, *moved)), None)


def _free_name(folder: Path, known: Sequence[Origin], reserved: Collection[str]) -> str:
    wanted = folder.name or FOLDER
    taken = {origin.source for origin in known}
    if wanted not in taken and wanted not in reserved:
        return wanted
    name = next(name for number in count(2) if (name := f"{wanted}-{number}") not in taken)
    if wanted in reserved:
        notes.info(f"The name {wanted} is kept for one of Citescout's own sources, so this folder is {name}.")
    else:
        notes.info(
            f"Another source is already called {wanted}, so this folder is {name} and both are kept. "
            f"If this one supersedes it, run `citescout remove {wanted}`."
        )
    return name


def _fingerprint(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(folder.glob("*.csv*")):
        if path.is_file():
            with path.open("rb") as file:
                digest.update(
                    path.name.encode(errors="replace") + hashlib.file_digest(file, "sha256").digest()
                )
    return digest.hexdigest()
