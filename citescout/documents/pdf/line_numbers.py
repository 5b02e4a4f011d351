"""The numbers in the margins of a review copy, in a page's text as PDFium gives it."""

import re
from itertools import pairwise

HYPHENS = "\x02\ufffe"  # PDFium puts one for a hyphen that ends a line, and no line break after it

_EDGE_NUMBER = re.compile(rf"(?<![^\r\n{HYPHENS}])\d{{1,4}}(?!\S)|(?<= )\d{{1,4}}(?![^\r\n])")
_FIFTH = re.compile(rf"[\n{HYPHENS}](\d{{0,3}}[05])(?=\s)")


def without_line_numbers(text: str) -> str:
    """Blank them out. They are known by counting on, line after line."""
    rows = text.replace("\ufffe", "\r\n").replace("\x02", "\r\n").split("\r\n")
    sample = rows[::3]
    if sum(row[:1].isdecimal() or row[-1:].isdecimal() for row in sample) < 0.35 * len(sample):
        return _without_every_fifth(text)
    values = {int(number) for number in _EDGE_NUMBER.findall(text)}
    runs = (range(value, value + 4) for value in values)
    counting = {value for run in runs if values.issuperset(run) for value in run}
    # Some journals number their references like this, but not every line of them.
    if len(counting) < 0.4 * len(rows):
        return text
    return _EDGE_NUMBER.sub(
        lambda found: " " * len(found[0]) if int(found[0]) in counting else found[0], text
    )


def _without_every_fifth(text: str) -> str:
    """Some review copies number only every fifth line."""
    numbers = list(_FIFTH.finditer(text))
    steps = [
        pair
        for pair in pairwise(numbers)
        if int(pair[1][1]) - int(pair[0][1]) == 5
        and pair[1].start() - pair[0].start() > 100
        and f"\n{int(pair[0][1]) + 1} " not in text
    ]
    for number in {number for pair in steps for number in pair} if len(steps) > 1 else ():
        text = text[: number.start(1)] + " " * len(number[1]) + text[number.end(1) :]
    return text
