"""The guide that Browser shows after login. It is made from the shipped queries, so it never lags them."""

import html
import re
from dataclasses import dataclass
from itertools import takewhile
from string import Template

import cypher

FOLDER = cypher.FOLDER / "browser"
STYLE = FOLDER / "style.grass"
TEMPLATE = FOLDER / "guide.html"
PAGES = ("retrieval", "curation")


@dataclass(frozen=True)
class ShippedQuery:
    """A file for people. `parameters` is the `:param` command in its opening comment, or empty."""

    name: str
    description: str
    parameters: str
    text: str


def shipped_queries(page: str) -> list[ShippedQuery]:
    queries = []
    for file in sorted((cypher.FOLDER / page).glob("*.cypher")):
        lines = file.read_text(encoding="utf-8").splitlines()
        opening = takewhile(lambda line: line.startswith("//"), lines)
        comment = [line.removeprefix("//").strip() for line in opening]
        queries.append(
            ShippedQuery(
                name=file.stem.replace("_", " ").capitalize().replace("Kl ", "KL "),
                description=" ".join(line for line in comment if not line.startswith(":param")),
                parameters="\n".join(line for line in comment if line.startswith(":param")),
                text="\n".join(lines[len(comment) :]).strip(),
            )
        )
    return queries


def guide() -> str:
    pages = {page: "\n".join(map(_entry, shipped_queries(page))) for page in PAGES}
    template = Template(TEMPLATE.read_text(encoding="utf-8"))
    snippets = {file.stem: _as_text(cypher.load(f"browser/{file.stem}")) for file in FOLDER.glob("*.cypher")}
    return template.substitute(pages | snippets)


def _entry(query: ShippedQuery) -> str:
    blocks = "".join(
        f'<pre class="pre-scrollable code runnable">{_as_text(code)}</pre>'
        for code in (query.parameters, query.text)
        if code
    )
    description = re.sub("`(.*?)`", r"<code>\1</code>", _as_text(query.description))
    return (
        '<details style="margin: 10px 0">'
        f'<summary style="display: list-item; cursor: pointer; font-weight: bold">{query.name}</summary>'
        f"<p>{description}</p>{blocks}</details>"
    )


def _as_text(text: str) -> str:
    # Browser strips whatever looks like an event handler, such as ` one = 1`, even from text.
    return html.escape(text.strip()).replace("=", "&#61;")
