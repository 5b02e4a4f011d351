"""The sentences that show the uses which were found in text."""

from collections.abc import Iterable
from dataclasses import dataclass

from graphdb.connection import Graph
from graphdb.records import as_text


@dataclass(frozen=True, kw_only=True)
class Quoted:
    """A use that was found in the paper's text has a `chance`. A stated one has none."""

    chance: float | None = None
    quote: str = ""
    section: str = ""

    @property
    def finding(self) -> str:
        """Where and how surely it was found, in words. It is never shown as certain."""
        if self.chance is None:
            return ""
        return (
            f"found in the text{f' ({self.section})' * bool(self.section)}, {min(self.chance, 0.99):.0%} sure"
        )

    @property
    def quotation(self) -> str:
        """The `finding`, and its sentence."""
        return f"{self.finding}: “{self.quote}”" if self.quote else self.finding


def find_quotes(graph: Graph, uses: Iterable[tuple[str, str]]) -> dict[tuple[str, str], Quoted]:
    """Of these pairs of a paper's id and a dataset's, those whose use was found in text and is not stated."""
    pairs = [list(use) for use in dict.fromkeys(uses)]
    rows = graph.read("internal/show/quotes", uses=pairs) if pairs else []
    return {
        (paper, dataset): Quoted(chance=chance, quote=as_text(quote), section=as_text(section))
        for paper, dataset, chance, quote, section in rows
    }
