"""Notes and progress bars. Both go to standard error, so that standard output holds results alone."""

import logging
from typing import TYPE_CHECKING, NoReturn

if TYPE_CHECKING:
    from tqdm import tqdm

notes = logging.getLogger("citescout")


def progress_bar(description: str, total: int | None = None, unit: str = "it") -> "tqdm[NoReturn]":
    """A bar to use in a `with` block. It is drawn only on a terminal."""
    from tqdm import tqdm

    large = total is None or total >= 10_000
    return tqdm(desc=description, total=total, unit=unit, unit_scale=large, leave=False, disable=None)
