"""What is taken from one file. It is read in a worker, and its text never leaves that."""

from dataclasses import replace
from pathlib import Path

import msgspec

from citescout.documents.document import Document
from citescout.sources.own.spellings import Packed, spell
from graphdb.errors import InputError
from graphdb.messagepack import pack
from graphdb.records import Reference, TextNames


class Mined(msgspec.Struct, frozen=True):
    """The names in `length` characters of text. Their `cited` has the places of references, not yet ids."""

    names: TextNames
    length: int


class Reading(msgspec.Struct, frozen=True):
    """A `document` without its text and references, or else why it was `skipped`.

    `content` is enough of the text to tell it from another paper's. `passing` says that it may be readable
    next time, and `lost` that it crashed or hung its reader.
    """

    document: Document = Document()
    content: str = ""
    cited: tuple[Packed, ...] = ()
    mined: Mined | None = None
    skipped: str = ""
    passing: bool = False
    lost: bool = False


def read_file(path: Path) -> Reading:
    from citescout.documents.reading import read_document

    try:
        document = read_document(path)
        kept = replace(document, sections=(), references=(), keys=(), taken_keys=frozenset())
        pack(kept)  # what cannot be kept fails here
        content = document.abstract or " ".join(each.text or each.title for each in document.references[:20])
        return Reading(kept, content, tuple(map(packed, document.references)), mine(document))
    except InputError as error:
        # A file that is locked, or not yet downloaded, becomes readable without changing.
        return Reading(skipped=printable(error), passing=isinstance(error.__cause__, OSError))
    except Exception as error:  # among thousands of strangers' files, one will break a reader
        why = f"{printable(path)} could not be read ({type(error).__name__}). Give another copy of it."
        return Reading(skipped=why, passing=isinstance(error, MemoryError | ImportError))


def packed(reference: Reference) -> Packed:
    """`input` only repeats the other fields."""
    return spell(replace(reference, input="")).packed()


def mine(document: Document) -> Mined | None:
    from citescout.documents.mining.facts import names_fact
    from citescout.documents.mining.names import find_names

    names = find_names(document)
    places = ((each, str(place)) for place, each in enumerate(document.references))
    return Mined(names_fact("", names, places), names.length) if names.names or names.length else None


def printable(text: object) -> str:
    """A file's name need not be valid Unicode."""
    return str(text).encode(errors="replace").decode()
