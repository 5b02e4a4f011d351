"""Where one printed reference ends and the next begins, judging by the text alone."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import groupby, pairwise

from citescout.sources.bibliographies.bylines import find_byline
from citescout.sources.bibliographies.entries import LONGEST_FIELD, tidy
from citescout.sources.bibliographies.freeform import join_broken_words

HEADING = re.compile(
    r"(?:[\dIVX]{1,4}\.? ?)?(?:R ?eferences?(?: and notes| cited| list)?|B ?ibliography|Bibliographical references"
    r"|Works cited|Literature(?: cited)?|Literatur(?:verzeichnis)?|R[ée]f[ée]rences|Referencias|参考文献):?",
    re.I,
)
_NUMBER = re.compile(r"\[(\d{1,5})\]\.?\s*|\(?(\d{1,5})(?:[.)](?:\s+|$|(?=[A-Z]))|\t|\s+(?=[A-Z]\S*[., ]))")
_LABEL = re.compile(r"(?:\[[^\[\]]{1,60}\d\d[a-z]?\)?\]\s*|[-*•·▪‣–]\s+)")
DATED = re.compile(r"\b(?:1[5-9]|20)\d\d[a-z]?\b|\bn\. ?d\.|https?:|arXiv|in press|forthcoming", re.I)
_FINISHED = re.compile(r"(?:[.)\]\d]|https?://\S++)$")
SAMPLE = 400  # lines from which the layout is judged


def split_entries(lines: list[str]) -> list[list[str]]:
    """The lines of each reference, without its number."""
    return by_numbers(lines) or by_labels(lines) or _by_layout(lines)


def join_lines(lines: list[str]) -> str:
    return tidy(" ".join(lines))


def _without_label(entry: str) -> str:
    return entry[label.end() :] if (label := _LABEL.match(entry)) else entry


def by_numbers(lines: list[str]) -> list[list[str]]:
    """Entries that are numbered in rising order. A line that merely starts with a page number breaks no entry."""
    groups: list[list[str]] = []
    waiting: deque[list[str]] = deque()
    last, brackets, skipped, is_over = None, False, 0, False
    for line in _unrun(lines):
        while found := _NUMBER.match(line):
            number = int(found[1] or found[2])
            if last is None:
                brackets = bool(found[1])
                fits = brackets or number < 1000
            else:
                fits = bool(found[1]) if brackets else last < number <= last + 3 or _restarts(found, line)
            if not fits:
                break
            # Copied from a PDF, a column of numbers may come before all of its entries.
            last, line = number, line[found.end() :]
            groups.append([])
            waiting.append(groups[-1])
            if not line.startswith("["):
                break
        if not groups:
            skipped += bool(line)
        elif waiting and line:
            waiting.popleft().append(line)
            is_over = False
        elif not line:
            # What follows a whole entry and a blank line is a footer or a remark, and its ids are not the entry's.
            is_over = is_over or (bool(groups[-1]) and groups[-1][-1].endswith(".") and is_whole(groups[-1]))
        elif not is_over:
            groups[-1].append(line)
    is_numbered = len(groups) > skipped and sum(map(len, groups)) <= 15 * len(groups)
    return groups if is_numbered and (brackets or len(groups) > 1 or len(groups[0]) == 1) else []


def _restarts(found: re.Match[str], line: str) -> bool:
    """Lists under several headings each count from one, and some people number every item so."""
    return found[0].strip() in ("1.", "1)") and len(line) > 20


def _unrun(lines: list[str]) -> Iterator[str]:
    """Break a line wherever the next number in brackets stands inside it."""
    last = None
    for line in lines:
        start = 0
        for found in re.finditer(r"\[(\d{1,5})\]", line):
            if found.start() == 0:
                last = int(found[1])
            elif last is not None and int(found[1]) == last + 1:
                yield line[start : found.start()].strip()
                start, last = found.start(), last + 1
        yield line[start:]


def by_labels(lines: list[str]) -> list[list[str]]:
    """Entries after bullets, or labels such as [VSP+17]."""
    groups: list[list[str]] = []
    filled = list(filter(None, lines))
    labels = list(map(_LABEL.match, filled))
    if not any(labels[:3]) or sum(map(bool, labels)) < max(2, len(filled) / 8):
        return []
    for line, label in zip(filled, labels, strict=True):
        if label:
            groups.append([line[label.end() :]])
        elif groups and not (line.endswith(":") and len(line.split()) < 5):  # a heading
            groups[-1].append(line)
    return groups


def _by_layout(lines: list[str]) -> list[list[str]]:
    filled = list(filter(None, lines))
    if not _is_wrapped(filled[:SAMPLE]):
        return [[_without_label(line)] for line in filled]
    paragraphs = [list(group) for is_filled, group in groupby(lines, bool) if is_filled]
    if 1.2 * len(paragraphs) <= len(filled) <= 6 * len(paragraphs) and len(paragraphs) > 1:
        return paragraphs
    groups = [[filled[0]]]
    for number, line in enumerate(filled[1:], 1):
        if not line.isdecimal() or not _FINISHED.search(groups[-1][-1]):  # a page's number
            if is_whole(groups[-1]) and _opens_entry(filled[number : number + 12]):
                groups.append([])
            groups[-1].append(line)
    return groups


def _is_wrapped(lines: list[str]) -> bool:
    """Whether references run over several lines: then many of those that start one stop short of its end."""
    openings = [
        (line, following)
        for number, (line, following) in enumerate(pairwise(lines))
        if (number == 0 or _FINISHED.search(lines[number - 1][-300:]))
        and _opens_entry(lines[number : number + 8])
    ]
    cut = [
        line
        for line, following in openings
        if not is_whole([line]) and not (DATED.search(line) and _opens_entry([following]))
    ]
    return len(cut) > 0.4 * len(openings) and len(openings) >= len(lines) / 10


def is_whole(lines: list[str]) -> bool:
    text = " ".join(lines[:50])[:LONGEST_FIELD]
    if not (DATED.search(text) and _FINISHED.search(lines[-1][-300:])):
        return False
    return len(text) - find_byline(join_broken_words(text) + " …").length > 10


def _opens_entry(lines: list[str]) -> bool:
    if lines[0].startswith(("In ", "Proceedings", "Association", "Journal", "Advances", "Curran")):
        return False
    text = join_broken_words(join_lines(lines))
    byline = find_byline(text)
    return bool(byline.authors) and len(text) - byline.length > 10
