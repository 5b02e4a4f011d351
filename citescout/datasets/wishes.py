"""What `recommend` is asked, checked before the graph is touched."""

from collections.abc import Sequence
from typing import NamedTuple

from citescout.datasets.selection import Filters
from citescout.lookup.references import References
from citescout.options import (
    HOPS,
    LISTED,
    METHOD,
    check_choice,
    check_whole,
    check_year,
    list_length,
    several,
)
from graphdb.errors import InputError

METHODS = ("best", "hvgae", "vote", "naive")
MOST_HOPS = 10
LONGEST_TEXT = 100_000


class Wishes(NamedTuple):
    """The options, which all queries of a batch share."""

    k: int
    method: str
    hops: int
    unlinked: bool
    unused: bool
    exclude: Sequence[str]
    filters: Filters

    @classmethod
    def of(
        cls,
        *,
        k: int = LISTED,
        method: str = METHOD,
        hops: int = HOPS,
        unlinked: bool = False,
        unused: bool = False,
        exclude: str | Sequence[str] = (),
        since: int | None = None,
        task: str | Sequence[str] = (),
        language: str | Sequence[str] = (),
        license: str | Sequence[str] = (),
    ) -> "Wishes":
        check_choice("method", method, METHODS)
        check_whole("hops", hops, 0, MOST_HOPS)
        if unused and (method != "best" or since is not None):
            raise InputError("--unused ranks datasets with no use, so it takes no --method and no --since.")
        check_year("since", since)
        filters = Filters(since, several(task), several(language), several(license))
        return cls(list_length(k), method, hops, unlinked, unused, several(exclude), filters)


class Request(NamedTuple):
    """One query."""

    papers: References
    text: str

    @classmethod
    def of(cls, papers: References, text: str | None, wishes: Wishes) -> "Request":
        text = (text or "").strip()
        if not papers and not text:
            raise InputError(
                "Nothing to go on. Give papers, a bibliography file, or a description with --text."
            )
        if len(text) > LONGEST_TEXT:
            raise InputError(
                f"The text has over {LONGEST_TEXT:,} characters. Give an abstract or a description."
            )
        if text and wishes.method in ("vote", "naive"):
            raise InputError(
                f"The method {wishes.method} follows links and cannot use a text. Leave out one of the two."
            )
        return cls(papers, text)
