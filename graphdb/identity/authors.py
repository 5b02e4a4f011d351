"""How far two lists of authors agree, however their names are written."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from graphdb.identity.titles import title_words

_NOT_NAMES = frozenset(["jr", "sr", "ii", "iii", "others", "et", "al", "and", "anonymous", "unknown"])
_TRAILING_INITIALS = re.compile(r"(?<=[a-z]) [A-Z]{1,3}$")
_UMLAUT = re.compile("(?<=[aou])e")


def name_words(text: str) -> list[str]:
    """The words that may be names, each as a key that survives the usual slips of spelling."""
    return [_key(word) for word in title_words(text) if len(word) > 1 and word not in _NOT_NAMES]


def surnames(authors: Iterable[str]) -> list[str]:
    return [name for author in authors if (name := _surname(author))]


def shared_authors(a: Sequence[str], b: Sequence[str]) -> float | None:
    """The share of the shorter list that is in the other, or None if either is unknown."""
    surnames_a, surnames_b = surnames(a), surnames(b)
    if not surnames_a or not surnames_b:
        return None
    if surnames_a == surnames_b:
        return 1.0
    # A surname may stand anywhere in the other's name: sources swap and split given and family names.
    words_a, words_b = set(name_words(" ".join(a))), set(name_words(" ".join(b)))
    found = max(sum(name in words_b for name in surnames_a), sum(name in words_a for name in surnames_b))
    return min(1.0, found / min(len(surnames_a), len(surnames_b)))


def _key(name: str) -> str:
    """Equal for Schütze and Schuetze, for Mussman and Mussmann, and for Luhn and Lunh."""
    return name[0] + "".join(sorted(set(_UMLAUT.sub("", name)[1:])))


@lru_cache(maxsize=1 << 14)
def _surname(author: str) -> str:
    words = name_words(_TRAILING_INITIALS.sub("", author.partition(",")[0]))
    # DBLP tells namesakes apart by a number: Wei Li 0002.
    return next((word for word in reversed(words) if not word.isdigit()), "")
