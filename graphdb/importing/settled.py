"""What an import leaves for the next, so that a small one need not compare the whole graph."""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec
from xxhash import xxh3_64_hexdigest

from graphdb.importing.lookups import rules
from graphdb.importing.precedence import by_precedence
from graphdb.ledger.store import Ledger


@dataclass(frozen=True)
class Settled:
    """The graph agreed with the ledger of this `digest`, but for edits after the moment that `edits` names.

    `rows` is how many the journal has for papers. `loose` are the ids of the papers that are not simply their
    sources': those that a curator made, merged or gave another DOI, and those kept only for a curator's sake.
    """

    digest: str
    edits: str
    rows: int
    loose: tuple[str, ...]

    @classmethod
    def of(cls, ledger: Ledger, precedence: Sequence[str]) -> "Settled | None":
        """None if anything but a finished import of this release has written to the ledger last."""
        try:
            settled = msgspec.json.decode(ledger.settled, type=cls)
        except msgspec.DecodeError:
            return None
        return settled if settled.digest == digest_of(ledger, precedence) and not ledger.unfinished else None

    def store(self, ledger: Ledger) -> None:
        if (text := msgspec.json.encode(self).decode()) != ledger.settled:
            ledger.graph.write("internal/ledger/settle", settled=text)


def digest_of(ledger: Ledger, precedence: Sequence[str]) -> str:
    sources = [(name, ledger.sources[name].releases) for name in by_precedence(ledger.sources, precedence)]
    return xxh3_64_hexdigest(repr((rules(), sources, ledger.found, ledger.journal)).encode())
