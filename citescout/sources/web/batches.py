"""Values in groups that fit one request."""

from collections.abc import Iterable, Iterator
from urllib.parse import quote

# OpenAlex refuses a URL of about 4 kB, and the rest of a request needs some of that.
LONGEST_LIST = 3400  # characters, once escaped


def batches(values: Iterable[str], most: int, separator: str) -> Iterator[str]:
    """`values` joined by `separator`, `most` at a time, and fewer when they would make the URL too long."""
    batch: list[str] = []
    length = 0
    for value in values:
        size = len(quote(value + separator, safe=""))
        if size > LONGEST_LIST:
            continue
        if len(batch) == most or length + size > LONGEST_LIST:
            yield separator.join(batch)
            batch, length = [], 0
        batch.append(value)
        length += size
    if batch:
        yield separator.join(batch)
