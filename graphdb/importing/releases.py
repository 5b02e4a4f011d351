"""Changing what a source says: first in the ledger, in one step, and then in the graph."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryFile, gettempdir

from graphdb import disk, locking, schema, trail
from graphdb.connection import Graph, Transaction
from graphdb.counting import counted
from graphdb.errors import GraphError, InputError
from graphdb.importing.batches import Overtaken
from graphdb.importing.claims import Claims
from graphdb.importing.kinds import DATASETS
from graphdb.importing.linking import Linking, Miner
from graphdb.importing.lookups import INDEXED, open_index
from graphdb.importing.losses import AllowLoss, check_loss, find_loss
from graphdb.importing.nodes import NodeWriter
from graphdb.importing.precedence import by_precedence
from graphdb.importing.reconciling import Reconciler
from graphdb.importing.report import ImportReport, Tally
from graphdb.importing.sameness import refuse_clashing_ids
from graphdb.importing.scope import Scope, SourceScope
from graphdb.importing.settled import Settled, digest_of
from graphdb.ledger.releases import Release
from graphdb.ledger.store import Ledger, SourceReleases, entry_keys
from graphdb.models.manifest import published
from graphdb.models.publishing import withdraw
from graphdb.progress import notes
from graphdb.records import Fact, Paper, Source
from graphdb.sources import STARTER

ATTEMPTS = 8
# Every source's records wait in a temporary file: so many bytes for each compressed one.
SPOOLED_BYTES = 3
# A source is looked up in the ledger while its compressed facts are this small: about a tenth of the graph.
# Past that, comparing everything is quicker.
SMALL_BYTES, SMALL_BYTES_PER_PAPER = 50_000, 20


def import_release(
    graph: Graph,
    source: Source | Callable[[], Source],
    facts: Iterable[Fact],
    *,
    precedence: Sequence[str] = (),
    allow_loss: AllowLoss = True,
    additive: bool = False,
    restore_deleted: bool = False,
    also: Callable[[Transaction, str], object] | None = None,
    miner: Miner | None = None,
) -> ImportReport:
    """Make `facts` what `source` says, or with `additive` add them to it.

    The stream is read to its end before anything is written. A link may name any id that the graph knows.
    `precedence` orders the sources that are not a user's own, best first. `allow_loss` says whether a release
    may drop most of the source, or of one of its tables.
    `restore_deleted` brings back those of the source's facts that a curator deleted.
    A function as `source` is called under the lock, so it can choose a name that is free. `also` is given
    that name, and is committed when the release is accepted.
    `miner` finds uses in the `TextNames` of every source. Without one, what was found before stands.
    """
    schema.inspect(graph)
    with TemporaryFile() as spool:
        release = Release(facts, spool)
        keys = tuple(release.keys)
        with locking.writing(graph, "An import"):
            chosen = source if isinstance(source, Source) else source()
            name = chosen.name
            if not name or name != name.strip():
                raise InputError(f"{name!r} cannot name a source. Give a name without spaces at either end.")

            def with_release(sources: dict[str, SourceReleases]) -> dict[str, SourceReleases]:
                earlier = sources[name].releases if additive and name in sources else ()
                if keys and not additive and STARTER in sources:
                    sources[STARTER] = _leaving(sources[STARTER])
                releases = (*(other for other in earlier if other != keys), keys)
                return {**sources, name: SourceReleases(chosen.credit, tuple(filter(None, releases)))}

            return _change(
                graph,
                name,
                with_release,
                release,
                precedence,
                miner,
                restore_deleted,
                additive,
                allow_loss,
                also,
            )


def remove_source(
    graph: Graph, name: str, *, precedence: Sequence[str] = (), miner: Miner | None = None
) -> ImportReport:
    """Take out the facts that only this source gives. A curator's work stays."""

    def without(sources: dict[str, SourceReleases]) -> dict[str, SourceReleases]:
        if name not in sources:
            known = f"The graph has {', '.join(sorted(sources))}." if sources else "The graph has none."
            raise InputError(f"No source is called {name!r}. {known}")
        return {**sources, name: _leaving(sources[name])}

    with locking.writing(graph, "A removal"):
        return _change(
            graph, name, without, Release((), BytesIO()), precedence, miner, restore=False, additive=False
        )


def _leaving(said: SourceReleases) -> SourceReleases:
    """The name stays until its facts are gone: they keep their credit, and a killed removal can run again."""
    return SourceReleases(said.credit, ())


