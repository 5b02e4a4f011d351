"""One reference, and the choice among the papers that it may mean."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from citescout.matching.candidates import Candidate
from citescout.matching.verdict import Verdict
from graphdb.identity.authors import shared_authors
from graphdb.identity.ids import paper_ids
from graphdb.identity.likeness import Likeness, first_part, likeness, stems
from graphdb.identity.titles import title_key
from graphdb.identity.works import Agreement, agreement, rival_ids
from graphdb.records import Paper, Reference

if TYPE_CHECKING:
    from citescout.matching.free_text import FreeText

CLOSE_MATCHES = 3
# A first part is no paper's name if another paper with those words is cited this many times as often.
OUTSHONE = 4


class Question:
    def __init__(self, reference: Reference) -> None:
        self.reference = reference
        self.title = reference.title or reference.text
        # A title and nothing else, as people type one.
        self.bare = not reference.authors and title_key(reference.text or self.title) == title_key(self.title)
        self.candidates: dict[str, Candidate] = {}
        self._fitting: dict[str, Agreement] = {}

    @cached_property
    def _free_text(self) -> "FreeText":
        from citescout.matching.free_text import FreeText

        return FreeText(self.reference.text)

    def consider(self, candidates: Iterable[Candidate]) -> None:
        for candidate in candidates:
            paper = candidate.paper
            if paper.id not in self.candidates:
                self.candidates[paper.id] = candidate
                if fit := self._fit(paper):
                    self._fitting[paper.id] = fit

    def rule_out(self, paper: Paper) -> None:
        del self._fitting[paper.id]

    @property
    def settled(self) -> bool:
        """No wider search could find a better paper."""
        return any(fit.title >= Likeness.VARIANT for fit in self._fitting.values())

    @property
    def unconfirmed_typos(self) -> list[Paper]:
        """The papers that fit only if a word was mistyped, with no author to bear that out."""
        return [
            self.candidates[paper].paper
            for paper, fit in self._fitting.items()
            if fit.title == Likeness.TYPO and fit.authors is None
        ]

    def verdict(self) -> Verdict:
        if not self._fitting:
            return self._by_first_part() if self.bare else Verdict(close=self._close())
        best = max(map(_strength, self._fitting.values()))
        tied = [self.candidates[paper] for paper, fit in self._fitting.items() if _strength(fit) == best]
        return _one_of(tied)

    def contradicts(self, paper: Paper) -> bool:
        """The entry's id leads to `paper`, but its title and authors are another work's."""
        reference = self.reference
        if reference.text:
            return self._free_text.names_others(paper)
        return shared_authors(reference.authors, paper.authors) == 0

    def resembles(self, paper: Paper) -> bool:
        """Half of the shorter title's words are in the other."""
        given, known = set(stems(self.reference.text or self.title)), set(stems(paper.title))
        return 2 * len(given & known) >= min(len(given), len(known))

    def _fit(self, paper: Paper) -> Agreement | None:
        reference = self.reference
        fit = agreement(reference, paper)
        if self.bare and fit.title >= Likeness.TYPO and (fit.years_apart or 0) <= 3:
            return fit
        # Where the fields are guesses, only authors that agree show that the guess was right.
        if reference.text and not (fit.convincing and fit.authors):
            fit = self._free_text.agreement(paper)
        if not fit.convincing:
            return None
        # Authors do post one paper twice, so an archive's other id refutes all but a perfect copy.
        perfect = fit.title == Likeness.SAME and fit.authors == 1
        return fit if perfect or not rival_ids(set(reference.ids), paper_ids(paper)) else None

    def _by_first_part(self) -> Verdict:
        key = title_key(self.title)
        named = [
            found for found in self.candidates.values() if title_key(first_part(found.paper.title)) == key
        ]
        if year := self.reference.year:
            named = [found for found in named if abs((found.paper.year or year) - year) <= 2]
        if not key or not named:
            return Verdict(close=self._close())
        words = set(stems(self.title))
        better_known = [
            found
            for found in self.candidates.values()
            if found.cited > OUTSHONE * max(one.cited + 1 for one in named)
            and words <= set(stems(found.paper.title))
        ]
        return _one_of(named + better_known)

    def _close(self) -> tuple[Paper, ...]:
        from rapidfuzz import fuzz

        given = " ".join(stems(self.title))
        scored = []
        for paper, cited in self.candidates.values():
            known = " ".join(stems(paper.title))
            score = fuzz.ratio(given, known)
            if self.bare and f" {given} " in f" {known} ":
                score = max(score, 85)
            if score >= (60 if self.bare else 75) or likeness(self.title, paper.title):
                scored.append((-round(score), -cited, paper.id))
        return tuple(self.candidates[paper].paper for *_, paper in sorted(scored)[:CLOSE_MATCHES])


def _strength(fit: Agreement) -> tuple[int, ...]:
    """Of two copies of a title, the one with the right authors wins; of two titles in one text, the longer."""
    size = fit.size if fit.title == Likeness.SAME else 0
    # A year's difference is a preprint's.
    return fit.title >= Likeness.TYPO, bool(fit.authors), fit.title, size, -max(fit.years_apart or 0, 1)


def _one_of(candidates: list[Candidate]) -> Verdict:
    """The most cited, if the others are copies of it that the graph has not merged."""
    best, *others = (
        found.paper for found in sorted(candidates, key=lambda found: (-found.cited, found.paper.id))
    )
    if rivals := [other for other in others if not agreement(best, other).convincing]:
        return Verdict(close=(best, *rivals)[:CLOSE_MATCHES], ambiguous=True)
    return Verdict(best)
