"""The papers and citations that a reading path is drawn from."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from citescout.scoring.names import ABSENT, Names
from citescout.scoring.reading.wording import Mask, WordIndex
from citescout.scoring.sparse import Adjacency, Rows, Weights
from graphdb.records import Paper
from graphdb.snapshot import UNDATED, Snapshot

# "Review" and "survey" are also things that papers study, so they count only as a title announces its genre.
_EXPOSITORY = re.compile(
    r"(?:^|[:.?—–-] ?|\ban? (?:[\w-]+ ){0,3})(?:survey|tutorial|primer|overview|review|textbook|handbook)"
    r"(?:$|[:.,]| (?:of|on|and|for|about)\b)|\ban? (?:\w+ ){0,2}(?:introduction|guide)(?:$| to\b)"
    r"|^(?:introduction to|foundations of|lectures on|lecture notes|the elements of|elements of)\b",
    re.IGNORECASE,
)
_SHARED_TASK = re.compile(r"\b(?:task|track|challenge|campaign|workshop|competition|system)\b", re.IGNORECASE)


def is_expository(title: str) -> bool:
    """Whether the title is that of a survey, a tutorial or a textbook."""
    return bool(_EXPOSITORY.search(title)) and not _SHARED_TASK.search(title)


def coined_name(title: str) -> str:
    """The name, in lower case, that a title such as "BERT: Pre-training…" opens with; or nothing."""
    coined = re.match(r"([\w+-]{3,}) ?:", title)
    return coined[1].lower() if coined else ""


@dataclass(frozen=True)
class Literature:
    """A paper that is not `visible` keeps its row, but has no citations and counts in no statistic."""

    papers: Names
    titles: Names
    years: NDArray[np.int32]
    visible: Mask
    cites: Adjacency
    cited_by: Adjacency
    wording: WordIndex

    @classmethod
    def of(cls, snapshot: Snapshot) -> "Literature":
        count = len(snapshot.paper_ids)
        citing, cited = snapshot.citations
        return cls(
            papers=Names.of(snapshot.paper_ids),
            titles=Names.of(snapshot.titles),
            years=snapshot.years,
            visible=np.ones(count, dtype=bool),
            cites=Adjacency.from_edges(citing, cited, count, count),
            cited_by=Adjacency.from_edges(cited, citing, count, count),
            wording=WordIndex.of(map(text_of, snapshot.titles, snapshot.abstracts)),
        )

    def __len__(self) -> int:
        return len(self.years)

    @cached_property
    def citations(self) -> Rows:
        return self.cited_by.degrees()

    @cached_property
    def references(self) -> Rows:
        return self.cites.degrees()

    @cached_property
    def latest_year(self) -> int:
        return int(self.years[self.visible].max(initial=UNDATED))

    def rows(self, ids: Sequence[str]) -> Rows:
        """The rows of those papers that are known."""
        rows = self.papers.rows(ids)
        return np.extract(rows != ABSENT, rows)

    def match(self, text: str, length_penalty: float = 0.75) -> Weights:
        return self.wording.match(text, self.visible, length_penalty)

    def before(self, year: int | None, keeping: Sequence[int] = ()) -> "Literature":
        """Without the papers of `year` and later, save those at the rows `keeping`. Undated papers stay."""
        if year is None:
            return self
        visible = self.visible & (self.years < year)
        visible[list(keeping)] = True

        def within(links: Adjacency) -> Adjacency:
            kept = np.repeat(visible, links.degrees()) & visible[links.indices]
            counted = np.concatenate([[0], np.cumsum(kept)])
            return Adjacency(counted[links.indptr], links.indices[kept], links.width)

        return replace(self, visible=visible, cites=within(self.cites), cited_by=within(self.cited_by))

    def updated(
        self,
        papers: Sequence[Paper],
        cites: Mapping[str, Sequence[str]],
        cited_by: Mapping[str, Sequence[str]],
    ) -> "Literature":
        """With the new `papers`, and with the given papers' references and citers replaced by today's."""
        grown = self._with(papers) if papers else self
        added, removed = [np.empty((2, 0), np.int64)], [np.empty((2, 0), np.int64)]
        for today, links, direction in ((cites, self.cites, 1), (cited_by, self.cited_by, -1)):
            for row, ids in zip(grown.papers.rows(list(today)), today.values(), strict=True):
                if row != ABSENT:
                    now = np.setdiff1d(grown.rows(ids), [row])
                    then = links[row] if row < len(self) else now[:0]
                    for changes, ends in (
                        (added, np.setdiff1d(now, then)),
                        (removed, np.setdiff1d(then, now)),
                    ):
                        changes.append(np.stack([np.full(len(ends), row), ends])[::direction])
        gained, lost = (np.unique(np.concatenate(changes, axis=1), axis=1) for changes in (added, removed))
        if not (papers or gained.size or lost.size):
            return self
        return replace(
            grown,
            cites=_changed(self.cites, gained, lost, len(grown)),
            cited_by=_changed(self.cited_by, gained[::-1], lost[::-1], len(grown)),
        )

    def _with(self, papers: Sequence[Paper]) -> "Literature":
        years = np.array([paper.year or UNDATED for paper in papers], dtype=np.int32)
        return replace(
            self,
            papers=_joined(self.papers, Names.of([paper.id for paper in papers])),
            titles=_joined(self.titles, Names.of([paper.title for paper in papers])),
            years=np.concatenate([self.years, years]),
            visible=np.concatenate([self.visible, np.ones(len(papers), dtype=bool)]),
            wording=self.wording.followed_by(
                WordIndex.of(text_of(one.title, one.abstract) for one in papers)
            ),
        )


def text_of(title: str, abstract: str) -> str:
    return f"{title} {title} {abstract}"


def _joined(first: Names, second: Names) -> Names:
    places = np.searchsorted(first.hashes, second.hashes)
    return Names(
        np.concatenate([first.text, second.text]),
        np.concatenate([first.offsets, second.offsets[1:] + first.offsets[-1]]),
        np.insert(first.hashes, places, second.hashes),
        np.insert(first.order, places, second.order + len(first)),
    )


def _changed(links: Adjacency, gained: Rows, lost: Rows, papers: int) -> Adjacency:
    starts = np.repeat(np.arange(len(links)), links.degrees())
    kept = ~np.isin(starts, lost[0])
    kept[~kept] = ~np.isin(starts[~kept] << 32 | links.indices[~kept], lost[0] << 32 | lost[1])
    starts, ends = np.concatenate([starts[kept], gained[0]]), np.concatenate([links.indices[kept], gained[1]])
    return Adjacency.from_edges(starts, ends, papers, papers)
