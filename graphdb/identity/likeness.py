"""How alike two titles are: copies of one title, or the titles of two works in a series."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache

from graphdb.identity.titles import title_key, title_words


class Likeness(IntEnum):
    DIFFERENT = 0
    REWORDED = 1  # a word or two more or less, or one name with another subtitle
    PART = 2  # one lacks the other's subtitle, or the name before it
    TYPO = 3
    VARIANT = 4  # articles, plurals, British spelling
    SAME = 5


_ARTICLES = frozenset(["a", "an", "the"])
_JOINERS = frozenset("and as at by for from in into of on over to toward towards using via with".split())
_SPELLING = re.compile(r"(?<=\w{3})(?:(?<=[iy])s(?=e|ation|ing)|(?<=o)u(?=r)|(?<=l)l|s$)|(?<=[iy])z")
_DIVIDER = re.compile(r"\s*(?::|[?!.]\s|\s-+\s|--+|[–—]|\s\()\s*")
# Words that make a title another work's: numbers, sequels, and what is written about a paper.
_SEQUEL = re.compile(
    r"\d+|v\d+|[ivx]{1,4}|(?:plus)+|part|vol|volume|two|three|second|third|revisited|not?|non|without"
    r"|errat(?:um|a)|corrigendum|correction|comments?|reply|response|rejoinder|discussion|retraction"
)
_NUMBER = re.compile(r"\d+")
_NEGATIONS = ("a", "an", "un", "in", "im", "ir", "non", "de", "dis", "re", "co", "bi")
_OPPOSITES = re.compile("^(?:inter|intra|micro|macro|hyper|hypo|min|max|en|de|in|ex|im|on|off|uni|bi|tri)")
_NAME = re.compile(r"\w+[A-Z]\w*")


def likeness(a: str, b: str) -> Likeness:
    key_a, key_b = title_key(a), title_key(b)
    if not key_a or not key_b:
        return Likeness.DIFFERENT
    if key_a == key_b:
        return Likeness.SAME
    stems_a, stems_b = stems(a), stems(b)
    if stems_a and "".join(stems_a) == "".join(stems_b):
        return Likeness.VARIANT
    if _is_part(a, b) or _is_part(b, a):
        return Likeness.PART
    if len(set(stems_a) ^ set(stems_b)) <= 6:
        changes = list(_changes(stems_a, stems_b))
        if any(_tells_apart(*change) for change in changes):
            return Likeness.DIFFERENT
        if _are_typos(changes, a, b):
            return Likeness.TYPO
        if _are_small(changes, min(len(stems_a), len(stems_b))):
            return Likeness.REWORDED
    return Likeness.REWORDED if _share_a_name(a, b) else Likeness.DIFFERENT


@lru_cache(maxsize=1 << 12)
def stems(title: str) -> tuple[str, ...]:
    """A title's words without articles, plural endings and the marks of British or American spelling."""
    return tuple(_SPELLING.sub("", word) for word in title_words(title) if word not in _ARTICLES)


def first_part(title: str) -> str:
    """What stands before the subtitle."""
    return _DIVIDER.split(title, maxsplit=1)[0]


def _is_part(part: str, whole: str) -> bool:
    wanted = "".join(stems(part))
    for divider in _DIVIDER.finditer(whole):
        before, after = whole[: divider.start()], whole[divider.end() :]
        for kept, dropped in ((before, after), (after, before)):
            if wanted and "".join(stems(kept)) == wanted:
                words = title_words(dropped)
                return not any(_SEQUEL.fullmatch(word) for word in (*words[:1], *words[-1:]))
    return False


Change = tuple[tuple[str, ...], tuple[str, ...]]


def _changes(a: tuple[str, ...], b: tuple[str, ...]) -> Iterator[Change]:
    """The runs of words that differ, other than by where they are split."""
    from difflib import SequenceMatcher

    for _, start_a, end_a, start_b, end_b in SequenceMatcher(None, a, b, autojunk=False).get_opcodes():
        old, new = a[start_a:end_a], b[start_b:end_b]
        if "".join(old) == "".join(new):
            continue
        if len(old) == len(new):
            yield from (((x,), (y,)) for x, y in zip(old, new, strict=True))
        else:
            yield old, new


def _tells_apart(old: tuple[str, ...], new: tuple[str, ...]) -> bool:
    short, long = sorted(("".join(old), "".join(new)), key=len)
    return (
        _NUMBER.findall(short) != _NUMBER.findall(long)
        or any(_SEQUEL.fullmatch(word) or len(word) == 1 for word in (*old, *new))
        or (bool(short) and any(long == prefix + short for prefix in _NEGATIONS))
        or (
            all(map(_OPPOSITES.match, (short, long)))
            and _OPPOSITES.sub("", short) == _OPPOSITES.sub("", long)
        )
    )


def _are_typos(changes: list[Change], a: str, b: str) -> bool:
    """Each change is a slip of one key, or two in a long word, and there are few for the title's length."""
    from rapidfuzz.distance import OSA

    size = len(title_key(a))
    names = {
        stem for title in (a, b) if not title.isupper() for stem in stems(" ".join(_NAME.findall(title)))
    }
    slips = 0
    for old, new in changes:
        x, y = "".join(old), "".join(new)
        distance = OSA.distance(x, y)
        if distance > (2 if min(len(x), len(y)) >= 9 and x[0] == y[0] else 1):
            return False
        if max(len(x), len(y)) < 4 and set(x) != set(y):
            return False
        # One letter is all that parts BERT from BART, or ResNet from ResNeXt.
        if {x, y} & names and (size < 40 or x[0] != y[0] or len(x) == len(y) < 6) and sorted(x) != sorted(y):
            return False
        slips += distance
    return slips <= min(3, (size + 20) // 18) and size >= 8


def _are_small(changes: list[Change], words: int) -> bool:
    """Words were added to a long title, or its joining words changed. A word put for another is no small change."""
    added = 0
    for change in changes:
        old, new = ([word for word in side if word not in _JOINERS] for side in change)
        if old and new and "".join(old) != "".join(new):
            return False
        added += abs(len(old) - len(new)) if not (old and new) else 0
    return added <= min(words // 6, 1) and words >= 3


def _share_a_name(a: str, b: str) -> bool:
    """Both open with one name, as in "SQuAD: ...", and half of the shorter subtitle is in the other."""
    name, other_name = first_part(a), first_part(b)
    if len(name.split()) > 2 or title_key(name) != title_key(other_name):
        return False
    rest_a, rest_b = set(stems(a[len(name) :])) - _JOINERS, set(stems(b[len(other_name) :])) - _JOINERS
    if any(_SEQUEL.fullmatch(word) for word in rest_a ^ rest_b):
        return False
    return 2 * len(rest_a & rest_b) >= min(len(rest_a), len(rest_b)) > 0
