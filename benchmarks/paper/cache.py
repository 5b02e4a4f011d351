"""Finished work, kept on disk so that an interrupted run resumes."""

import hashlib
import pickle
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

Value = TypeVar("Value")


@dataclass(frozen=True)
class Cache:
    """With `refresh`, each value is worked out again, once."""

    folder: Path
    refresh: bool = False
    written: set[Path] = field(default_factory=set)

    def get(self, key: str, compute: Callable[[], Value]) -> Value:
        path = self.folder / f"{hashlib.sha256(key.encode()).hexdigest()[:20]}.pickle"
        if not path.exists() or (self.refresh and path not in self.written):
            self.folder.mkdir(parents=True, exist_ok=True)
            unfinished = path.with_suffix(".part")
            unfinished.write_bytes(pickle.dumps((key, compute())))
            unfinished.replace(path)
            self.written.add(path)
        value: Value = pickle.loads(path.read_bytes())[1]
        return value
