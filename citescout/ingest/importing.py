"""The way into the graph for every source: with the order of precedence, and with mining."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

from xxhash import xxh3_64

from citescout.documents import mining as miner_package
from citescout.documents.mining.linker import Linker
from citescout.documents.mining.streaming import with_abstracts_mined
from citescout.sources.catalogue import PRECEDENCE
from graphdb.connection import Graph, Transaction
from graphdb.importing import ImportReport, Loss, import_release, remove_source
from graphdb.importing.linking import Miner
from graphdb.importing.losses import AllowLoss, check_loss
from graphdb.records import Fact, Source, TextNames


def import_facts(
    graph: Graph,
    source: Source | Callable[[], Source],
    facts: Iterable[Fact],
    *,
    mining: bool = True,
    is_mined: bool = False,
    allow_loss: AllowLoss = True,
    additive: bool = False,
    restore_deleted: bool = False,
    also: Callable[[Transaction, str], object] | None = None,
) -> ImportReport:
    """`import_release`, with the abstracts among `facts` mined, unless the stream `is_mined` already.

    Without `mining`, no text of this source is. Its datasets still link the names in other sources' texts.
    """

    def but_for_texts(loss: Loss) -> bool:
        check_loss(replace(loss, lost_texts=0), allow_loss)
        return True

    if not mining:
        facts = (fact for fact in facts if type(fact) is not TextNames)
    elif not is_mined:
        facts = with_abstracts_mined(facts)
    return import_release(
        graph,
        source,
        facts,
        precedence=PRECEDENCE,
        allow_loss=allow_loss if mining or allow_loss is True else but_for_texts,
        additive=additive,
        restore_deleted=restore_deleted,
        also=also,
        miner=_miner(),
    )


def remove_facts(graph: Graph, source: str) -> ImportReport:
    return remove_source(graph, source, precedence=PRECEDENCE, miner=_miner())


@cache
def _miner() -> Miner:
    """Its version is a hash of its rules and weights, so the first import after an upgrade links anew."""
    digest = xxh3_64()
    for path in sorted(Path(miner_package.__file__).parent.glob("*.*")):
        if path.suffix in (".py", ".npz"):
            digest.update(path.read_bytes())
    return Miner(digest.hexdigest(), Linker)
