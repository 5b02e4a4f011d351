"""Which works a dated draft could have cited."""

import re
from collections.abc import Iterable

from citescout.documents.document import Document
from graphdb.identity.ids import paper_ids
from graphdb.records import Paper

_POSTED = re.compile(r"arxiv:(\d{4})\.(\d{4,5})")
# One reference from after a draft's date may be a misread page number.
ENOUGH_LATER = 2


def year_of(document: Document) -> int | None:
    """The year that it prints, unless its references show that it has been revised since."""
    return None if document.year is None else max(document.year, newest_cited(document))


def newest_cited(document: Document) -> int:
    """The year that its references reach, or 0."""
    cited = sorted((reference.year or 0 for reference in document.references), reverse=True)
    return max(cited[ENOUGH_LATER - 1 : ENOUGH_LATER], default=0)


def was_posted_after(document: Document, paper: Paper) -> bool:
    """Within a year, only arXiv's numbers tell."""
    own, other = _posted(document.ids), _posted(paper_ids(paper))
    return bool(own and other and other > own and year_of(document) == 2000 + own[0] // 100)


def _posted(ids: Iterable[str]) -> tuple[int, ...]:
    return min(
        (tuple(map(int, found.groups())) for id in ids if (found := _POSTED.fullmatch(id))), default=()
    )
