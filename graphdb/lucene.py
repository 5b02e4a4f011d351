"""Users' text as part of a full-text query, where it must stay text."""

import re

_SPECIAL = re.compile(r"""[-+&|!(){}\[\]^"~*?:\\/\s]|\b(?=(?:AND|OR|NOT|TO)\b)""")


def escape(text: str) -> str:
    """`text` as one term, whatever signs, spaces or operator words it holds."""
    return _SPECIAL.sub(lambda sign: "\\" + sign[0], text)
