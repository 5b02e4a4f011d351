"""The first stage: the names in a document that may be those of datasets. It needs no catalogue."""

import re
from dataclasses import replace
from operator import itemgetter
from typing import NamedTuple

from citescout.documents.document import Document
from citescout.documents.mining.cues import CUE, MOST_MENTIONS, any_of, as_counts
from citescout.documents.mining.gathering import LONGEST_NAME, OF_DATA, Gathering
from citescout.documents.mining.mentions import Mention
from citescout.documents.mining.record import VERSION, Name, Names, Quote

MOST_NAMES = 40
MOST_CELLS = 50
MOST_IDENTIFIERS = 60
# What makes a sentence the one to quote, and a name worth keeping.
_WORTH = {
    **{"stated": 4, "called_data": 4, "called_source": 4, "listed_as_data": 4, "tested_on": 3, "we": 2},
    **{"taken_from": 2, "called_split": 2, "holds": 2, "called_loosely": 1, "data_word": 1, "data": 2},
    **{"use_word": 2, "experiments": 1, "abstract": 1, "related": -3, "pretrained_on": -2, "table": -2},
    **{"figure": -1, "after_like": -2, "denial_word": -2, "called_method": -3, "called_other": -3},
    **{"others_word": -1, "aside_word": -1, "pointer_word": -1, "heading": -9},
}
_BY_WORTH = [(sum(CUE[cue] for cue in _WORTH if _WORTH[cue] == worth), worth) for worth in {*_WORTH.values()}]
_CALLED_DATA = any_of("called_directly called_source holds presented")
_NEAR_DATA = any_of("data abstract table")
_OF_METHOD = any_of("called_method called_other acts after_a")
_CAPITAL_ANYWAY = any_of("opens table heading title")
_VOWEL = re.compile("[AEIOUY]")
_IN_CELL = any_of("cell")


class _Found(NamedTuple):
    """All the `mentions` of one name, the sum of their `cues`, and the `best` to quote."""

    worth: int
    cues: int
    best: Mention
    mentions: list[Mention]


def find_names(document: Document) -> Names:
    """The document may be a title and an abstract alone."""
    gathered = Gathering(document)
    kept, cells = [], list(gathered.cells.values())
    for mentions in gathered.named.values():
        total = _summed(mentions)
        if mentions[0].identifier or _may_be_data(mentions, total):
            signs = [mention for mention in mentions if mention.cues & OF_DATA]
            worth, best = max([(_worth(m.cues), m) for m in signs or mentions[:3]], key=itemgetter(0))
            kept.append(_Found(worth + min(len(signs), 8) + 2 * bool(signs), total, best, mentions))
        elif total & _IN_CELL and not total & _OF_METHOD:
            cells.append(mentions)
    kept.sort(key=lambda found: -found.worth)
    chosen = [found for found in kept if not found.best.identifier][:MOST_NAMES]
    chosen += [found for found in kept if found.best.identifier][:MOST_IDENTIFIERS]
    # A cited name in a table is mostly a rival method.
    tabled = (
        sorted(cells, key=lambda each: each[0].cues & CUE["cited"])[:MOST_CELLS] if document.sections else []
    )
    chosen += (_Found(0, _summed(each), each[0], each) for each in tabled)
    return _record(document, chosen)


def _record(document: Document, chosen: list[_Found]) -> Names:
    prose = " ".join([document.abstract, *(section.text for section in document.sections)])
    quotes: dict[Quote, int] = {}
    cited: dict[int, int] = {}
    names = []
    for _, total, best, mentions in chosen:
        quote = quotes.setdefault(Quote(best.quote(), best.section.heading[:LONGEST_NAME]), len(quotes))
        if best.cues & _IN_CELL and not total & OF_DATA:
            names.append(Name(best.span.name, as_counts(total), quote, best.span.meaning))
            continue
        spellings = [mention.span.name for mention in mentions]
        text = max(dict.fromkeys(spellings), key=spellings.count)
        if not best.cues & CUE["table"] and _is_wordlike(text):
            total += CUE["lower_case"] * min(prose.count(f" {text.lower()} "), 255)
        works = [n for mention in mentions if (n := mention.reference()) is not None]
        work = max(dict.fromkeys(works), key=works.count, default=len(document.references))
        links = (mention.link() for mention in mentions if mention.cues & OF_DATA)
        names.append(
            Name(
                text,
                as_counts(total),
                quote,
                next((" ".join(m.span.meaning.split()) for m in mentions if m.span.meaning), ""),
                cited.setdefault(work, len(cited)) if work < len(document.references) else None,
                next(filter(None, links), ""),
                best.identifier,
            )
        )
    brief = (
        replace(document.references[n], input="", authors=document.references[n].authors[:1]) for n in cited
    )
    return Names(VERSION, len(prose) - len(document.abstract), tuple(names), tuple(quotes), tuple(brief))


def _summed(mentions: list[Mention]) -> int:
    return sum([mention.cues for mention in mentions[:MOST_MENTIONS]])


def _is_wordlike(name: str) -> bool:
    return (
        len(name) > 2
        and name.replace(" ", "").isalpha()
        and (name.istitle() or (name.isupper() and _VOWEL.search(name) is not None))
    )


def _worth(cues: int) -> int:
    return sum([worth * (cues & mask).bit_count() for mask, worth in _BY_WORTH])


def _may_be_data(found: list[Mention], total: int) -> bool:
    if total & _CALLED_DATA:
        return True
    if found[0].span.name[1:].islower() and all(mention.cues & _CAPITAL_ANYWAY for mention in found):
        return False
    return bool(total & OF_DATA or (total & _NEAR_DATA and not total & _OF_METHOD))
