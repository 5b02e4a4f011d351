"""Datasets that a text names, with or without the spaces, hyphens and capitals of their names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

_PIECE = re.compile(r"[^\W\d_]+|\d+")
LONGEST = 6  # pieces in a name


@dataclass(frozen=True)
class Mentions:
    """Each line of `lines` is a dataset's row, then the pieces of one of its names: "12 cifar 10"."""

    lines: str

    @classmethod
    def of(cls, names: Sequence[Sequence[str]]) -> "Mentions":
        spellings = ((row, _PIECE.findall(name.lower())) for row, known in enumerate(names) for name in known)
        return cls(
            "\n".join(
                f"{row} {' '.join(pieces)}"
                for row, pieces in spellings
                if len(pieces) <= LONGEST and len(joined := "".join(pieces)) > 2 and not joined.isdigit()
            )
        )

    @cached_property
    def spellings(self) -> dict[int, str]:
        """By row, the pieces of its first name."""
        lines = (line.partition(" ") for line in reversed(self.lines.splitlines()))
        return {int(row): pieces for row, _, pieces in lines}

    @cached_property
    def _index(self) -> tuple[dict[str, list[int]], set[str]]:
        """The rows of each name without its spaces, and the ways in which a name can begin."""
        rows: dict[str, list[int]] = {}
        beginnings: set[str] = set()
        for row, *pieces in map(str.split, self.lines.splitlines()):
            name = ""
            for piece in pieces:
                beginnings.add(name := name + piece)
            rows.setdefault(name, []).append(int(row))
        return rows, beginnings

    def find(self, text: str) -> list[int]:
        """Distinct rows. A name that begins a longer one, as CIFAR-10 does CIFAR-10-C, yields to it."""
        rows, beginnings = self._index
        pieces = _PIECE.findall(text.lower())
        found: set[int] = set()
        for start in [start for start, piece in enumerate(pieces) if piece in beginnings]:
            name = ""
            named: list[int] = []
            for piece in pieces[start : start + LONGEST]:
                name += piece
                named = rows.get(name, named)
            found.update(named)
        return sorted(found)
