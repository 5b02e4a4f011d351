"""The citations in printed text: "[3, 7–9]", "[VSP+17]", "(Doe et al., 2019)", or raised numbers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from citescout.documents.document import Citation, Section
from graphdb.records import Reference

_BRACKETS = re.compile(r"\[([^\[\]]{1,120})\]")
_NUMBERS = r"\d{1,3}(?: ?[,–-] ?\d{1,3})*"
_ROUND = re.compile(rf"\(({_NUMBERS})\)")
_RAISED = re.compile(
    r"(?=\d)(?:(?<=[a-z]{3})|(?<=[a-z)][.,])|(?<=\)))(\d{1,3}(?:[,–-]\d{1,3})*)(?![\w%]|\.\d)"
)
_YEAR = re.compile(r"(?:19|20)\d\d[a-z]?(?!\w)")
_NAME = r"[^\W\d_a-z][\w'’-]+"
_AUTHORS = re.compile(
    rf"({_NAME})(?:(?:, {_NAME})*,? (?:and|&) (?:[a-z]{{2,3}} )*({_NAME})|,? (et\.? al)\.?)?"
    r"(?:[’']s)?,? ?[(\[]?(?:\d{4}[a-z]?[,;] ?)*\Z"
)


class Markers:
    def __init__(self, references: Sequence[Reference], labels: Sequence[str]) -> None:
        """`labels` has what each reference is listed under, or nothing."""
        self._references = references
        self._places = {
            label.replace(" ", ""): place for place, label in reversed(list(enumerate(labels))) if label
        }
        self._beyond: set[int] = set()
        self._spelled: set[int] = set()  # those of them that are not inside a range
        self._unlisted: set[str] = set()
        self._by_year: dict[str, list[int]] = {}
        for place, reference in enumerate(references):
            self._by_year.setdefault(str(reference.year), []).append(place)

    def resolve(self, sections: Sequence[Section]) -> tuple[Section, ...]:
        """A paper cites in one style, and the marks of the others are its equations and dates."""
        styles = [self._by_name]
        if self._places:
            styles = [self._bracketed, self._by_name, self._raised, self._round]
        best: list[tuple[Citation, ...]] = [() for _ in sections]
        for style in styles:
            found = [tuple(style(section.text)) for section in sections]
            best = max(best, found, key=_works)
            if 2 * _works(best) > len(self._references):
                break
            if style == self._bracketed and not _works(best):
                self._spelled.clear()
            if style == self._bracketed and 4 * _works(best) < len(self._references):
                self._beyond.clear()
        return tuple(
            replace(section, citations=found) if found else section
            for section, found in zip(sections, best, strict=True)
        )

    def problems(self) -> list[str]:
        """Two numbers just past the list's end, or three in a row, are hardly intervals or indices."""
        count = len(self._references)
        cited = max(
            (n for n in self._spelled if n <= 4 * count and {n - 1, n - 2} <= self._spelled), default=0
        )
        if count and len(self._beyond & set(range(count + 1, count + 4))) > 1:
            cited = max(number for number in self._beyond if number <= count + 2 * len(self._beyond) + 1)
        if cited:
            return [
                f"The reference list seems cut short: it has {count} entries, and the text cites [{cited}]."
            ]
        if not self._places and count and len(self._unlisted) > max(2, count / 8):
            examples = "; ".join(sorted(self._unlisted)[-3:])
            return [f"The reference list seems cut short: it lacks cited works such as {examples}."]
        return []

    def _bracketed(self, text: str) -> Iterator[Citation]:
        for found in _BRACKETS.finditer(text):
            labels = _labels(found[1])
            if "0" in labels:  # an interval
                continue
            if ";" not in found[1]:
                beyond = [label for label in labels if label.isdecimal() and label not in self._places]
                self._beyond.update(map(int, beyond))
                self._spelled.update(map(int, set(beyond) & set(found[1].replace(" ", "").split(","))))
            yield from self._cited(found, labels)

    def _raised(self, text: str) -> Iterator[Citation]:
        for found in _RAISED.finditer(text):
            yield from self._cited(found, _labels(found[1]))

    def _round(self, text: str) -> Iterator[Citation]:
        for found in _ROUND.finditer(text):
            yield from self._cited(found, _labels(found[1]))

    def _cited(self, marker: re.Match[str], labels: list[str]) -> Iterator[Citation]:
        return (Citation(*marker.span(), self._places[label]) for label in labels if label in self._places)

    def _by_name(self, text: str) -> Iterator[Citation]:
        for year in _YEAR.finditer(text):
            start = max(year.start() - 50, 0)
            places = self._by_year.get(year[0][:4], [])
            names = (
                _AUTHORS.search(text, start, year.start())
                if places or "et al" in text[start : year.start()]
                else None
            )
            if names and (fitting := [place for place in places if names[1].lower() in self._opening(place)]):
                place = min(fitting, key=lambda place: self._misfit(place, year[0], names))
                closes = text.startswith(")", year.end()) and "(" in names[0]
                yield Citation(names.start(), year.end() + closes, place)
            elif names and names[3]:
                self._unlisted.add(f"{names[1]} et al. {year[0]}")

    def _opening(self, place: int) -> str:
        reference = self._references[place]
        return (reference.authors[0] if reference.authors else reference.text[:40]).lower()

    def _misfit(self, place: int, year: str, names: re.Match[str]) -> tuple[bool, bool, bool]:
        reference = self._references[place]
        count = len(reference.authors)
        fits = names[2] in reference.text if names[2] else count > 2 if names[3] else count == 1
        return not self._opening(place).endswith(names[1].lower()), not fits, year not in reference.text


def _works(citations: list[tuple[Citation, ...]]) -> int:
    return len({citation.reference for some in citations for citation in some})


def _labels(marker: str) -> list[str]:
    labels: list[str] = []
    for part in marker.replace(" ", "").replace(";", ",").split(","):
        first, _, last = part.replace("–", "-").partition("-")
        is_range = first.isdecimal() and last.isdecimal() and 0 < int(last) - int(first) < 50
        labels += map(str, range(int(first), int(last) + 1)) if is_range else [part]
    return labels
