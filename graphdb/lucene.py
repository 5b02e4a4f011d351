"""Full-text queries, in which a user's text stays text."""

import re
from collections.abc import Iterable

import neo4j

from graphdb import schema
from graphdb.connection import Graph
from graphdb.errors import GraphError, ServerError

_SPECIAL = re.compile(r"""[-+&|!(){}\[\]^"~*?:\\/\s]|\b(?=(?:AND|OR|NOT|TO)\b)""")
# What the index keeps as one word: an apostrophe or a full stop inside it, as in "don't" and "2.0", stays.
_TERM = re.compile(r"\w+(?:['’.]\w+)*")
# The index leaves out stop words, so a query that requires something like one finds nothing.
_UNINDEXED = frozenset(
    ["into", "such", "that", "their", "then", "there", "these", "they", "this", "will", "with"]
)
# Lucene refuses a query of more than 1,024 words, counted over all fields.
MOST_TERMS, LONGEST_TERM = 100, 60


def escape(text: str) -> str:
    """`text` as one term, whatever signs, spaces or operator words it holds."""
    return _SPECIAL.sub(lambda sign: "\\" + sign[0], text)


def terms(text: str) -> list[str]:
    """The first distinct words of a text, safe to put in a query."""
    found = list(dict.fromkeys(term[:LONGEST_TERM] for term in _TERM.findall(text.lower())))
    # The index takes each Chinese or Japanese character for a word.
    return found[: MOST_TERMS if text.isascii() or max(text) < "\u2e80" else 5]


def roughly(word: str) -> str:
    """A word, or any that is one slip of a key from it."""
    return f"{word}~1" if len(word) > 3 and word.isalpha() and word not in _UNINDEXED else word


def split_anywhere(word: str) -> str:
    """A word, or the two that it is with a hyphen inside: "rcnn" is "R-CNN" too."""
    cuts = range(1, len(word)) if word.isascii() and 4 <= len(word) <= 12 and word not in _UNINDEXED else ()
    return "(" + " ".join([word, *(f'"{word[:cut]} {word[cut:]}"' for cut in cuts)]) + ")"


def any_of(field: str, words: Iterable[str]) -> str:
    """Empty if there are no words."""
    listed = " ".join(words)
    return f"{field}:({listed})" if listed else ""


def all_of(field: str, words: Iterable[str]) -> str:
    return any_of(field, (f"+{word}" for word in words))


def read(graph: Graph, query: str, /, **parameters: object) -> list[neo4j.Record]:
    """Run a query that needs a full-text index. A database with nothing in it has none yet, and no rows."""
    try:
        return graph.read(query, **parameters)
    except ServerError as error:
        if not schema.check(graph):
            return []
        if missing := schema.missing_indexes(graph):
            raise GraphError(
                f"The graph's indexes are not ready ({', '.join(missing)}). If an import is running, wait for "
                "it to end; if one was interrupted, run it again. Otherwise run `citescout doctor`."
            ) from error
        raise
