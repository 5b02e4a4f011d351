"""A corpus: a folder of `papers.csv`, `citations.csv`, `datasets.csv` and `uses.csv`, plain or gzipped."""

import re
from collections.abc import Iterator
from pathlib import Path

from citescout.sources.tables import read_table
from graphdb.errors import InputError
from graphdb.records import Dataset, Fact, Link, LinkKind, Paper, as_texts, as_year

PAPER_COLUMNS = ("id", "title", "abstract", "year", "authors", "doi", "arxiv_id", "other_ids")
DATASET_COLUMNS = (
    *("id", "name", "aliases", "description", "url", "introduced_by", "doi", "license"),
    *("tasks", "languages", "modalities", "size", "other_ids"),
)
CITATION_COLUMNS = ("citing", "cited")
USE_COLUMNS = ("paper", "dataset")
TABLES = ("papers", "citations", "datasets", "uses")


def read_corpus(folder: Path) -> Iterator[Fact]:
    """Stream a corpus's facts. A malformed file raises `InputError` with its name and line."""
    files = corpus_files(folder)
    if "papers" not in files:
        raise InputError(
            f"{folder} has no papers.csv. A corpus is a folder with papers.csv and citations.csv."
        )
    yield from _papers(files["papers"])
    if "datasets" in files:
        yield from _datasets(files["datasets"])
    if "citations" in files:
        yield from _links(files["citations"], "CITES", CITATION_COLUMNS)
    if "uses" in files:
        yield from _links(files["uses"], "USES", USE_COLUMNS)


def corpus_files(folder: Path) -> dict[str, Path]:
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder. Give the folder that holds papers.csv.")
    return {
        table: path
        for path in sorted(folder.iterdir())
        for table in TABLES
        if re.fullmatch(rf"{table}\.[ct]sv(\.gz)?", path.name.lower())
    }


def _papers(path: Path) -> Iterator[Paper]:
    for line, row in read_table(path, PAPER_COLUMNS[:2], PAPER_COLUMNS[2:]):
        identifier, title, abstract, year, authors, doi, arxiv_id, other_ids = row
        if not identifier or not title:
            raise InputError(f"{path}, line {line}: a paper needs an id and a title.")
        doi = doi.lower() if doi.startswith("10.") else ""
        yield Paper(
            identifier, title, abstract, as_year(year), as_texts(authors), doi, arxiv_id, as_texts(other_ids)
        )


def _datasets(path: Path) -> Iterator[Dataset | Link]:
    for line, row in read_table(path, DATASET_COLUMNS[:2], DATASET_COLUMNS[2:]):
        cells = dict(zip(DATASET_COLUMNS, row, strict=True))
        if not cells["id"] or not cells["name"]:
            raise InputError(f"{path}, line {line}: a dataset needs an id and a name.")
        yield Dataset.from_node(cells)
        for paper in as_texts(cells["introduced_by"]):
            yield Link("INTRODUCES", paper, cells["id"])


def _links(path: Path, kind: LinkKind, columns: tuple[str, str]) -> Iterator[Link]:
    for line, (start, end) in read_table(path, columns):
        if not start or not end:
            raise InputError(f"{path}, line {line}: a row needs both {columns[0]} and {columns[1]}.")
        yield Link(kind, start, end)
