"""Papers, datasets and the links between them, as they cross the database boundary.

A field has the name of its node property. An empty value means unknown and is never stored.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

LinkKind = Literal["CITES", "USES", "INTRODUCES"]
YEARS = range(1000, 3000)
# From this chance on, a dataset found in a paper's text is one that it `USES`. Below, it only `MENTIONS` it.
PROBABLE = 0.5
# The scheme of the id of a dataset that no catalogue has.
MINED = "mined:"


@dataclass(frozen=True, slots=True)
class Paper:
    """`other_ids` are the further ids of the same work, such as `acl:N19-1423`, merged ones included."""

    id: str
    title: str
    abstract: str = ""
    year: int | None = None
    authors: tuple[str, ...] = ()
    doi: str = ""
    arxiv_id: str = ""
    other_ids: tuple[str, ...] = ()
    retracted: bool = False  # as far as any source says
    other_titles: tuple[str, ...] = ()  # such as a preprint's, if it was renamed for publication

    @property
    def url(self) -> str | None:
        if self.arxiv_id:
            return f"https://arxiv.org/abs/{self.arxiv_id}"
        if self.doi:
            return doi_link(self.doi)
        for identifier in (self.id, *self.other_ids):
            if identifier.startswith("acl:"):
                return f"https://aclanthology.org/{identifier.removeprefix('acl:')}"
        return None

    @classmethod
    def from_node(cls, node: Mapping[str, object]) -> "Paper":
        """Read a node's properties. A curator can store anything, so a mistyped one counts as unknown."""
        return cls(
            id=as_text(node.get("id")),
            title=as_text(node.get("title")) or as_text(node.get("id")),
            abstract=as_text(node.get("abstract")),
            year=as_year(node.get("year")),
            authors=as_texts(node.get("authors")),
            doi=as_text(node.get("doi")),
            arxiv_id=as_text(node.get("arxiv_id")),
            other_ids=as_texts(node.get("other_ids")),
            retracted=node.get("retracted") is True,
            other_titles=as_texts(node.get("other_titles")),
        )


@dataclass(frozen=True, slots=True)
class Dataset:
    """`size` is free text, such as "60,000 images"."""

    id: str
    name: str
    aliases: tuple[str, ...] = ()
    description: str = ""
    url: str = ""
    doi: str = ""
    license: str = ""
    tasks: tuple[str, ...] = ()
    languages: tuple[str, ...] = ()
    modalities: tuple[str, ...] = ()
    size: str = ""
    other_ids: tuple[str, ...] = ()

    @property
    def hub_copy(self) -> str:
        """Its page on the Hugging Face Hub, unless that is its `url`. A home page may have no download."""
        names = (each.removeprefix("hf:") for each in self.other_ids if each.startswith("hf:"))
        links = (f"https://huggingface.co/datasets/{name}" for name in names)
        return next((link for link in links if link != self.url), "")

    @classmethod
    def from_node(cls, node: Mapping[str, object]) -> "Dataset":
        """Read a node's properties; a mistyped one counts as unknown."""
        return cls(
            id=as_text(node.get("id")),
            name=as_text(node.get("name")) or as_text(node.get("id")),
            aliases=as_texts(node.get("aliases")),
            description=as_text(node.get("description")),
            url=as_text(node.get("url")),
            doi=as_text(node.get("doi")),
            license=as_text(node.get("license")),
            tasks=as_texts(node.get("tasks")),
            languages=as_texts(node.get("languages")),
            modalities=as_texts(node.get("modalities")),
            size=as_text(node.get("size")),
            other_ids=as_texts(node.get("other_ids")),
        )


class Link(NamedTuple):
    """An edge from the paper `start` to a paper (`CITES`) or a dataset (`USES`, `INTRODUCES`), by id."""

    kind: LinkKind
    start: str
    end: str


@dataclass(frozen=True, slots=True)
class MinedUse:
    """A use that was found in a paper's text, by ids, with the sentence that shows it."""

    paper: str
    dataset: str
    chance: float
    quote: str = ""
    section: str = ""


@dataclass(frozen=True, slots=True)
class TextNames:
    """The names in one paper's text that may be those of datasets, as the miner has `packed` them.

    `cited` has, for each reference of that record, the id of the paper that it became, or "".
    `whole` says that more than the title and abstract was read.
    """

    paper: str
    packed: bytes
    cited: tuple[str, ...] = ()
    whole: bool = False


Fact = Paper | Dataset | Link | MinedUse | TextNames


@dataclass(frozen=True, slots=True)
class Source:
    """Where facts come from. `credit` names the makers and the licence, as reports must show them."""

    name: str
    credit: str = ""


@dataclass(frozen=True, slots=True)
class Reference:
    """What a user's text says about one work, before it is matched to a paper.

    `input` is how the entry is shown back to them. `ids` look like `doi:10.1/x`, `arxiv:1706.03762` or
    `acl:N19-1423`. For an entry with no fields, such as a pasted line, `text` holds all of it and `title`
    is a best guess.
    """

    input: str
    title: str = ""
    year: int | None = None
    authors: tuple[str, ...] = ()
    ids: tuple[str, ...] = ()
    text: str = ""


def valid_text(text: str) -> str:
    """JSON can carry half of a surrogate pair, which UTF-8 and Neo4j cannot."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def doi_link(doi: str) -> str:
    """A DOI may hold signs that would end a link's path."""
    return "https://doi.org/" + doi.replace("%", "%25").replace("#", "%23").replace("?", "%3F")


def as_text(value: object) -> str:
    return value if isinstance(value, str) else ""


def as_texts(value: object) -> tuple[str, ...]:
    """A list of strings. One string, as a curator may type it, is split at semicolons."""
    if value is None:
        return ()
    items = value.split(";") if isinstance(value, str) else value if isinstance(value, list) else []
    return tuple(item.strip() for item in items if isinstance(item, str) and item.strip())


def as_year(value: object) -> int | None:
    """A plausible year, also when typed as `'2019'` or `2019.0`."""
    if isinstance(value, str) and len(value) == 4 and value.isdecimal():
        value = int(value)
    return int(value) if isinstance(value, int | float) and YEARS.start <= value < YEARS.stop else None
