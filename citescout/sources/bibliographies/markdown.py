"""Markdown reading lists: a paper in each list item or table row."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from markdown_it import MarkdownIt
from markdown_it.token import Token

from citescout.sources.bibliographies import pasted
from citescout.sources.bibliographies.entries import LONGEST_FIELD, Entry, tidy
from citescout.sources.bibliographies.freeform import parse_reference
from citescout.sources.bibliographies.spreadsheet import entry_from_cells, is_header
from citescout.sources.tables import column_name
from graphdb.identity.ids import find_ids
from graphdb.records import Reference

_LINK_LABEL = re.compile(
    r"\W*(?:paper|pdf|code|link|arxiv|abs|url|doi|bib(?:tex)?|slides|video|project(?: page)?|github|data(?:set)?"
    r"|demo|blog|website|homepage|poster|talk)\W*",
    re.I,
)
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_TASK_BOX = re.compile(r"^\[[ xX]\] ")


@dataclass
class _Item:
    """`marked` holds the stretches in bold, in italics or linked, one of which is likely the title."""

    depth: int = 0
    text: str = ""
    marked: list[str] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    is_contents: bool = False

    @property
    def title(self) -> str:
        spans = [
            span for span in map(tidy, self.marked) if not _LINK_LABEL.fullmatch(span) and "://" not in span
        ]
        # In a formatted citation the italics are the journal, and bold is one author or the venue.
        opening = [span for span in spans if 0 <= self.text.find(span) <= 40 or self.links]
        wordy = [span for span in opening if len(span.split()) > 2 and not span.startswith(("Proc", "In "))]
        leading = [span for span in spans if tidy(self.text).startswith(span)]
        return next(
            iter(
                [span for span in leading if " " in span and not _YEAR.search(span[-5:])] or wordy or leading
            ),
            "",
        )

    @property
    def is_cited(self) -> bool:
        return bool(self.links or _YEAR.search(self.text) or find_ids(self.text))

    def reference(self) -> Reference:
        title = self.title.removesuffix(".").strip('“”"')
        return parse_reference(self.text or self.links[0], title, tuple(self.links))


def read(text: str, name: str) -> Iterator[Entry]:
    parser = MarkdownIt("commonmark").enable("table")
    tokens = parser.parse("\n".join(line[:LONGEST_FIELD] for line in text.split("\n")))
    rows = list(_table_rows(tokens))
    papers = _papers(list(_list_items(tokens)))
    yield from (item.reference() for item in papers)
    yield from rows
    if not papers and not rows:
        yield from _paragraphs(tokens, name)


def _list_items(tokens: list[Token]) -> Iterator[_Item]:
    """The first paragraph of each item; further ones are the author's remarks."""
    depth, is_first = 0, False
    for token in tokens:
        depth += (token.type == "list_item_open") - (token.type == "list_item_close")
        if token.type.startswith("list_item"):
            is_first = token.nesting == 1
        elif token.type == "inline" and is_first:
            is_first = False
            item = _inline(token, depth)
            if not item.is_contents and (re.search(r"\w", item.text) or item.links):
                yield item


def _papers(items: list[_Item]) -> list[_Item]:
    """A nested list holds either a topic's papers or one paper's details."""
    papers: list[_Item] = []
    parent: _Item | None = None
    for number, item in enumerate(items):
        if parent and item.depth > parent.depth:
            parent.text += f" {item.text}"[: LONGEST_FIELD - len(parent.text)]
            # Other papers may be named in remarks, so their links count only for want of one.
            parent.links = parent.links or item.links
            continue
        child = (
            items[number + 1]
            if items[number + 1 : number + 2] and items[number + 1].depth > item.depth
            else None
        )
        is_topic = (
            child and not item.is_cited and (len(item.text.split()) < 4 or (child.is_cited and child.title))
        )
        parent = None if is_topic else item
        if parent:
            parent.marked = parent.marked or ([parent.text] if child and not parent.is_cited else [])
            papers.append(parent)
    return papers


def _table_rows(tokens: list[Token]) -> Iterator[Entry]:
    header: list[str] = []
    cells: list[_Item] = []
    for previous, token in zip(tokens, tokens[1:], strict=False):
        if previous.type in ("th_open", "td_open"):
            cells.append(_inline(token))
        elif token.type == "tr_close":
            if previous.type == "th_close":
                header = [column_name(cell.text) for cell in cells]
            elif is_header(header) and any(cell.text for cell in cells):
                named = {column: cell.text for column, cell in zip(header, cells, strict=True)}
                links = " ".join(link for cell in cells for link in cell.links)
                yield entry_from_cells(named | {"ee": links}, "a table")
            elif any(map(find_ids, links_in_row := [link for cell in cells for link in cell.links])):
                title = max((cell.title or cell.text for cell in cells), key=len)
                yield parse_reference(title, title, tuple(links_in_row))
            cells = []


def _paragraphs(tokens: list[Token], name: str) -> Iterator[Entry]:
    """Without a list, the paragraphs are references as one would paste them."""
    pairs = zip(tokens, tokens[1:], strict=False)
    items = [_inline(token) for previous, token in pairs if previous.type == "paragraph_open"]
    if any(item.links or item.marked for item in items):
        return (item.reference() for item in items if item.is_cited and not item.is_contents)
    return pasted.read("\n\n".join(item.text for item in items), name)


def _inline(token: Token, depth: int = 0) -> _Item:
    item = _Item(depth)
    parts: list[str] = []
    opened: list[int] = []
    for child in token.children or []:
        if child.type in ("text", "code_inline"):
            parts.append(child.content)
        elif child.type in ("softbreak", "hardbreak") or child.content.startswith("<br"):
            parts.append("\n")
        elif child.nesting == 1:
            opened.append(len(parts))
            target = str(child.attrs.get("href", ""))
            item.is_contents |= target.startswith("#") and not "".join(parts).strip()
            item.links += [target] if "://" in target or target.startswith("doi:") else []
        elif child.nesting == -1 and opened:
            item.marked.append("".join(parts[opened.pop() :]))
    item.text = _TASK_BOX.sub("", "".join(parts).strip())
    return item
