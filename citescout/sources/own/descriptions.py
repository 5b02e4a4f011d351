"""What one holding is and cites, from its entry and its documents together."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec
from xxhash import xxh3_64_hexdigest

from citescout.documents.document import Document
from citescout.documents.mining.streaming import Text, as_document
from citescout.sources.own.holdings import Holding
from citescout.sources.own.readings import Mined, Reading, mine, packed, printable
from citescout.sources.own.spellings import Packed, spell
from citescout.sources.own.survey import Skipped
from graphdb.identity.likeness import likeness
from graphdb.identity.titles import title_key
from graphdb.records import Reference

_GENERIC = re.compile(
    r"(?:online)?(?:(?:supplement(?:a(?:l|ry))?|supporting)(?:materials?|information|methods|appendix)?"
    r"|appendix|untitled|(?:paper)?title|abstract|introduction|editorial"
    r"|(?:research|original)(?:article|paper))"
)


class Remarks(msgspec.Struct, frozen=True):
    """What the user is told of a holding. Its files are read again in `tries_left` more imports.

    `read` are the files that its description comes from.
    """

    skipped: tuple[Skipped, ...] = ()
    problems: tuple[str, ...] = ()
    tries_left: int = 0
    read: tuple[str, ...] = ()

    def despite(self, later: "Remarks") -> "Remarks | None":
        """What to say if a file has become unreadable, as after a failed sync: that loses no paper."""
        if not any(each.file in self.read for each in later.skipped):
            return None
        note = " What was read of it before is kept, until it is mended or deleted."
        skipped = (replace(each, why=each.why + note * (each.file in self.read)) for each in later.skipped)
        return Remarks(tuple(skipped), self.problems, later.tries_left, self.read)


class Content(msgspec.Struct, frozen=True):
    abstract: str = ""
    has_entry: bool = False
    mined: Mined | None = None


@dataclass(frozen=True, slots=True)
class Description:
    """`own` is None if the holding is no paper. `cited` begins with the references of the mined text."""

    remarks: Remarks
    own: Packed | None = None
    cited: tuple[Packed, ...] = ()
    content: Content = field(default_factory=Content)


def describe(holding: Holding, readings: Mapping[Path, Reading], tries: int) -> Description:
    """`tries` are those that a file which crashes or hangs its reader had before this one."""
    entry = holding.entry
    skipped = {path: why for path, each in readings.items() if (why := _refusal(path, each, holding))}
    read = [(path, each) for path, each in readings.items() if path not in skipped]
    remarks = Remarks(
        tuple(Skipped(printable(path), why) for path, why in skipped.items()),
        tuple(printable(f"{path}: {what}") for path, each in read for what in each.document.problems),
        max([each.lost * (tries - 1) + each.passing for each in readings.values()], default=0),
        tuple(printable(path) for path, _ in read),
    )
    if not (entry or read):
        return Description(remarks)
    # Beside the paper there may be its supplement, or a review of it.
    file, reading = max(
        read,
        key=lambda each: (bool(entry) and _is_of(each[1].document, holding), len(each[1].cited)),
        default=(None, Reading()),
    )
    document, mined = reading.document, reading.mined
    if entry is None:
        said = Reference("", _title(document, file), document.year, document.authors, document.ids)
    else:
        said = _completed(entry.reference, document) if _is_of(document, holding) else entry.reference
    abstract = (entry and entry.abstract) or document.abstract
    if abstract and not (mined and mined.length):
        mined = mine(as_document(Text("", said.title, abstract)))
    own = spell(said, xxh3_64_hexdigest(title_key(abstract or reading.content)[:200].encode()))
    cited = (*reading.cited, *map(packed, entry.cited if entry else ()))
    return Description(remarks, own.packed(), cited, Content(abstract, entry is not None, mined))


def _refusal(path: Path, reading: Reading, holding: Holding) -> str:
    if reading.skipped or holding.entry or reading.content or reading.cited or reading.document.ids:
        # LaTeX's reader knows a file by its name in the project, which many projects share.
        is_named = printable(path) in reading.skipped
        return reading.skipped if is_named else reading.skipped.replace(path.name, printable(path), 1)
    return f"{printable(path)} has no abstract, references or id. If it is a paper, give its .bib entry."


def _title(document: Document, file: Path | None) -> str:
    """The file's name stands in for a title that is missing, and tells apart those that say nothing."""
    name = printable(file.name if file else "")
    if not title_key(document.title):
        return name
    return f"{document.title} ({name})" if _GENERIC.fullmatch(title_key(document.title)) else document.title


def _is_of(document: Document, holding: Holding) -> bool:
    """Whether the document shows that it is the entry's paper."""
    said = holding.entry.reference if holding.entry else Reference("")
    return bool(likeness(said.title, document.title) or set(said.ids) & set(document.ids))


def _completed(said: Reference, document: Document) -> Reference:
    """What a person has entered counts for more than what was guessed from a page."""
    schemes = {name.partition(":")[0] for name in said.ids}
    return replace(
        said,
        title=said.title or document.title,
        year=said.year or document.year,
        authors=said.authors or document.authors,
        ids=(*said.ids, *(name for name in document.ids if name.partition(":")[0] not in schemes)),
    )
