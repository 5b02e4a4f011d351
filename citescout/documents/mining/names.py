"""The first stage: the names in a document that may be those of datasets. It needs no catalogue."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from msgspec.structs import replace as changed

from citescout.documents.document import Document, Section
from citescout.documents.marks import FOOTNOTE
from citescout.documents.mining.cues import (
    CUE,
    MOST_MENTIONS,
    Sentence,
    any_of,
    as_counts,
    of_table,
    place_of,
)
from citescout.documents.mining.mentions import Mention, Passage
from citescout.documents.mining.record import VERSION, Name, Names, Quote
from citescout.documents.mining.spans import find_spans
from graphdb.identity.titles import dataset_key

MOST_NAMES = 40
MOST_CELLS = 40
MOST_IDENTIFIERS = 60
LONGEST_NAME = 90
# What makes a sentence the one to quote, and a name worth keeping.
_WORTH = {
    **{"stated": 4, "called_data": 4, "called_source": 4, "listed_as_data": 4, "tested_on": 3, "we": 2},
    **{"taken_from": 2, "called_split": 2, "holds": 2, "called_loosely": 1, "data_word": 1, "data": 2},
    **{"use_word": 2, "experiments": 1, "abstract": 1, "related": -3, "pretrained_on": -2, "table": -2},
    **{"figure": -1, "after_like": -2, "denial_word": -2, "called_method": -3, "called_other": -3},
    **{"others_word": -1, "aside_word": -1, "pointer_word": -1, "heading": -9},
}
_BY_WORTH = [(sum(CUE[cue] for cue in _WORTH if _WORTH[cue] == worth), worth) for worth in {*_WORTH.values()}]
_OF_DATA = any_of(
    """called_data called_source called_kind called_loosely called_split called_task listed_as_data tested_on
    taken_from holds after_on"""
)
_CALLED_DATA = any_of("called_directly called_source holds presented")
_NEAR_DATA = any_of("data abstract table")
_OF_METHOD = any_of("called_method called_other acts after_a")
_CAPITAL_ANYWAY = any_of("opens table heading title")
_APART = any_of("abstract table figure")
_key = lru_cache(1 << 15)(dataset_key)


class _Found(NamedTuple):
    """All the `mentions` of one name, the sum of their `cues`, and the `best` to quote."""

    worth: int
    cues: int
    best: Mention
    mentions: list[Mention]


def find_names(document: Document) -> Names:
    """The document may be a title and an abstract alone."""
    named, cells = _mentions(document)
    kept = []
    for key, mentions in named.items():
        total = sum([mention.cues for mention in mentions[:MOST_MENTIONS]])
        if mentions[0].identifier or _may_be_data(mentions, total):
            signs = [mention for mention in mentions if mention.cues & _OF_DATA]
            worth, best = max([(_worth(m.cues), m) for m in signs or mentions[:3]], key=itemgetter(0))
            kept.append(_Found(worth + min(len(signs), 8) + 2 * bool(signs), total, best, mentions))
        elif total & CUE["cell"] * MOST_MENTIONS and not total & _OF_METHOD:
            cells[key] = mentions
    kept.sort(key=lambda found: -found.worth)
    chosen = [found for found in kept if not found.best.identifier][:MOST_NAMES]
    chosen += [found for found in kept if found.best.identifier][:MOST_IDENTIFIERS]
    uncited = (each for each in cells.values() if not each[0].cues & CUE["cited"])
    chosen += (_Found(0, sum([m.cues for m in each]), each[0], each) for each in islice(uncited, MOST_CELLS))
    return _record(document, chosen)


def _record(document: Document, chosen: list[_Found]) -> Names:
    prose = " ".join([document.abstract, *(section.text for section in document.sections)])
    quotes: dict[Quote, int] = {}
    cited: dict[int, int] = {}
    names = []
    for _, total, best, mentions in chosen:
        spellings = [mention.span.name for mention in mentions]
        text = max(dict.fromkeys(spellings), key=spellings.count)
        if not best.cues & CUE["table"] and _is_wordlike(text):
            total += CUE["lower_case"] * min(prose.count(f" {text.lower()} "), 255)
        works = [n for mention in mentions if (n := mention.reference()) is not None]
        work = max(dict.fromkeys(works), key=works.count, default=len(document.references))
        links = (mention.link() for mention in mentions if mention.cues & _OF_DATA)
        names.append(
            Name(
                text,
                as_counts(total),
                quotes.setdefault(Quote(best.quote(), best.section.heading[:LONGEST_NAME]), len(quotes)),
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


def _is_wordlike(name: str) -> bool:
    return len(name) > 2 and name.replace(" ", "").isalpha() and (name.istitle() or name.isupper())


def _worth(cues: int) -> int:
    return sum([worth * (cues & mask).bit_count() for mask, worth in _BY_WORTH])


def _may_be_data(found: list[Mention], total: int) -> bool:
    if total & _CALLED_DATA:
        return True
    if found[0].span.name[1:].islower() and all(mention.cues & _CAPITAL_ANYWAY for mention in found):
        return False
    return bool(total & _OF_DATA or (total & _NEAR_DATA and not total & _OF_METHOD))


def _mentions(document: Document) -> tuple[dict[str, list[Mention]], dict[str, list[Mention]]]:
    """By the key of their name: those of the running text, and those that only tables have.

    Titles, headings and cells have capitals anyway, so they add to the names that the text has.
    """
    mentions: dict[str, list[Mention]] = defaultdict(list)
    cells: dict[str, list[Mention]] = defaultdict(list)
    title = Section("Title", document.title)
    headings = [(title, "title")]
    for span in find_spans(title.text)[:1] if ":" in title.text else ():
        if title.text.startswith(":", span.end) and Sentence(title.text).after(span.end, listed=False):
            cues = CUE["mentions"] | CUE["presented"] | CUE["called_data"]
            mentions[_key(span.name)].append(Mention(span, cues, title, (0, len(title.text))))
    loose: list[Mention] = []
    signed: set[str] = set()

    def add(found: Iterable[Mention]) -> None:
        for mention in found:
            is_signed = mention.cues & _OF_DATA
            if mention.cues & CUE["table"] and not is_signed and not mention.identifier:
                loose.append(mention)
            elif len(mention.span.name) <= LONGEST_NAME:
                mentions[key := mention.identifier or _key(mention.span.name)].append(mention)
                if is_signed:
                    signed.add(key)

    passed = []
    for section, cues in _sections(document):
        passage = Passage(section, cues)
        add(passage.identifiers())
        for items in passage.lists:
            if passage.may_be_data(items):
                add(passage.mentions(items))
            else:
                passed.append((passage, items))
        if not cues & _APART:
            headings.append((Section(section.heading, section.heading.rpartition(" / ")[2]), "heading"))
    for passage, items in passed:
        if _key(items[0].name) in signed or _key(items[-1].name) in signed:
            add(passage.mentions(items))
    for section, place in dict.fromkeys(headings if mentions else ()):
        if spans := find_spans(section.text):
            cues = CUE["mentions"] | CUE[place] | Sentence(section.text).cues
            loose += (Mention(span, cues, section, (0, len(section.text))) for span in spans)
    for mention in loose:
        span = mention.span
        for name, is_known in _parts(span.name, mentions):
            part = mention if name == span.name else changed(mention, span=changed(span, name=name))
            if is_known:
                mentions[_key(name)].append(part)
            elif mention.cues & CUE["table"] and len(name) > 2 and name[0].isalpha():
                cells[_key(name)].append(part)
    return mentions, cells


def _sections(document: Document) -> Iterator[tuple[Section, int]]:
    """Each with the cues of its place in the paper."""
    yield Section("Abstract", document.abstract), CUE["mentions"] | CUE["abstract"]
    previous, late = "", 0
    for section in document.sections:
        place = place_of(section.heading, previous)
        if place == "table":
            yield section, CUE["mentions"] | CUE[place] | of_table(section.text)
            continue
        if place in ("figure", "abstract") or section.heading == FOOTNOTE:
            yield section, CUE["mentions"] | CUE[place]
            continue
        if place:
            yield (
                section,
                CUE["mentions"] | CUE[place] | late | CUE["ablation"] * ("blation" in section.heading),
            )
        if "conclu" in section.heading.lower():
            late = CUE["after_conclusion"]
        previous = place


def _parts(run: str, known: Container[str]) -> Iterator[tuple[str, bool]]:
    """The names in a row of cells, such as "Method Cora Citeseer", and whether each is known."""
    if " " not in run:
        yield run, _key(run) in known
        return
    words = run.split(" ")
    keys = [_key(word) for word in words]
    start = 0
    if len(words) < 4 and "".join(keys) not in known and not any(key in known for key in keys):
        yield run, False
    while start < len(words):
        for end in range(min(start + 4, len(words)), start, -1):
            if is_known := "".join(keys[start:end]) in known:
                break
        if is_known or not words[start].istitle() or not words[start].isalpha():
            yield " ".join(words[start:end]), is_known
        start = end
