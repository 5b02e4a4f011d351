"""The people in a line under a paper's title."""

import re
import unicodedata

MARKS = "∗*†‡§¶⋆✩☆⇤✉"  # that point to a note

_SEPARATOR = re.compile(rf"[,;·•|&{MARKS}\d]|\band\b|\bAND\b")
_NAME = re.compile(
    r"[^\W\d_a-z][\w.'’-]*(?: (?:[^\W\d_a-z][\w.'’-]*|v[ao]n|de[lnr]?|d[aiou]s?|l[ae]|y)){1,4}"
)
_NO_PERSON = re.compile(
    r"@|\b(?:Univ|Institu|Depart|Dept|School|College|Labs?\b|Laborat|Research|Cent(?:er|r[eo])|Facult|Inc\b|Corp"
    r"|Academy|Group|Hospital|Scien|Technolog|Engineering|Comput|Anonym|Authors?\b|Affiliation|Address|Paper\b"
    r"|Submission|Abstract|Google|Microsoft|Facebook|AI\b|USA\b|Ltd|Journal|UC\b|Analytics|Division|National"
    r"|Street|Avenue|^The |Consortium)",
    re.I,
)
_FULL_NAME = re.compile(r"(?:\w\. ?)*[^\W_a-z][\w'’-]+ (?:\w\. ?)*[^\W_a-z][\w'’-]+")
_NOISE = re.compile(
    r"(?<!\S)(?:(?!and )[a-z]+ )?\S*@\S*|(?:(?:Senior|Student|Life) )?(?:Member|Fellow),? IEEE|\([^()]*\)"
    r"|[\u0300-\u036f]|^By\b|\b(?:Dr|Prof)\b\.?|(?<=[a-z,] )(?:MD|Ph\.?D|MSc|MPH|MBBS|RN)\b\.?"
)
# A postal code, or a journal's volume and pages.
_FIGURES = re.compile(r"(?:^| )\d{3}|\d{4}\b|\b[A-Z]{1,2}\d\d\b")
_INITIAL = re.compile(r"(?<=\.)(?=[A-Z][a-z]{2})")


def names_in(line: str) -> list[str]:
    """There are none if the line is an address, or a template's placeholder."""
    names: list[str] = []
    line = _INITIAL.sub(" ", _NOISE.sub("", unicodedata.normalize("NFC", line[:2_000])))
    parts = [" ".join(part.split()) for part in _SEPARATOR.split(line)]
    # Names that stand side by side have only a wider gap between them.
    side_by_side = _FULL_NAME.findall(parts[0]) if len(parts) == 1 and not _NO_PERSON.search(line) else []
    for part in side_by_side if side_by_side and " ".join(side_by_side) == parts[0] else parts:
        if _NO_PERSON.search(part):
            break
        if _NAME.fullmatch(part):
            names.append(part)
    return [] if len(names) == 1 and _FIGURES.search(line) else names
