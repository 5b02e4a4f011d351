"""A document's mentions, gathered by name."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from functools import lru_cache

from msgspec.structs import replace

from citescout.documents.document import Document, Section
from citescout.documents.mining.cues import CUE, any_of, placed_sections
from citescout.documents.mining.mentions import Mention, Passage
from citescout.documents.mining.sentence import Sentence
from citescout.documents.mining.spans import find_spans, is_plain_word
from graphdb.identity.titles import dataset_key

LONGEST_NAME = 90
OF_DATA = any_of(
    """called_data called_source called_kind called_loosely called_split called_task listed_as_data tested_on
    taken_from holds after_on"""
)
_TABLE_OR_TITLE = any_of("table title")
_APART = any_of("abstract table figure")
_key = lru_cache(1 << 15)(dataset_key)


class Gathering:
    """By key: the mentions of the names that the text has, and the `cells` of those that it lacks.

    Titles, headings and cells have capitals anyway, so they add to the names of the text, and make none.
    """

    def __init__(self, document: Document) -> None:
        self.named: dict[str, list[Mention]] = defaultdict(list)
        self.cells: dict[str, list[Mention]] = defaultdict(list)
        self._spoken_of: set[str] = set()
        self._loose: list[Mention] = []
        title = Section("Title", document.title)
        self._add(_presented(title))
        passages = [Passage(*each) for each in placed_sections(document)]
        self._read(passages)
        if self.named:
            headings = dict.fromkeys(each.section.heading for each in passages if not each.cues & _APART)
            self._loose += _in_heading(title, "title")
            for heading in headings:
                self._loose += _in_heading(Section(heading, heading.rpartition(" / ")[2]), "heading")
        self._place_loose()

    def _read(self, passages: list[Passage]) -> None:
        """A mention that does not look like data's is read only if another of that name turns out to be."""
        passed = []
        for passage in passages:
            self._add(passage.identifiers())
            for items in passage.lists:
                if passage.may_be_data(items):
                    self._add(passage.mentions(items))
                else:
                    passed.append((passage, items))
        for passage, items in passed if self._spoken_of else ():
            if _key(items[0].name) in self._spoken_of or _key(items[-1].name) in self._spoken_of:
                self._add(passage.mentions(items))

    def _add(self, mentions: Iterable[Mention]) -> None:
        for mention in mentions:
            is_spoken_of = mention.cues & OF_DATA
            if mention.cues & CUE["table"] and not is_spoken_of and not mention.identifier:
                self._loose.append(mention)
            elif len(mention.span.name) <= LONGEST_NAME:
                self.named[key := mention.identifier or _key(mention.span.name)].append(mention)
                if is_spoken_of:
                    self._spoken_of.add(key)

    def _place_loose(self) -> None:
        for mention in self._loose:
            span = mention.span
            for name, is_known in _parts(span.name, self.named):
                part = mention if name == span.name else replace(mention, span=replace(span, name=name))
                if is_known:
                    self.named[_key(name)].append(part)
                elif mention.cues & _TABLE_OR_TITLE and 2 < len(name) <= LONGEST_NAME and name[0].isalpha():
                    self.cells[_key(name)].append(part)


def _presented(title: Section) -> Iterator[Mention]:
    """As in "Quince: A Dataset of Fruit"."""
    for span in find_spans(title.text)[:1] if ":" in title.text else ():
        if title.text.startswith(":", span.end) and Sentence(title.text).after(span.end, listed=False):
            cues = CUE["mentions"] | CUE["presented"] | CUE["called_data"]
            yield Mention(span, cues, title, (0, len(title.text)))


def _in_heading(heading: Section, place: str) -> list[Mention]:
    spans = find_spans(heading.text)
    cues = CUE["mentions"] | CUE[place] | Sentence(heading.text).cues if spans else 0
    return [Mention(span, cues, heading, (0, len(heading.text))) for span in spans]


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
        if is_known or not is_plain_word(words[start]):
            yield " ".join(words[start:end]), is_known
        start = end
