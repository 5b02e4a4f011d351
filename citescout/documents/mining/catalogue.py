"""Which known dataset a name means."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from citescout.documents.mining.likeness import Lookalikes
from citescout.documents.mining.spelling import name_key
from graphdb.identity.titles import dataset_key
from graphdb.records import MINED, Dataset

_VERSION = re.compile(r"(?<=[A-Za-z]{2})[ _-]?(?:['’]?\d+[kKmM]?|[vV]?\d(?:\.\d)?)$")
_AFTER_MAKER = re.compile(r"[A-Z]{2,} ([A-Z]{3,} ?\d+)")
_GAP = re.compile(r"[ _-]|(?<=[A-Za-z])\d")
_NOISE = re.compile(r"\[.*?\]|\(.*?\)|-to-| to |,.*| and .*")
_BRACKETS = re.compile(r" ?\([^()]*\)")


class Fit(IntEnum):
    """How a name fits a dataset, best first."""

    NAME = 0
    ALIAS = 1
    MEANING = 2  # by what an acronym stands for, or with the words after it: "Stanford cars"
    VERSION = 3  # with a year or a size: "MovieLens-1M"
    PART = 4  # among further words: "KITTI Odometry"


class Match(NamedTuple):
    dataset: str
    fit: Fit


def mined_id(name: str) -> str:
    return MINED + name_key(name)


@dataclass(frozen=True)
class Catalogue:
    """Known datasets by the keys of their names, and by their DOIs and other ids in lower case."""

    datasets: dict[str, Dataset]
    names: dict[str, Match]
    endings: dict[str, set[str]]
    ids: dict[str, str]

    @classmethod
    def of(cls, datasets: Iterable[Dataset] = ()) -> "Catalogue":
        """Datasets that mining itself made are left out, so that no paper's uses depend on another's text."""
        known = {d.id: d for d in sorted(datasets, key=lambda d: d.id) if not d.id.startswith(MINED)}
        claims: dict[str, set[tuple[int, str]]] = defaultdict(set)
        ids: dict[str, str] = {}
        endings: dict[str, set[str]] = defaultdict(set)
        for dataset in known.values():
            for identifier in (dataset.id, *dataset.other_ids, *([f"doi:{dataset.doi}"] * bool(dataset.doi))):
                ids.setdefault(identifier.lower(), dataset.id)
            # The lowest claim wins: a name, one without "Corpus", an alias, then shortened aliases.
            whole = name_key(dataset.name) == dataset_key(dataset.name)
            claims[name_key(dataset.name)].add((0 if whole else 1, dataset.id))
            for alias in (dataset.name, *dataset.aliases):
                claims[name_key(alias)].add((2, dataset.id))
                claims[name_key(_BRACKETS.sub("", alias))].add((3, dataset.id))
                whole_key = name_key(alias)
                for gap in _GAP.finditer(alias):
                    if whole_key.startswith(start := name_key(alias[: gap.start()])) and whole_key != start:
                        endings[start].add(whole_key.removeprefix(start))
                if after_maker := _AFTER_MAKER.fullmatch(alias):
                    claims[name_key(after_maker[1])].add((4 + (alias != dataset.name), dataset.id))
        names = {}
        for key, claimed in claims.items():
            (rank, first), *others = sorted(claimed)
            # An alias of several datasets means none of them.
            if len(key) > 1 and not key.isdigit() and (rank < 2 or not others or others[0][0] > rank):
                names[key] = Match(first, Fit.NAME if rank < 2 else Fit.ALIAS)
        return cls(known, names, dict(endings), ids)

    @cached_property
    def lookalikes(self) -> Lookalikes:
        return Lookalikes(self.datasets.values())

    def match(self, name: str, meaning: str = "", sentence: str = "") -> Match | None:
        """A variant is not its original: neither "CIFAR-10-C" nor "Fashion MNIST" matches by a part."""
        if not self.names:
            return None
        if found := self.names.get(name_key(name)):
            return found
        if meaning and (found := self.names.get(name_key(meaning))):
            return Match(found.dataset, Fit.MEANING)
        if found := self._completed(name, sentence):
            return Match(found.dataset, Fit.MEANING)
        if found := self.names.get(name_key(_VERSION.sub("", name))):
            return Match(found.dataset, Fit.VERSION)
        words = name.split(" ")
        # An acronym in front is the maker's: "UCI Adult".
        for start in (0, 1) if words[0].isupper() else (0,):
            for end in range(len(words) - (not start), start, -1):
                if found := self.names.get(name_key(" ".join(words[start:end]))):
                    return Match(found.dataset, Fit.PART)
        return None

    def _completed(self, name: str, sentence: str) -> Match | None:
        """The dataset whose name begins with `name` and goes on with words that soon follow it."""
        key = name_key(name)
        if key not in self.endings:
            return None
        following = _NOISE.sub(" ", sentence.partition(name)[2][:80]).split()[:6]
        for start in range(len(following)):
            for end in range(len(following), start, -1):
                ending = dataset_key(" ".join(following[start:end]))
                if ending in self.endings[key] and (start == 0 or len(ending) > 3):
                    return self.names.get(key + ending)
        return None
