"""What a training has finished, kept on disk so that the same training can go on after an interruption.

A finished stage is mapped from its file, so it also leaves the training's own memory.
"""

import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout

from graphdb.progress import notes
from trainer.array_files import mapped, put_aside, write

T = TypeVar("T")


@dataclass
class Checkpoints:
    """Without a folder, nothing is kept."""

    folder: Path | None = None

    def stage(self, name: str, kind: type[T], compute: Callable[[], T]) -> T:
        """What `compute` gave before the interruption, or gives now. It replaces the stages inside it.

        Its arrays may be read-only.
        """
        if not (outer := self.folder):
            return compute()
        if (result := self.load(name, kind)) is None:
            self.folder = outer / name
            try:
                result = compute()
            finally:
                self.folder = outer
            self.save(name, result)
            result = mapped(outer / f"{name}.arrays", kind)
        put_aside()
        shutil.rmtree(outer / name, ignore_errors=True)
        return result

    def save(self, name: str, value: object) -> None:
        if self.folder:
            write(self.folder / f"{name}.arrays", value)

    def load(self, name: str, kind: type[T]) -> T | None:
        """None if there is no such checkpoint, or it is damaged."""
        if self.folder:
            try:
                return mapped(self.folder / f"{name}.arrays", kind, checked=True)
            except FileNotFoundError:
                pass
            except (ValueError, TypeError, LookupError):
                notes.info(f"The checkpoint of {name!r} is damaged, so that part is done again.")
                self.forget(name)
        return None

    def size(self) -> int:
        """In bytes."""
        return sum(file.stat().st_size for file in self.folder.rglob("*.arrays")) if self.folder else 0

    def forget(self, name: str) -> None:
        if self.folder:
            (self.folder / f"{name}.arrays").unlink(missing_ok=True)


@contextmanager
def kept_in(folder: Path, key: str) -> Iterator[Checkpoints]:
    """The checkpoints of the training named by `key`. Another's are deleted now, and these on success."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with ExitStack() as held:
        own, lock = folder / key, FileLock(folder / "lock", blocking=False)
        with suppress(Timeout):
            held.enter_context(lock)
        if not lock.is_locked:
            notes.info("Another training is running, so this one keeps no checkpoints.")
            yield Checkpoints()
            return
        for other in folder.iterdir():
            if other.is_dir() and other != own:
                notes.info(
                    "The graph or the options differ from the interrupted training's. Starting afresh."
                )
                shutil.rmtree(other)
        for unfinished in own.rglob("*.partial-*"):  # left by a kill
            unfinished.unlink()
        if any(own.rglob("*.arrays")):
            notes.info("Resuming the interrupted training from its checkpoint.")
        try:
            yield Checkpoints(own)
        except KeyboardInterrupt:
            notes.info("Interrupted. The same command resumes from the last checkpoint.")
            raise
        shutil.rmtree(own, ignore_errors=True)
