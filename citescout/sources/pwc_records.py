"""The papers and datasets of Papers with Code, as its archive, CoCon and the live service have them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import msgspec

from citescout.sources.entries import distinct, make_paper, one_line
from graphdb.identity.titles import dataset_key
from graphdb.records import Dataset, Fact, Link, LinkKind, Paper

Texts = list[str | None] | None


class PaperFields(msgspec.Struct, kw_only=True):
    title: str | None
    arxiv_id: str | None = None
    url_abs: str | None = None
    abstract: str | None = None
    authors: Texts = None

    def paper(self, own_ids: Sequence[str], date: str | None) -> Paper:
        return make_paper(
            own_ids, [self.arxiv_id, self.url_abs], self.title, self.abstract, date, self.authors
        )


class Mention(msgspec.Struct):
    """A paper that another record names by its link."""

    url: str | None = None
    title: str | None = None
    date: str | None = None

    @property
    def paper(self) -> Paper:
        return make_paper([page_id(self.url or "")], [self.url], self.title, date=self.date)


class DatasetFields(msgspec.Struct, kw_only=True):
    name: str
    full_name: str | None = None
    description: str | None = None
    homepage: str | None = None
    license_name: str | None = None
    modalities: Texts = None
    languages: Texts = None
    variants: Texts = None

    def dataset(self, identifier: str, tasks: Iterable[str | None], aliases: Texts = None) -> Dataset:
        licence = one_line(self.license_name)
        return Dataset(
            id=identifier,
            name=one_line(self.name) or identifier,
            aliases=distinct([self.full_name, *(self.variants or ()), *(aliases or ())]),
            description=one_line(self.description),
            url=(self.homepage or "").strip(),
            license="" if licence.lower() == "unknown" else licence,
            tasks=distinct(tasks),
            languages=distinct(self.languages),
            modalities=distinct(self.modalities),
        )


def page_id(url: str) -> str:
    """`pwc:<slug>` for a paper's page on the old site; any other link is its own id."""
    _, old_site, slug = url.strip().partition("paperswithcode.com/paper/")
    return f"pwc:{slug.strip('/')}" if old_site else f"url:{url.strip().split('://')[-1]}"


def by_name(datasets: Iterable[Dataset]) -> dict[str, list[str]]:
    """The ids that each `dataset_key` stands for. A dataset's own name beats another's alias."""
    named: dict[str, list[str]] = defaultdict(list)
    aliased: dict[str, list[str]] = defaultdict(list)
    for dataset in datasets:
        named[dataset_key(dataset.name)].append(dataset.id)
        for key in dict.fromkeys(map(dataset_key, dataset.aliases)):
            aliased[key].append(dataset.id)
    return {key: ids for key, ids in (aliased | named).items() if key}


def with_own_aliases(datasets: Sequence[Dataset]) -> Iterator[Dataset]:
    """Without the variants that several datasets list, such as MNIST-to-USPS, which would merge them."""
    owners = by_name(datasets)
    for dataset in datasets:
        own = (alias for alias in dataset.aliases if owners.get(dataset_key(alias)) == [dataset.id])
        yield replace(dataset, aliases=tuple(alias for alias in own if alias != dataset.name))


class Mentions:
    """Links from papers that are known only by a URL, until the file of papers shows which ones they are."""

    def __init__(self) -> None:
        self._papers: dict[str, Paper] = {}
        self._links: dict[Link, None] = {}
        self._found: dict[str, str] = {}

    def add(self, kind: LinkKind, mention: Mention | None, dataset: str) -> None:
        if mention and mention.url and mention.url.strip():
            paper = mention.paper
            self._papers.setdefault(paper.id, paper)
            self._links[Link(kind, paper.id, dataset)] = None

    def notice(self, paper: Paper, url: str | None) -> None:
        for identifier in (paper.id, f"doi:{paper.doi}", *paper.other_ids, page_id(url or "")):
            if identifier in self._papers:
                self._found.setdefault(identifier, paper.id)

    def facts(self) -> Iterator[Fact]:
        """The links, and a paper of its own for each mention that has a title and was not noticed."""
        for identifier, paper in self._papers.items():
            if identifier not in self._found and paper.title != identifier:
                yield paper
        for link in self._links:
            yield link._replace(start=self._found.get(link.start, link.start))
