"""All that a bibliography says about each work, for an import. Matching needs only its `Reference`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from urllib.parse import unquote, urlsplit

from citescout.bibliography import entries, read_entries
from citescout.bibliography.entries import Record, tidy
from citescout.bibliography.freeform import parse_reference
from citescout.bibliography.latex import latex_to_text, verbatim
from citescout.bibliography.names import given_name_first
from graphdb.identity.ids import find_ids
from graphdb.records import Reference

LONGEST_ABSTRACT = 20_000  # characters
# Web of Science gives no title: `Doe J, 2019, J HEDGE SCI, V4, P12, DOI 10.1000/x`.
_ABRIDGED = re.compile(
    r"([^,]++), (\d{4}), [^a-z]*+(?:$|.*\bDOI )|([^,]++), (\d{4}), [^,]++(?:, [VP]\w++)*+(?:, DOI .*)?$"
)
# Scopus: `Doe, J., Roe, R., A title (2019) Journal, 4`, and lately `Doe J., A title, Journal, 4, (2019)`.
_SCOPUS = re.compile(
    r"((?:[^,]{2,40}?,? (?:[^\W\d_a-z]\.-?){1,4}(?:, Jr\.)?, )++)(.+?)(?: \((\d{4})\) |, .*\((\d{4})\)$)"
)
_NAME = re.compile(r"(.+?,? (?:\w\.-?)+), ")
# Not the semicolon inside a DOI such as …2.0.CO;2.
_BETWEEN_CITED = re.compile(r";(?:\s+|$)|\n")
# What APA and EBSCO append to every abstract, and which would make all of theirs alike.
_NOTICE = re.compile(r"\(Psyc(?:INFO|Info) Database Record|\[ABSTRACT FROM [A-Z]+\]")
_FILE_ENDING = re.compile(r"\.\w{2,5}$")


@dataclass(frozen=True)
class Work:
    """`files` are paths as the entry gives them, which may be relative, or on another computer."""

    reference: Reference
    abstract: str = ""
    files: tuple[str, ...] = ()
    cited: tuple[Reference, ...] = ()


def read_works(data: bytes, name: str, problems: list[str]) -> Iterator[Work]:
    """The works of a file, in its order. What is skipped is added to `problems`."""
    for reference, record in read_entries(data, name, problems):
        if record is None:
            yield Work(reference)
        else:
            files = (path for value in _values(record, entries.FILES) for path in _paths(value, record))
            yield Work(reference, _abstract(record), tuple(dict.fromkeys(files)), tuple(_cited(record)))


def _values(record: Record, names: tuple[str, ...]) -> list[str]:
    return [value for name in names for value in record.fields.get(name, ()) if value.strip()]


def _abstract(record: Record) -> str:
    parts = _values(record, entries.ABSTRACTS) or _values(record, entries.DESCRIPTIONS)
    text = " ".join(dict.fromkeys(parts))[:LONGEST_ABSTRACT]
    text = latex_to_text(text) if record.in_latex else re.sub(r"</?(?:jats:\w+|p|i|b|su[bp])>", " ", text)
    return "" if text == "[No abstract available]" else " ".join(_NOTICE.split(text)[0].split())


def _paths(value: str, record: Record) -> Iterator[str]:
    for item in map(str.strip, re.split(r"(?<!\\);", value)):
        if item.startswith("file:"):
            yield re.sub(r"^/(?=[A-Za-z]:)", "", unquote(urlsplit(item).path))
        elif item.startswith("internal-pdf://"):  # relative to the library's folder of PDFs
            yield item.removeprefix("internal-pdf://")
        elif record.in_latex:
            # JabRef, Mendeley and Zotero write `description:path:type`, and escape a colon within these.
            item = re.sub(r"\$\\backslash\$", r"\\", item)
            parts = [re.sub(r"\\([:;\\])", r"\1", part) for part in re.split(r"(?<!\\):(?![\\/]{2})", item)]
            path = verbatim(parts[1] if len(parts) > 2 else ":".join(parts))
            yield from [path] if _FILE_ENDING.search(path) and "://" not in path else []
        elif item and "://" not in item:
            yield item


def _cited(record: Record) -> Iterator[Reference]:
    notes = [note for note in record.fields.get("note", ()) if note.startswith("References:")]
    lists = [*_values(record, entries.CITED), *(note.removeprefix("References:") for note in notes)]
    # A format that lists them one by one may have semicolons inside one.
    texts = lists if len(lists) > 1 else [text for whole in lists for text in _BETWEEN_CITED.split(whole)]
    for text in texts:
        text = verbatim(text).strip().removesuffix(".") if record.in_latex else text
        if re.search(r"[^\W\d]{2}|10\.", text):
            yield _cited_work(tidy(text))


def _cited_work(text: str) -> Reference:
    if found := _ABRIDGED.match(text):
        author = given_name_first((found[1] or found[3]).lstrip("*"))
        ids = tuple(find_ids(text))
        return Reference(text, "", int(found[2] or found[4]), (author,) if author else (), ids, text)
    reference = parse_reference(text)
    if found := _SCOPUS.match(text):
        authors = tuple(map(given_name_first, _NAME.findall(found[1])))
        title = "" if found[2].startswith("(") else found[2]
        return replace(reference, title=title, year=int(found[3] or found[4]), authors=authors)
    return reference
