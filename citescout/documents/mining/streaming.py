"""The first stage for a stream of papers, on all cores. Only a few batches are in memory at a time."""

import os
import unicodedata
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from typing import NamedTuple

from citescout.documents.document import Document, Section
from citescout.documents.mining.facts import names_fact
from citescout.documents.mining.names import find_names
from citescout.documents.processes import ENVIRONMENT, IDLE, MOST_WORKERS, begin_work
from graphdb.errors import InputError
from graphdb.records import Fact, Paper, TextNames, valid_text

BATCH = 500_000  # characters


class Text(NamedTuple):
    """`sections` are each a heading and its text."""

    paper: str
    title: str
    abstract: str
    sections: tuple[tuple[str, str], ...] = ()


def with_abstracts_mined(facts: Iterable[Fact]) -> Iterator[Fact]:
    def with_texts() -> Iterator[Fact | Text]:
        for fact in facts:
            yield fact
            if type(fact) is Paper and fact.abstract:
                yield Text(fact.id, fact.title, fact.abstract)

    return mined(with_texts())


def mined(items: Iterable[Fact | Text]) -> Iterator[Fact]:
    """Facts pass through, and each text gives way to its names. Less than a batch starts no process."""
    running: deque[Future[list[TextNames]]] = deque()
    batch: list[Text] = []
    size = 0
    try:
        for item in items:
            if not isinstance(item, Text):
                yield item
                continue
            batch.append(item)
            size += len(item.title) + len(item.abstract) + sum(len(a) + len(b) for a, b in item.sections)
            if size >= BATCH:
                future, workers = _submit(batch)
                running.append(future)
                batch, size = [], 0
                if len(running) > 4 * workers:
                    yield from running.popleft().result()
        last = _names(batch)
        while running:
            yield from running.popleft().result()
        yield from last
    except BrokenExecutor as error:
        raise InputError(
            "A process that was mining texts was killed, perhaps for lack of memory, and nothing was "
            "imported. Import again, or add --no-mining."
        ) from error
    finally:
        for future in running:
            future.cancel()


def _submit(batch: list[Text]) -> tuple["Future[list[TextNames]]", int]:
    # Loky's processes never import the caller's main module, so they start from a script or a notebook too.
    import loky

    workers = min(loky.cpu_count(), MOST_WORKERS)
    pool = loky.get_reusable_executor(
        workers, timeout=IDLE, initializer=begin_work, initargs=(os.getpid(),), env=ENVIRONMENT
    )
    return pool.submit(_names, batch), workers


def _names(texts: list[Text]) -> list[TextNames]:
    found = []
    for text in texts:
        names = find_names(as_document(text))
        if names.names or names.length:
            found.append(names_fact(text.paper, names))
    return found


def as_document(text: Text) -> Document:
    sections = tuple(Section(_plain(heading), _plain(body)) for heading, body in text.sections)
    return Document(_plain(text.title), abstract=_plain(text.abstract), sections=sections)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFC", valid_text(text)).replace("\xa0", " ")
