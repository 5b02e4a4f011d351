"""One way in which a work is described, and the keys by which it finds others that may be of that work."""

from array import array
from itertools import accumulate

import msgspec
from xxhash import xxh3_64_hexdigest, xxh3_64_intdigest

from citescout.sources.entries import ENTRY
from citescout.sources.own.printed import guessed_again, has_usable_title
from graphdb.identity.authors import surnames
from graphdb.identity.titles import title_key, title_words
from graphdb.messagepack import pack
from graphdb.records import Reference

# In letters. A typo or a subtitle leaves one END of a title as it was; an OPENING finds it inside a text.
END, OPENING = 12, 18
# The last two bits of a numbered key. An opening leads to the texts that hold it, and to no other title.
_MUTUAL, _OFFERED, _SOUGHT = 0, 1, 2

# A spelling as it is stored, and its numbered keys.
Packed = tuple[bytes, bytes]


class Spelling(msgspec.Struct, eq=False, array_like=True):
    """`title` is the key of a usable title. `count` is how often the work is spelled so.

    `own` marks a paper of the source, as against a cited one, and tells it from any other that lacks authors.
    """

    reference: Reference
    title: str
    surnames: tuple[str, ...]
    own: str = ""
    count: int = 0

    @property
    def made_id(self) -> str:
        """For a work with no id. Many documents with no author are called "Supplementary Material"."""
        author = self.surnames[0] if self.surnames else self.own
        return ENTRY + xxh3_64_hexdigest(f"{self.title} {self.reference.year} {author}".encode())

    @property
    def keys(self) -> list[str]:
        if not (title := self.title):
            return []
        first = self.surnames[:1]
        return [
            title,
            *(f"{name}<{title[:END]}" for name in first),
            *(f"{name}>{title[-END:]}" for name in first),
        ]

    @property
    def opening(self) -> str:
        return self.title[:OPENING] if len(self.title) >= OPENING else ""

    @property
    def tails(self) -> list[str]:
        """The letters of its text from each word on, if its title may well have been guessed wrongly."""
        if self.opening and self.surnames:
            return []
        words = title_words(self.reference.text[:1000])
        letters = "".join(words)
        return [letters[at:] for at in accumulate(map(len, words), initial=0) if at + OPENING <= len(letters)]

    def packed(self) -> Packed:
        keys = {_numbered(key, _MUTUAL) for key in (*self.keys, *self.reference.ids)}
        keys.update(_numbered(tail[:OPENING], _SOUGHT) for tail in self.tails)
        if self.opening:
            keys.add(_numbered(self.opening, _OFFERED))
        return pack(self), array("q", keys).tobytes()


def spell(reference: Reference, own: str = "") -> Spelling:
    if not (is_titled := has_usable_title(reference)):
        reference = guessed_again(reference)
    title = title_key(reference.title) if is_titled or has_usable_title(reference) else ""
    return Spelling(reference, title, tuple(surnames(reference.authors)), own)


def counterpart(key: int) -> int:
    """A spelling with this numbered key bears only on those that have its counterpart."""
    return key if key & 3 == _MUTUAL else key ^ 3


def _numbered(key: str, kind: int) -> int:
    return xxh3_64_intdigest(key.encode()) >> 3 << 2 | kind
