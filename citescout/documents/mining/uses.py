"""The second stage: from papers' stored names and a catalogue to the datasets that each paper uses."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from citescout.documents.mining.candidates import Candidate
from citescout.documents.mining.catalogue import Catalogue
from citescout.documents.mining.chances import DOUBTED, Chance, chances
from citescout.documents.mining.features import Batch
from citescout.documents.mining.forest import Weights, shipped_weights
from citescout.documents.mining.identifiers import link_of
from citescout.documents.mining.record import Name, Names
from graphdb.records import PROBABLE, Dataset, Reference

MENTIONED = 0.1
BATCH = 1000  # papers


@dataclass(frozen=True, slots=True)
class Use:
    """`dataset` is the catalogue's own record, unless `is_new`.

    `introduced_by` is the work cited beside the name, and `introduced_here` says that the paper presents the
    dataset itself. `link` is the address given beside the name.
    """

    dataset: Dataset
    is_new: bool
    chance: float
    quote: str
    section: str
    introduced_by: Reference | None = None
    introduced_here: bool = False
    link: str = ""

    @property
    def is_probable(self) -> bool:
        return self.chance >= PROBABLE


def find_uses(
    records: Iterable[Names], catalogue: Catalogue, weights: Weights | None = None
) -> Iterator[list[Use]]:
    """For each record in turn, its uses with a chance of at least `MENTIONED`, likeliest first."""
    records = iter(records)
    while some := list(islice(records, BATCH)):
        uses = [list(_identified(record, catalogue)) for record in some]
        if batch := Batch.of(some, catalogue):
            for each in chances(batch, weights or shipped_weights()):
                if each.chance >= MENTIONED:
                    uses[each.candidate.paper].append(_named(each, some[each.candidate.paper], catalogue))
        for found in uses:
            best: dict[str, Use] = {}
            for use in sorted(found, key=lambda use: (-use.chance, use.dataset.id)):
                best.setdefault(use.dataset.id, use)
            yield list(best.values())


def _named(found: Chance, record: Names, catalogue: Catalogue) -> Use:
    candidate, names = found.candidate, found.candidate.names
    is_new = found.dataset not in catalogue.datasets
    link = next((name.link for name in names if name.link), "")
    cited = next((record.references[name.reference] for name in names if name.reference is not None), None)
    here = cited is None and _is_presented(candidate)
    if is_new:
        main = next((name for name in names if name.meaning), names[0])
        aliases = (main.meaning,) if main.meaning[:1].isupper() else ()
        dataset = Dataset(candidate.dataset, main.text, aliases, url=link)
    else:
        dataset = catalogue.datasets[found.dataset]
    quote = record.quotes[names[0].quote]
    cited = cited and replace(cited, input=cited.text or cited.title)
    return Use(dataset, is_new, found.chance, quote.text, quote.section, cited, here, link)


def _is_presented(candidate: Candidate) -> bool:
    ours = candidate.count("presented") or (candidate.count("after_our") and candidate.count("new_word"))
    is_data = candidate.count("called_data") or candidate.count("listed_as_data")
    return bool(ours and is_data and candidate.count("cited") * 5 < candidate.count("mentions"))


def _identified(record: Names, catalogue: Catalogue) -> Iterator[Use]:
    for name in record.names:
        if name.identifier:
            link, quote = link_of(name.identifier), record.quotes[name.quote]
            known = catalogue.ids.get(name.identifier.lower())
            doi = name.text if name.identifier.startswith("doi:") else ""
            dataset = (
                catalogue.datasets[known] if known else Dataset(name.identifier, name.text, url=link, doi=doi)
            )
            yield Use(dataset, not known, _chance_of_identifier(name), quote.text, quote.section, link=link)


def _chance_of_identifier(name: Name) -> float:
    """Set, not fitted: authors seldom give the number of data that they did not touch."""
    return DOUBTED if name.count("related") == name.count("mentions") else 0.9
