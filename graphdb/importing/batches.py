"""Writing in batches, while curators keep editing."""

from collections.abc import Iterator
from contextlib import contextmanager

from neo4j.exceptions import ConstraintError

from graphdb.ledger.keys import Numbers
from graphdb.progress import progress_bar


class Overtaken(Exception):
    """A curator changed what a batch was about to write. The batch is rolled back and planned again."""


@contextmanager
def overtaken_if_taken() -> Iterator[None]:
    """An id that was free when the batch was planned can only have been taken by a curator since."""
    try:
        yield
    except ConstraintError as error:
        raise Overtaken from error


def batches(items: Numbers, size: int, description: str) -> Iterator[Numbers]:
    if len(items):
        with progress_bar(description, len(items)) as bar:
            for start in range(0, len(items), size):
                yield (batch := items[start : start + size])
                bar.update(len(batch))
