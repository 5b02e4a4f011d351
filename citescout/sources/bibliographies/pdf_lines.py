"""The lines of a PDF in reading order, with where and how each is set, less running heads and page numbers."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass

import pypdfium2
from pypdfium2 import raw

from graphdb.errors import InputError

MOST_PAGES = 2_000

# TeX's older fonts draw an accent and its letter as two characters.
_ACCENTS = dict(
    zip(
        "´`¨˜ˆˇ˘˙˚¸¯˝",
        "\u0301\u0300\u0308\u0303\u0302\u030c\u0306\u0307\u030a\u0327\u0304\u030b",
        strict=True,
    )
)
# One that stands alone has drifted from its letter, and is dropped.
_ACCENTED = re.compile(rf"([{''.join(_ACCENTS)}])([^\W\d]?)")
# PDFium puts this for a hyphen at the end of a line, and no line break after it.
_LINE = re.compile(r"[^\s\x02\ufffe][^\r\n\x02\ufffe]*[\x02\ufffe]?")
_EDGE_NUMBER = re.compile(r"(?<![^\r\n\x02\ufffe])\d{1,4}(?!\S)|(?<= )\d{1,4}(?![^\r\n])")


@dataclass(frozen=True)
class Line:
    """`left`, `baseline` and `size` are in points, from the page's lower left corner."""

    text: str
    page: int
    left: float
    baseline: float
    size: float
    font: bytes
    is_one_font: bool


def read_lines(data: bytes, name: str) -> list[Line]:
    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            if len(document) > MOST_PAGES:
                raise InputError(
                    f"{name} has more than {MOST_PAGES:,} pages. Give those with its references."
                )
            pages = [list(_lines(document, number)) for number in range(len(document))]
    except pypdfium2.PdfiumError as error:
        raise InputError(f"{name} is a damaged PDF, or needs a password. Save an open copy of it.") from error
    return _without_margins(pages)


def _lines(document: pypdfium2.PdfDocument, number: int) -> Iterator[Line]:
    with closing(document[number]) as page, closing(page.get_textpage()) as characters:
        text = "".join(
            chr(min(raw.FPDFText_GetUnicode(characters, index), 0x10FFFF))
            for index in range(characters.count_chars())
        )
        for found in _LINE.finditer(_without_line_numbers(text)):
            first, last = found.start(), found.start() + len(found[0].rstrip()) - 1
            left, baseline = ctypes.c_double(), ctypes.c_double()
            raw.FPDFText_GetCharOrigin(characters, first, left, baseline)
            font = _font(characters, first)
            size = max(_size(characters, index) for index in (first, last))
            yield Line(
                _plain(found[0]),
                number,
                left.value,
                baseline.value,
                size,
                font,
                font == _font(characters, last),
            )


def _without_line_numbers(text: str) -> str:
    """Blank out a review copy's numbers in the margins. They are known by counting on, line after line."""
    numbers = list(_EDGE_NUMBER.finditer(text))
    values = {int(number[0]) for number in numbers}
    counting = {
        value + step
        for value in values
        for step in range(4)
        if all(value + ahead in values for ahead in range(4))
    }
    # Some journals number their references like this, but not every line of them.
    if len(counting) < 0.4 * len(_LINE.findall(text)):
        return text
    return _EDGE_NUMBER.sub(
        lambda number: " " * len(number[0]) if int(number[0]) in counting else number[0], text
    )


def _size(characters: pypdfium2.PdfTextPage, index: int) -> float:
    """Some programs set every font at size 1 and scale it."""
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(characters, index, matrix)
    return float(raw.FPDFText_GetFontSize(characters, index)) * math.hypot(matrix.c, matrix.d)


def _font(characters: pypdfium2.PdfTextPage, index: int) -> bytes:
    name = ctypes.create_string_buffer(128)
    raw.FPDFText_GetFontInfo(characters, index, name, len(name), None)
    return name.value


def _plain(text: str) -> str:
    text = _ACCENTED.sub(lambda found: found[2] and found[2].replace("ı", "i") + _ACCENTS[found[1]], text)
    return " ".join(unicodedata.normalize("NFKC", re.sub("[\x02\ufffe]", "-", text)).split())


def _without_margins(pages: list[list[Line]]) -> list[Line]:
    """A running head is the highest or lowest line of its page, and comes again at that height."""

    def shape(line: Line) -> tuple[str, int]:
        return re.sub(r"[\d ]+", "", line.text), round(line.baseline)

    outermost: set[Line] = set()
    for lines in filter(None, pages):
        heights = [line.baseline for line in lines]
        top, bottom = max(heights), min(heights)
        outermost.update(line for line in lines if not bottom + 1 < line.baseline < top - 1)
    repeats = Counter(map(shape, outermost))
    margins = {line for line in outermost if repeats[shape(line)] > 1 or line.text.isdecimal()}
    return [line for lines in pages for line in lines if line.text and line not in margins]
