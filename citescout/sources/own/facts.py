"""From what a source holds to its papers, their citations and the names in their text."""

import os
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from xxhash import xxh3_128, xxh3_128_hexdigest

from citescout.sources.origin import FOLDER, Origin
from citescout.sources.own.descriptions import describe
from citescout.sources.own.holdings import Holding, list_holdings
from citescout.sources.own.keeping import DamagedError, forget, opened
from citescout.sources.own.readings import Reading, printable, read_file
from citescout.sources.own.store import Store
from citescout.sources.own.survey import Survey
from graphdb.errors import InputError
from graphdb.progress import progress_bar
from graphdb.records import Fact

SECONDS = 120  # for one file
# A crash or a hang may be the machine's fault, so such a file is tried in this many runs.
TRIES = 2
SAVED_EVERY = 5  # seconds, which is what an interrupted import loses
MOST_REASONS = 20
_ADVICE = (
    "It has no papers.csv, and no paper as PDF, LaTeX, TEI, JATS or Markdown. "
    "To import a bibliography, name its file."
)


@dataclass(frozen=True, slots=True)
class OwnPapers:
    """`facts` has the abstracts mined already, and can be read until the block of `own_papers` ends."""

    survey: Survey
    facts: Iterator[Fact]


@contextmanager
def own_papers(origin: Origin, home: Path) -> Iterator[OwnPapers]:
    """Reads what is new or changed since the last import."""
    problems: list[str] = []
    holdings = _by_mark(list_holdings(origin, problems))

    def brought_up_to_date(stack: ExitStack) -> OwnPapers:
        with ExitStack() as attempt:
            store = Store(attempt.enter_context(opened(origin, home)))
            survey = _survey(store, holdings, _refresh(store, holdings), problems).within(origin.path)
            stack.push(attempt.pop_all())
        return OwnPapers(survey, store.facts())

    with ExitStack() as stack:
        try:
            papers = brought_up_to_date(stack)
        except DamagedError:
            papers = brought_up_to_date(stack)
        if papers.survey.papers:
            yield papers
            return
    forget(origin, home)  # there will be no source to remove it with
    reasons = [*(each.why for each in papers.survey.skipped), *papers.survey.problems][:MOST_REASONS]
    reasons += [_ADVICE] * (origin.kind == FOLDER and Path(origin.path).is_dir())
    raise InputError("\n".join([f"Found no paper to import in {origin.path}.", *reasons]))


def _by_mark(holdings: list[Holding]) -> dict[str, Holding]:
    """A mark says which holding it is, and then the state of its files. A list may have one entry twice."""
    marked, seen = {}, Counter[str]()
    for holding in holdings:
        which = xxh3_128_hexdigest(ascii((holding.entry, [each.path for each in holding.documents])).encode())
        state = xxh3_128()
        for path in (path for document in holding.documents for path in document.files):
            state.update(os.fsencode(path))
            with suppress(OSError):  # it is named when it is read
                status = path.stat()
                state.update(f" {status.st_size} {status.st_mtime_ns}\n".encode())
        seen[which] += 1
        marked[f"{which}-{seen[which]} {state.hexdigest()}"] = holding
    return marked


def _which(mark: str) -> str:
    return mark.partition(" ")[0]


def _refresh(store: Store, holdings: Mapping[str, Holding]) -> set[Path]:
    """Says which files were read."""
    remarks = store.remarks()
    earlier = {_which(mark): mark for mark in remarks}
    for gone in sorted(earlier.keys() - set(map(_which, holdings))):
        store.remove(earlier[gone])
    tries = {mark: remarks[mark].tries_left if mark in remarks else TRIES for mark in holdings}
    waiting = {mark: holding for mark, holding in holdings.items() if tries[mark]}
    saved = time.monotonic()
    for mark, readings in _as_they_are_read(waiting):
        described, old = describe(holdings[mark], readings, tries[mark]), earlier.get(_which(mark))
        if old and (kept := remarks[old].despite(described.remarks)):
            store.mark_anew(old, mark, kept)
        else:
            if old:
                store.remove(old)
            store.add(mark, described)
        if time.monotonic() > saved + SAVED_EVERY:
            store.save()
            saved = time.monotonic()
    store.save()
    store.settle()
    return {each.path for holding in waiting.values() for each in holding.documents}


def _as_they_are_read(holdings: Mapping[str, Holding]) -> Iterator[tuple[str, dict[Path, Reading]]]:
    holders: dict[Path, list[str]] = defaultdict(list)
    for mark, holding in holdings.items():
        for path in dict.fromkeys(each.path for each in holding.documents):
            holders[path].append(mark)
        if not holding.documents:
            yield mark, {}
    if not holders:
        return
    from citescout.sources.own.workers import Lost, in_workers

    read: dict[str, dict[Path, Reading]] = defaultdict(dict)
    with progress_bar("Reading papers", len(holders), " files") as bar:
        for path, reading in in_workers(read_file, list(holders), SECONDS):
            if isinstance(reading, Lost):
                what = f"was not read within {SECONDS} seconds" if reading.hung else "crashed its reader"
                reading = Reading(skipped=f"{printable(path)} {what}. Give another copy of it.", lost=True)
            for mark in holders[path]:
                read[mark][path] = reading
                paths = [each.path for each in holdings[mark].documents]
                if read[mark].keys() == set(paths):
                    readings = read.pop(mark)
                    yield mark, {path: readings[path] for path in paths}
            bar.update()


def _survey(store: Store, holdings: Mapping[str, Holding], fresh: set[Path], problems: list[str]) -> Survey:
    remarks, own = list(map(store.remarks().__getitem__, holdings)), store.own()
    files = {each.path for holding in holdings.values() for each in holding.documents}
    works, untitled = store.counts()
    return Survey(
        papers=tuple(own),
        entries=sum(holding.entry is not None for holding in holdings.values()),
        files=len(files),
        unchanged=len(files - fresh),
        copies=sum(len(copies) - 1 for copies in own.values()),
        cited_works=works - len(own),
        untitled=untitled,
        skipped=tuple(dict.fromkeys(file for each in remarks for file in each.skipped)),
        problems=tuple(
            dict.fromkeys([*map(printable, problems), *(what for each in remarks for what in each.problems)])
        ),
    )
