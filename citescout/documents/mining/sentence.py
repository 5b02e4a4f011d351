"""The cues that one sentence gives to its names."""

import re
from functools import cache, lru_cache

from citescout.documents.mining.clues import FOLLOWING, IN_SENTENCE, JUST_BEFORE, LEADING, TO_NOUN, Clue
from citescout.documents.mining.cues import ALL_CUES, CUE

_WORD_BYTES = bytes(code if chr(code) in "abcdefghijklmnopqrstuvwxyz-" else 32 for code in range(256))
_FIGURES = re.compile(r"\.\d")
_CLUE_BITS = ALL_CUES.bit_length()


def _telling() -> dict[bytes, int]:
    """Each word's cues, and above them a bit for each clue that it is a word of."""
    telling = {word.encode(): cues for word, cues in IN_SENTENCE.items()}
    for bit, clue in enumerate((*LEADING, *FOLLOWING), _CLUE_BITS):
        for word in clue.words.encode().split():
            telling[word] = telling.get(word, 0) | 1 << bit
    return telling


_TELLING = _telling()
_TELLING_WORDS = frozenset(_TELLING)
_Patterns = tuple[tuple[int, re.Pattern[str], frozenset[str]], ...]


@lru_cache(4096)
def _patterns(bits: int) -> tuple[_Patterns, _Patterns]:
    """Of the clues with these bits: those that lead up to a name, and those that follow it."""
    chosen = [clue for bit, clue in enumerate((*LEADING, *FOLLOWING)) if bits >> bit & 1]
    return (
        tuple(_compiled(clue, "") for clue in chosen if clue in LEADING),
        tuple(_compiled(clue, r"\d?\b") for clue in chosen if clue in FOLLOWING),
    )


@cache
def _compiled(clue: Clue, ending: str) -> tuple[int, re.Pattern[str], frozenset[str]]:
    return CUE[clue.cue], re.compile(clue.pattern + ending), frozenset(clue.near.split())


class Sentence:
    """`cues` are those of its words, wherever they stand. Offsets count from its start."""

    __slots__ = ("_following", "_leading", "_lowered", "cues")

    def __init__(self, text: str) -> None:
        # In ASCII, since some letters grow longer in lower case.
        lowered = text.encode("ascii", "replace").lower()
        found = CUE["figures"] if _FIGURES.search(text) else 0
        for word in _TELLING_WORDS.intersection(lowered.translate(_WORD_BYTES).split()):
            found |= _TELLING[word]
        self.cues = found & ALL_CUES
        self._lowered = lowered.decode()
        self._leading, self._following = _patterns(found >> _CLUE_BITS)

    def before(self, start: int) -> int:
        """The cues of the words that lead up to a name."""
        words = self._lowered[start - 110 if start > 110 else 0 : start]
        last = words.rsplit(None, 5)[-5:]
        if not last:
            return CUE["opens"]
        if last[-1] == "the":
            cues = CUE["after_the"] | JUST_BEFORE.get(last[-2:][0], 0)
        else:
            cues = CUE["bracketed"] if words[-1] == "(" else JUST_BEFORE.get(last[-1], 0)
        for cue, pattern, near in self._leading:
            if not (near and near.isdisjoint(last)) and pattern.search(" " + words):
                cues |= cue
        return cues

    def after(self, end: int, *, listed: bool) -> int:
        """The cues of the words that follow a name, or a list. "NER datasets" alone names a kind of data."""
        if self._following and (aside := TO_NOUN.match(self._lowered, end)):
            at = aside.end()
            for cue, pattern, _ in self._following:
                if pattern.match(self._lowered, at):
                    if cue == CUE["called_kind"] and listed:
                        return CUE["called_data"]
                    return cue | CUE["called_data"] if cue == CUE["called_directly"] else cue
        return 0
