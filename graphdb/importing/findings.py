"""All that was found in papers' texts, as arrays. The sentences stay in the ledger until they are written."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from graphdb.importing.nodes import NodeWriter
from graphdb.ledger.keys import Keys, key, keys
from graphdb.ledger.readings import Finding, Reading
from graphdb.ledger.releases import Links
from graphdb.numbering import Mask
from graphdb.records import PROBABLE, Dataset, Paper

T = TypeVar("T", str, tuple[str, ...])


def value_key(chance: float, quote: str, section: str) -> int:
    return key(f"{float(chance)}\0{quote}\0{section}")


@dataclass
class Part:
    """One entry of the ledger. `uses`, `chances`, `values` and `standing` have a place for each finding.

    `whole` has the keys of the papers whose whole text was read.
    """

    source: str
    key: str
    uses: Links
    chances: NDArray[np.float64]
    values: Keys
    standing: Mask
    whole: Keys


class Findings:
    """`entries` are keys, each after its source. A whole text's findings replace those of abstracts."""

    def __init__(
        self,
        entries: Iterable[tuple[str, str]],
        read: Callable[[str], list[Reading]],
        papers: NodeWriter[Paper],
    ) -> None:
        self._read = read
        self.parts: list[Part] = []
        new: list[list[tuple[int, Dataset, str]]] = []
        for source, entry in entries:
            readings = read(entry)
            rows = [(reading, finding) for reading in readings for finding in reading.findings]
            self.parts.append(
                Part(
                    source,
                    entry,
                    Links.of("USES", ((reading.paper, finding.dataset) for reading, finding in rows)),
                    np.array([finding.chance for _, finding in rows], np.float64),
                    np.array([value_key(f.chance, f.quote, f.section) for _, f in rows], np.uint64),
                    np.array([reading.whole for reading, _ in rows], bool),
                    keys(reading.paper for reading in readings if reading.whole),
                )
            )
            probable = ((n, f) for n, (_, f) in enumerate(rows) if f.chance >= PROBABLE)
            new.append([(n, f.new, f.introduced_by) for n, f in probable if f.new])

        place = papers.place
        # The last place of each takes the ids that name no paper.
        staying = np.append((place.claimed | place.present()) & ~papers.unclaimed(), False)
        read_whole = np.zeros(len(staying), dtype=bool)
        for part in self.parts:
            read_whole[place.group_of(part.whole)] = True
        self._spellings: dict[str, list[Dataset]] = defaultdict(list)
        self._introducers: dict[str, list[str]] = defaultdict(list)
        self._found_by: dict[str, set[str]] = defaultdict(set)
        for part, described in zip(self.parts, new, strict=True):
            groups = place.group_of(keys(part.uses.ids))[part.uses.positions()[0]]
            part.standing |= ~read_whole[groups]
            counts = (part.standing & staying[groups]).tolist()
            for _, dataset, introducer in (row for row in described if counts[row[0]]):
                self._spellings[dataset.id].append(dataset)
                self._introducers[dataset.id].append(introducer)
                self._found_by[part.source].add(dataset.id)

    def datasets(self) -> Iterator[Dataset]:
        """Those that no catalogue has and some paper probably uses, as most papers describe them."""
        for _, spellings in sorted(self._spellings.items()):
            yield replace(
                spellings[0],
                name=_commonest([each.name for each in spellings], ""),
                aliases=_commonest([each.aliases for each in spellings], ()),
                url=_commonest([each.url for each in spellings], ""),
                doi=_commonest([each.doi for each in spellings], ""),
            )

    def introductions(self) -> Iterator[tuple[str, str]]:
        """The ids of a paper, and of the found dataset that it introduces."""
        for dataset, papers in sorted(self._introducers.items()):
            if paper := _commonest(papers, ""):
                yield paper, dataset

    def found_by(self, source: str) -> Keys:
        """The keys of the datasets that are found in that source's texts."""
        return keys(self._found_by[source])

    def probable(self) -> Iterator[tuple[str, Links]]:
        return ((p.source, p.uses.select(p.standing & (p.chances >= PROBABLE))) for p in self.parts)

    def of(self, part: Part) -> list[Finding]:
        return [each for reading in self._read(part.key) for each in reading.findings]


def _commonest(values: Sequence[T], unknown: T) -> T:
    counts = Counter(filter(None, values))
    return min(counts, key=lambda value: (-counts[value], value), default=unknown)
