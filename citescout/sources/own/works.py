"""Which descriptions are of one work. The answer never depends on their order.

The best described go first, and each of the others joins the one work that it fits, as `match` would judge
it, or starts its own. Nothing joins through a third spelling, so no chain of near titles fuses two works.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from rapidfuzz.fuzz import partial_ratio

from citescout.sources.entries import make_paper
from citescout.sources.own.spellings import OPENING, Spelling
from graphdb.identity.authors import shared_authors
from graphdb.identity.garbling import cleanest
from graphdb.identity.ids import paper_ids
from graphdb.identity.likeness import Likeness, likeness
from graphdb.identity.shortlist import Shortlist
from graphdb.identity.verdict import CitedPaper
from graphdb.identity.works import ARCHIVES, DISTINCTIVE, MOST_AUTHORS, agreement, ids_by_scheme, rival_ids
from graphdb.importing.grouping import MOST_NAMESAKES
from graphdb.importing.sameness import RELATED_TITLES
from graphdb.records import Paper, Reference

# Out of 100, which even a title with its words in another order reaches.
WORTH_COMPARING = 60
_PREPRINTS = tuple(f"doi:10.{prefix}/" for prefix in (48550, 1101, 2139, 21203, 20944, 26434, 31219, 31234))


@dataclass(slots=True, eq=False)
class Work:
    """The first of its `spellings` is what others are compared with. No other work has any of its `ids`."""

    spellings: list[Spelling] = field(default_factory=list)
    ids: set[str] = field(default_factory=set)

    def paper(self) -> Paper:
        described = [each.reference for each in self.spellings if each.title]
        first = self.spellings[0]
        years = Counter[int]()
        for each in self.spellings:
            if each.reference.year and (each.own or not (first.own and first.reference.year)):
                years[each.reference.year] += each.count
        lists = [each.reference.authors for each in self.spellings]
        authors = (first.own and lists[0]) or max(lists, key=lambda names: len("".join(names)))
        title = cleanest([each.title for each in described], authors) if described else ""
        # A spelling with no id would name the work if it stood alone, as it may have in an earlier import.
        made = [each.made_id for each in self.spellings if each.made_id in self.ids]
        known = sorted(self.ids.difference(made), key=lambda name: (name not in first.reference.ids, name))
        known.sort(key=lambda name: name.startswith(_PREPRINTS))
        year = min(years, key=lambda year: (-years[year], year), default=None)
        paper = make_paper([*known, *made][:1], known, title, "", year, authors)
        if self.ids == {paper.id} and not paper.other_ids:
            return paper
        others = self.ids - paper_ids(replace(paper, other_ids=()))
        return replace(paper, other_ids=tuple(sorted(others)))


class Works:
    """Give it every spelling with `add`, then `settle`. One that names no work is not in `work_of`."""

    def __init__(self) -> None:
        self.work_of: dict[Spelling, Work] = {}
        self._spellings: dict[Hashable, Spelling] = {}
        self._by_id: dict[str, Work] = {}
        self._by_key: dict[str, list[Work]] = defaultdict(list)
        self._by_opening: dict[str, list[Work]] = defaultdict(list)
        self._citers: dict[str, list[int]] = defaultdict(list)

    def add(self, said: Spelling, citer: int | None = None) -> Spelling:
        """Gives the one that stands for all like it. `citer` numbers the paper that has it, or is it."""
        reference = said.reference
        key = said.title or reference.text, reference.year, said.surnames, reference.ids, said.own
        spelling = self._spellings.setdefault(key, said)
        if reference != spelling.reference and _wording(reference) < _wording(spelling.reference):
            spelling.reference = reference
        spelling.count += 1
        if said.title and citer is not None:
            self._citers[said.title].append(citer)
        return spelling

    def settle(self) -> list[Work]:
        spellings, often = list(self._spellings.values()), Counter[str]()
        for each in spellings:
            often[each.title] += each.count
        spellings.sort(key=lambda each: _rank(each, often[each.title]))
        false_ids, works = _template_ids(spellings), []
        for each in spellings:
            ids = tuple(name for name in each.reference.ids if name not in false_ids and _is_whole(name))
            if ids != each.reference.ids:
                each.reference = replace(each.reference, ids=ids)
            work = self._named(each) or self._fitting(each)
            free = [name for name in ids if name not in self._by_id]
            if not free and each.title and not (work and work.ids.intersection(ids)):
                free, work = [each.made_id], self._by_id.get(each.made_id, work)
            if work is None and free:
                works.append(work := Work())
                self._index(work, each)
            if work:
                self.work_of[each] = work
                work.spellings.append(each)
                work.ids.update(free)
                self._by_id.update(dict.fromkeys(free, work))
        return works

    def _named(self, spelling: Spelling) -> Work | None:
        """By an id, unless the titles show that it was misprinted or copied from another entry."""
        reference = spelling.reference
        for name in (name for name in reference.ids if name in self._by_id):
            work = self._by_id[name]
            first = work.spellings[0]
            if not (spelling.title and first.title) or spelling.title == first.title:
                return work
            if Shortlist(reference, [_candidate(work, 0)]).answered_by_id:
                return work
            # An archive's paper keeps its id when it is renamed.
            is_related = (
                name.startswith(ARCHIVES) or partial_ratio(spelling.title, first.title) >= RELATED_TITLES
            )
            shared = shared_authors(reference.authors, first.reference.authors)
            if is_related and (shared is None or shared >= MOST_AUTHORS):
                return work
        return None

    def _fitting(self, spelling: Spelling) -> Work | None:
        near = (
            work
            for key in spelling.keys
            for work in self._by_key.get(key, ())
            if partial_ratio(spelling.title, work.spellings[0].title, score_cutoff=WORTH_COMPARING)
        )
        for works in (near, self._within(spelling)):
            if work := _choose(spelling, (each for each in works if not self._told_apart(spelling, each))):
                return work
        return None

    def _told_apart(self, spelling: Spelling, work: Work) -> bool:
        """A sequel may only add a subtitle. It shows in that one paper, or the source itself, lists both."""
        first = work.spellings[0]
        if not spelling.title or spelling.title == first.title:
            return False
        mine, theirs = self._citers[spelling.title], self._citers[first.title]
        are_listed = (spelling.own and first.own) or not set(mine).isdisjoint(theirs)
        return bool(are_listed) and likeness(spelling.reference.title, first.reference.title) < Likeness.TYPO

    def _within(self, spelling: Spelling) -> Iterator[Work]:
        """The works whose title stands in its text."""
        for tail in spelling.tails:
            for work in self._by_opening.get(tail[:OPENING], ()):
                if tail.startswith(work.spellings[0].title):
                    yield work

    def _index(self, work: Work, spelling: Spelling) -> None:
        blocks = [self._by_key[key] for key in spelling.keys]
        if spelling.opening:
            blocks.append(self._by_opening[spelling.opening])
        for block in blocks:
            if len(block) < MOST_NAMESAKES:
                block.append(work)


def _choose(spelling: Spelling, near: Iterator[Work]) -> Work | None:
    works = [work for work in dict.fromkeys(near) if not _kept_apart(spelling, work)]
    if not works:
        return None
    shortlist = Shortlist(spelling.reference, [])
    shortlist.consider(_candidate(work, number) for number, work in enumerate(works))
    paper = shortlist.verdict().paper if shortlist.fits else None
    return works[int(paper.id)] if paper else None


def _candidate(work: Work, number: int) -> CitedPaper:
    first = work.spellings[0]
    said = first.reference
    return CitedPaper(
        Paper(str(number), said.title, "", said.year, said.authors, other_ids=tuple(work.ids)), first.count
    )


def _kept_apart(spelling: Spelling, work: Work) -> bool:
    """What matching would let pass, since it chooses among given papers and never makes two into one."""
    reference, first = spelling.reference, work.spellings[0]
    if rival_ids(set(reference.ids), work.ids, (*ARCHIVES, "pmid:")):
        return True
    mine, theirs = (
        {name for name in ids if not name.startswith(_PREPRINTS)} for ids in (reference.ids, work.ids)
    )
    has_two_dois = any(ids_by_scheme(mine, theirs, ["doi:"]))
    if has_two_dois or not (spelling.surnames or reference.text):
        fit = agreement(reference, first.reference)
        if fit.title < Likeness.VARIANT or fit.size < DISTINCTIVE or (fit.years_apart or 0) > 1:
            return True
    if spelling.own and first.own and not (spelling.surnames and first.surnames):
        return len(spelling.title) < 2 * DISTINCTIVE and spelling.own != first.own
    if not spelling.title or spelling.title == first.title:
        return False
    # "Deep nets" must not join "Deep nets: the theory" to "Deep nets: the practice".
    return any(
        likeness(each.reference.title, first.reference.title) == Likeness.PART
        and likeness(reference.title, first.reference.title) == Likeness.PART
        and not likeness(each.reference.title, reference.title)
        for each in work.spellings[1:MOST_NAMESAKES]
        if each.title not in ("", first.title)
    )


def _rank(spelling: Spelling, often: int) -> tuple[object, ...]:
    """A wrong guess mostly runs on past a comma, so a title with none goes first, and then the shorter."""
    said = spelling.reference
    return (
        *(not spelling.title, not spelling.own, bool(said.text), "," in said.title),
        *(-often, len(spelling.title)),
        *(not said.authors, not said.year, -spelling.count, not said.ids),
        *(spelling.title, said.year or 0, said.ids, _wording(said), spelling.own),
    )


def _wording(reference: Reference) -> tuple[object, ...]:
    """Of references that differ only in print, the least is kept."""
    return (
        bool(reference.text),
        -len("".join(reference.authors)),
        reference.title,
        reference.authors,
        reference.text,
    )


def _template_ids(spellings: Sequence[Spelling]) -> set[str]:
    """DOIs that unrelated papers give as their own: a template's, or that of the whole volume."""
    first: dict[str, Spelling] = {}
    return {
        name
        for each in spellings
        if each.own and each.title
        for name in each.reference.ids
        if name.startswith("doi:")
        and not likeness(first.setdefault(name, each).reference.title, each.reference.title)
        and partial_ratio(first[name].title, each.title) < RELATED_TITLES
    }


def _is_whole(name: str) -> bool:
    """A line that ends inside a DOI leaves one such as 10.1016/j."""
    suffix = name.partition("/")[2]
    return len(name) < 300 and (
        not name.startswith("doi:") or len(suffix) > 12 or any(map(str.isdigit, suffix))
    )
