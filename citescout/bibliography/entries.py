"""From the fields of one entry, under whichever names its exporter gives them, to a `Reference`."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from citescout.bibliography.names import MOST_AUTHORS, given_name_first
from graphdb.counting import counted
from graphdb.identity.ids import find_ids
from graphdb.records import Reference

LONGEST_FIELD = 5_000  # characters; the rest of a field or of a pasted entry is not read

# Names are spelled as `tables.column_name` does. Of titles, authors and years, the first filled counts.
TITLES = (
    *("title", "article_title", "document_title", "item_title", "paper_title", "primary_title", "titles"),
    *("ti", "display_name", "paper_name"),
)
AUTHORS = (
    *("author", "authors", "author_s", "author_full_names", "author_names", "creators", "af", "au"),
    *("authorships", "editor", "editors"),
)
YEARS = (
    *("year", "publication_year", "pubyear", "pub_year", "py", "issued", "date", "publication_date"),
    *("published", "published_year", "date_published", "date_of_publication"),
)
DOIS = ("doi", "dois", "di", "item_doi", "doi_link", "doi_url", "externalids")
ARXIV_IDS = ("arxiv_id", "arxivid", "arxiv", "eprint")
LINKS = ("url", "link", "ee", "pdf", "howpublished", "paper_url", "articleurl", "fulltexturl", "bdsk_url_1")
# Never the abstract, the title or a list of cited works: an id there is another paper's.
VENUES = (
    *("journal", "journaltitle", "booktitle", "container_title", "publication_title", "publicationtitle"),
    *("source_title", "publication", "venue", "so", "volume", "number", "pages", "eid", "publisher"),
    *("archive_location", "archiveid", "archive_id", "series"),
)
NOTES = ("note", "extra")
GRAPH_IDS = ("citescout_id", "paper", "id")
FIELDS = (*TITLES, *AUTHORS, *YEARS, *DOIS, *ARXIV_IDS, *LINKS, *VENUES, *NOTES, *GRAPH_IDS)
# What an import wants, and matching does not. Readers pass these on as they find them.
ABSTRACTS = ("abstract", "abstract_note", "abstractnote", "ab")
DESCRIPTIONS = ("description",)  # ERIC's word, and Dublin Core's
FILES = ("file", "file_attachments", "attachments", "local_url")
CITED = ("cited_references", "references", "cr", "reference")
# Read only for Embase's date. In a person's own sheet it may name the paper that led to this one.
SOURCES = ("source",)
DETAILS = (*ABSTRACTS, *DESCRIPTIONS, *FILES, *CITED, *SOURCES)

Fields = Mapping[str, Sequence[str]]

_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)|(?<!\d)(?:19|20)\d\d(?=[01]\d[0-3]\d(?!\d))")
_DATE_IN_SOURCE = re.compile(r"Date of Publication: (.*)")
GRAPH_ID = re.compile(r"(?!https?:)[a-z][a-z0-9-]*:\S+")
_ABOUT_OTHERS = re.compile(r"References:|Comment:|Cited References", re.I)


@dataclass(frozen=True)
class Problem:
    """An entry that is skipped. `place` is like `line 12`."""

    place: str
    cause: str


@dataclass(frozen=True)
class Record:
    """An entry's fields as its file has them. `in_latex` tells how those of `DETAILS` are written."""

    fields: Fields
    place: str
    key: str = ""
    in_latex: bool = False


Entry = Reference | Problem


def as_entry(found: Entry | Record) -> Entry:
    return entry_from(found.fields, found.place, found.key) if isinstance(found, Record) else found


def moved(entry: Entry, line: int) -> Entry:
    """An entry of a text that starts on this line of its file."""
    if isinstance(entry, Problem) and entry.place.startswith("line "):
        return Problem(f"line {int(entry.place.removeprefix('line ')) + line - 1}", entry.cause)
    return entry


def unplaced(lines: Mapping[int, str], where: str = "outside any entry") -> Problem:
    """Text that a reader could not place, by the number of each line."""
    number, first = next(iter(lines.items()))
    start = tidy(first)[:60]
    cause = f"skipped {counted(len(lines), 'line')} {where}, from {start!r} on."
    return Problem(f"line {number}", f"{cause} Put any references there in a file of their own.")


def entry_from(fields: Fields, place: str, key: str = "") -> Entry:
    """`fields` hold plain text, with one author to a value. `key` is the user's own name for the entry."""
    title = next(_values(fields, TITLES), "")
    year = next((int(found[0]) for text in _dates(fields) if (found := _YEAR.search(text))), None)
    names = next((names for field in AUTHORS if (names := list(_values(fields, [field])))), [])
    authors = tuple(filter(None, map(given_name_first, names)))
    ids = _ids(fields)
    if title:
        return Reference(f"{title} [{key}]" if key else title, title, year, authors, ids)
    # Physicists cite by author, journal and page alone, and a web page may be nothing but a link.
    details = dict.fromkeys(_values(fields, (*VENUES, *NOTES, *LINKS, *DOIS, *ARXIV_IDS)))
    text = ", ".join([*authors[:3], *details, *([str(year)] if year else [])]) or " ".join(ids)
    if not text:
        return Problem(place, "this entry has no title, author or id, and was skipped.")
    return Reference(f"{text} [{key}]" if key else text, "", year, authors, ids, text)


def tidy(text: str) -> str:
    return " ".join(text[:LONGEST_FIELD].split())


def numbered(text: str, starts: Iterable[int]) -> Iterator[tuple[str, str]]:
    """The pieces of `text` that begin at the rising offsets `starts`, each after its place."""
    offsets = list(starts)
    line, counted = 1, 0
    for start, end in zip(offsets, [*offsets[1:], len(text)], strict=False):
        line += text.count("\n", counted, start)
        counted = start
        yield f"line {line}", text[start:end]


def _values(fields: Fields, names: Iterable[str]) -> Iterator[str]:
    for name in names:
        if name in fields:
            yield from filter(None, map(tidy, islice(fields[name], MOST_AUTHORS)))


def _dates(fields: Fields) -> Iterator[str]:
    yield from _values(fields, YEARS)
    for source in _values(fields, SOURCES):
        yield from _DATE_IN_SOURCE.findall(source)


def _ids(fields: Fields) -> tuple[str, ...]:
    ids = [found for text in _values(fields, (*DOIS, *ARXIV_IDS, *LINKS)) for found in find_ids(text)]
    # A page range such as 1201.1215 is no arXiv id, so these fields count only as running text.
    ids += find_ids(f"in {' '.join(_values(fields, VENUES))}")
    # A note may well speak of an erratum or an earlier version, so it never overrules a field.
    schemes = {found.partition(":")[0] for found in ids}
    for note in _values(fields, NOTES):
        if not _ABOUT_OTHERS.search(note):
            ids += (found for found in find_ids(note) if found.partition(":")[0] not in schemes)
    for text in _values(fields, GRAPH_IDS):
        ids += find_ids(text) if "/" in text or ":" in text else []
        ids += [text] if GRAPH_ID.fullmatch(text) else []
    return tuple(dict.fromkeys(ids))
