"""Sets of cues, and those of a name's place in its paper.

A set of cues is one integer with a field of bits for each, so that adding two of them adds all their counts.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from citescout.documents.document import Document, Section
from citescout.documents.marks import FOOTNOTE
from citescout.documents.mining.record import CUES

_BITS = 16
MOST_MENTIONS = (1 << _BITS) - 1
CUE = {cue: 1 << (_BITS * position) for position, cue in enumerate(CUES)}
ALL_CUES = (1 << _BITS * len(CUES)) - 1
_HEADINGS = [
    (place, re.compile(words))
    for place, words in {
        "": r"^\W*(?:acknowledg|references|bibliography|funding|author contrib|conflicts? of|competing)",
        "related": r"related|(?:previous|prior|existing) |literature|background",
        "data": r"data(?! aug)|corpus|corpora|benchmark|materials|participants|cohort|study (?:pop|des|area)",
        "experiments": r"experiment|result|evaluat|ablation|comparison|implementation|setup|analysis|empiric",
        "introduction": r"introduction|motivation",
        "conclusion": r"conclu|discussion|future|summary",
        "method": r"method|approach",
    }.items()
]


def any_of(cues: str) -> int:
    """A mask that is true of any count of these cues."""
    return sum(CUE[cue] for cue in cues.split()) * MOST_MENTIONS


def as_counts(cues: int) -> bytes:
    """A byte for each cue, which stops at 255."""
    fields = cues.to_bytes(2 * len(CUES), "little")
    low, high = fields[::2], fields[1::2]
    return bytes(255 if more else count for count, more in zip(low, high, strict=True)) if high[0] else low


def placed_sections(document: Document) -> Iterator[tuple[Section, int]]:
    """Those that are about the work, each with the cues of its place in the paper."""
    yield Section("Abstract", document.abstract), CUE["mentions"] | CUE["abstract"]
    previous, late = "", 0
    for section in document.sections:
        place = _place_of(section.heading, previous)
        if place in ("table", "figure", "abstract") or section.heading == FOOTNOTE:
            yield section, CUE["mentions"] | CUE[place] | (_of_table(section.text) if place == "table" else 0)
            continue
        if place:
            ablation = CUE["ablation"] if "blation" in section.heading else 0
            yield section, CUE["mentions"] | CUE[place] | late | ablation
        if "conclu" in section.heading.lower():
            late = CUE["after_conclusion"]
        previous = place


@lru_cache(4096)
def _place_of(heading: str, previous: str) -> str:
    """The kind of section, or "" for one that is not about the work. `previous` is that of the last."""
    lowered = heading.lower()
    if lowered in ("table", "figure", "abstract"):
        return lowered
    for place, words in _HEADINGS:
        if words.search(lowered):
            return "experiments" if place == "method" and previous in ("data", "experiments") else place
    return "experiments" if previous in ("data", "experiments", "conclusion") else "method"


def _of_table(text: str) -> int:
    """The cues that a table gives to all its names."""
    cues = CUE["among_rivals"] if text.count("]") + text.count("et al") > 2 else 0
    cues |= CUE["beside_ours"] if "Ours" in text or "ours)" in text or "Proposed" in text else 0
    cues |= CUE["among_scores"] if text.count(".") > 10 else 0
    return cues | (CUE["ablation"] if "blation" in text else 0)
