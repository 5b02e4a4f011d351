"""A chart can cost more to draw than all of a paper's text, and its labels are no part of that text."""

import re

# pdfTeX notes the file that each of its included graphics came from.
_INCLUDED = re.compile(rb"/PTEX\.FileName")
_FORM = re.compile(rb"/Subtype\s*/(F)orm\b")
REACH = 20_000  # bytes that a graphic's dictionary may have


def without_figures(data: bytes) -> bytes:
    """The PDF with those graphics under a kind that no reader draws. Every offset stays as it is."""
    places = []
    for included in _INCLUDED.finditer(data):
        at = included.start()
        start, end = data.rfind(b" obj", max(at - REACH, 0), at), data.find(b"stream", at, at + REACH)
        if 0 < start < end and (form := _FORM.search(data, start, end)):
            places.append(form.start(1))
    if not places:
        return data
    hidden = bytearray(data)
    for place in places:
        hidden[place] = ord("X")
    return bytes(hidden)
