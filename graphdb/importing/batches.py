"""Writing in batches, while curators keep editing."""

from collections.abc import Iterator

from graphdb.ledger.keys import Numbers
from graphdb.progress import progress_bar


class Overtaken(Exception):
    """A curator changed what a batch was about to write. The batch is rolled back and planned again."""


def batches(items: Numbers, size: int, description: str) -> Iterator[Numbers]:
    if len(items):
        with progress_bar(description, len(items)) as bar:
            for start in range(0, len(items), size):
                yield (batch := items[start : start + size])
                bar.update(len(batch))
