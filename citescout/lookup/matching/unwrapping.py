"""Titles as browsers and file managers hand them over: in a link, a file's name or a web page's title."""

import re
from dataclasses import replace
from urllib.parse import unquote_plus

from graphdb.identity.ids import find_ids
from graphdb.records import Reference

# Any other link may be named after a paper and lead to its code, or to a post about it.
_OF_A_PAPER = re.compile(r"/(?:papers?|publications?|content\w*)/|\.pdf$", re.I)
_TITLE_PARAMETER = re.compile(r"[?&]title=([^&#]+)")
_AROUND_A_NAME = re.compile(r"^\d{6,}_|(?:_paper)?\.(?:pdf|html?)$", re.I)
_BETWEEN_WORDS = re.compile(r"[-_]+|(?<=[a-z])(?=(?:19|20)\d\d[-_])")
_TAG = re.compile(r"^[\[(](?:PDF|HTML|BOOK|CITATION|(\d{4}\.\d{4,5})(?:v\d+)?)[\])] ")
_SITE = re.compile(r" \| .*| - (?:ScienceDirect|PubMed|PMC|ACL Anthology|Google Scholar|\w+ Proceedings)$")


def unwrapped(reference: Reference) -> Reference | None:
    """Another reading of a reference that names no paper as it stands, if it has one."""
    text = reference.text.strip()
    if text and " " not in text:
        if not (words := _words_of_link(text)):
            return None
        # Imported here, since every search for a word comes this way.
        from citescout.bibliography.freeform import parse_reference

        return parse_reference(words)
    tag = _TAG.match(reference.title)
    title = _SITE.sub("", _TAG.sub("", reference.title))
    if title == reference.title:
        return None
    ids = (*reference.ids, *(find_ids(tag[1]) if tag and tag[1] else ()))
    return replace(reference, title=title, ids=ids, text=text.replace(reference.title, title))


def _words_of_link(link: str) -> str:
    if given := _TITLE_PARAMETER.search(link):
        return unquote_plus(given[1])
    path = re.split("[?#]", link)[0]
    if not _OF_A_PAPER.search(path):
        return ""
    names = [_AROUND_A_NAME.sub("", unquote_plus(part)) for part in path.split("/")[-2:]]
    if "/" not in path and find_ids(names[0]):
        return names[0]
    words = max(map(_BETWEEN_WORDS.split, names), key=len)
    return " ".join(words) if len(words) > 1 else ""