def _change(
    graph: Graph,
    name: str,
    change: Callable[[dict[str, SourceReleases]], dict[str, SourceReleases]],
    release: Release,
    precedence: Sequence[str],
    miner: Miner | None,
    restore: bool,
    additive: bool,
    allow_loss: AllowLoss = True,
    also: Callable[[Transaction, str], object] | None = None,
) -> ImportReport:
    with TemporaryFile() as paper_spool, TemporaryFile() as dataset_spool, trail.counted():
        ledger = Ledger(graph)
        sources = change(dict(ledger.sources))
        sources = {one: sources[one] for one in by_precedence(sources, precedence)}
        staying = {name for name, said in sources.items() if said.releases}
        starter_goes = STARTER in ledger.sources and STARTER not in staying
        replaced = starter_goes or bool(ledger.sources and staying.isdisjoint(ledger.sources))
        read = partial(release.content, otherwise=ledger.read)
        index, whole = open_index(graph, read), Scope(ledger, sources, read, paper_spool)

        sizes = ledger.sizes(entry_keys(ledger.sources, name))
        # An empty addition is how a caller asks for the whole graph to be brought into line.
        is_whole = restore or replaced or (additive and not release.keys)
        settled = None if is_whole else _settled_if_small(ledger, precedence, sizes, release)
        _require_space(
            ledger, sources, release, sizes if settled else ledger.sizes(entry_keys(ledger.sources))
        )
        edits = _edits(graph, settled)
        is_edited = not (settled and edits and edits == settled.edits)
        if is_edited:
            ledger.verify(("papers",) * bool(settled) + ("links", "uses", "found", "written"))
        scope = SourceScope(whole, name, index, settled, is_edited) if settled else whole
        papers, datasets = scope.claims(), Claims(DATASETS, sources, read, dataset_spool)
        refuse_clashing_ids(papers, name)
        refuse_clashing_ids(datasets, name)
        if allow_loss is not True and name in ledger.sources:
            before, after = entry_keys(ledger.sources, name), entry_keys(sources, name)
            if not before <= after:
                check_loss(find_loss(name, before, after, read, papers, datasets), allow_loss)

        linking = Linking(miner, sources, datasets, read)
        found = linking.link(ledger)
        linked, mined = sorted(found.values()), linking.mined_entries(found)
        given = (key for key in entry_keys(ledger.sources) if key.startswith("uses"))
        scope.relink(
            [*ledger.found, *given], (key for _, key in mined), (key for of, key in mined if of == name)
        )

        models = list(published(graph)) if starter_goes else []
        if replaced:
            locking.renew(graph)
            edits = _edits(graph, None)
        for model in models:
            withdraw(graph, model)
        for key in release.keys:
            ledger.store(release.entry(key))
        ledger.replace_sources(sources, linked, name, (lambda tx: also(tx, name)) if also else None)

        tally = Tally()
        written = _reconcile(Reconciler(scope, linking, found, name, restore, tally), whole)
        ledger.replace_sources({name: sources[name] for name in staying}, linked)
        ledger.sweep()
        rows = written.journal.paper_rows(len(written.roster.rows))
        Settled(digest_of(ledger, precedence), edits, rows, tuple(written.loose())).store(ledger)
        del written
        index.keep({key for key in ledger.listed() if key.startswith(INDEXED)})
    schema.create_indexes(graph)
    report = tally.report(name, starter_goes)
    _tell(report, bool(models))
    return report


def _settled_if_small(
    ledger: Ledger, precedence: Sequence[str], before: dict[str, int], release: Release
) -> Settled | None:
    """`before` has the sizes of the source's entries."""
    sizes = before | {key: size for key, (_, size) in release.keys.items()}
    size, settled = (
        sum(sizes[key] for key in sizes if key.startswith(INDEXED)),
        Settled.of(ledger, precedence),
    )
    return settled if settled and size <= max(SMALL_BYTES, SMALL_BYTES_PER_PAPER * settled.rows) else None


def _edits(graph: Graph, settled: Settled | None) -> str:
    """What `Settled.edits` is for a graph that is read from now on, or nothing if that cannot be told."""
    moment = trail.now(graph) if settled else None
    if not (moment and settled and moment.edits == settled.edits):
        graph.write("internal/trail/names")
        moment = trail.now(graph)
    return moment.edits if moment else ""


def _require_space(
    ledger: Ledger, sources: dict[str, SourceReleases], release: Release, before: dict[str, int]
) -> None:
    """A release grows the graph by as much as it is larger than the one that it replaces.

    `before` has the sizes of the entries that the import reads.
    """
    size, after = release.size, entry_keys(sources)
    kept = sum(size for key, size in before.items() if key in after and key not in release.keys)
    share = max(size + kept - sum(before.values()), 0) / max(size, 1)
    growth = share * disk.stored_size(release.nodes, release.links, size) + size
    disk.require(
        "This import",
        disk.in_graph(ledger.graph, int(growth)),
        (Path(gettempdir()), SPOOLED_BYTES * (size + kept)),
    )


def _reconcile(reconciler: Reconciler, whole: Scope) -> NodeWriter[Paper]:
    for _ in range(ATTEMPTS):
        try:
            return reconciler.run()
        except Overtaken:
            reconciler.tally.start_over()
            reconciler.scope = whole
    raise GraphError(
        "Papers or datasets kept being created, merged or deleted while the import ran, so it stopped. "
        "Nothing is lost: run it again to finish it."
    )


def _tell(report: ImportReport, models_dropped: bool) -> None:
    if report.starter_removed:
        also = ", and the models trained on it. Run `citescout train` next" if models_dropped else ""
        notes.info(f"Took the starter graph out{also}.")
    if report.unknown_links:
        examples = ", ".join(f"{link.start} → {link.end}" for link in report.unknown_examples[:3])
        notes.warning(
            f"Skipped {counted(report.unknown_links, 'row')} naming an unknown paper or dataset: {examples}"
        )
    if report.skipped_deleted.total:
        notes.info(
            f"Skipped {report.skipped_deleted} that a curator deleted. "
            "Import with --restore-deleted to undo that."
        )
    if report.kept:
        notes.info(f"Kept {counted(report.kept, 'node')} that a curator worked on and no source describes.")
