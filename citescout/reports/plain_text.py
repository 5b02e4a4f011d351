"""Titles and links come from strangers' files, so none may steer a terminal, a page or a file's syntax."""

import re
from urllib.parse import quote

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def harmless(text: str) -> str:
    """`text` without control characters, apart from line breaks and tabs."""
    return _CONTROL.sub("", text)


def one_line(text: str) -> str:
    """A line break in a title must not start a field or an entry of its own."""
    return harmless(" ".join(text.split()))


def safe_url(url: str) -> str:
    """`url` with whatever could end a link or a field percent-encoded; empty unless it is a web address."""
    is_web = url.lower().startswith(("http://", "https://", "ftp://"))
    return quote(one_line(url), safe="%/:?#@!$&'()*+,;=") if is_web else ""
