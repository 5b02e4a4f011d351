"""Figures and tables as the manual writes them."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np


def markdown(header: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    yield f"| {' | '.join(header)} |"
    yield "|---" * len(header) + "|"
    yield from (f"| {' | '.join(row)} |" for row in rows)


def number(value: float) -> str:
    return f"{value:.3f}".removeprefix("0")


def spread(values: Sequence[float]) -> str:
    return f"{number(float(np.mean(values)))} ± {number(float(np.std(values, ddof=1)))}"
