"""From an origin to the graph: what `import`, `setup` and `update` all do for one source."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from citescout.ingest.importing import import_facts
from citescout.ingest.known_datasets import known_datasets
from citescout.ingest.naming import is_corpus, name_for
from citescout.ingest.origins import list_origins, remember
from citescout.ingest.results import Added, Enriched, Imported, SourceOutcome
from citescout.session import Session
from citescout.sources.catalogue import OWN, SOURCES
from citescout.sources.corpus import is_mined_export, read_corpus
from citescout.sources.origin import FOLDER, ZOTERO, Origin
from citescout.sources.own.survey import Survey
from graphdb.errors import InputError, SourceError
from graphdb.importing import ImportReport
from graphdb.importing.losses import AllowLoss
from graphdb.progress import notes
from graphdb.records import Fact, Source

SHOWN_PROBLEMS = 5


def import_origin(
    session: Session,
    origin: Origin,
    *,
    restore_deleted: bool = False,
    fresh: bool = False,
    allow_loss: AllowLoss = False,
) -> Imported:
    """An origin that names no source is given its earlier name, or a free one.

    `fresh` asks the services again where replies to an earlier, finished import are still on disk.
    """
    graph = session.graph

    def imported(
        facts: Iterable[Fact], credit: str = "", mining: bool = origin.mining, is_mined: bool = False
    ) -> Imported:
        report = import_facts(
            graph,
            lambda: Source(origin.source or name_for(origin, list_origins(graph)), credit),
            facts,
            mining=mining,
            is_mined=is_mined,
            allow_loss=allow_loss,
            restore_deleted=restore_deleted,
            also=partial(remember, origin),
        )
        return Imported(**vars(report))

    if origin.kind == FOLDER and is_corpus(folder := Path(origin.path)):
        mining = origin.mining and not is_mined_export(folder)
        return imported(read_corpus(folder, mining=mining), mining=mining)
    if origin.kind in (FOLDER, ZOTERO):
        from citescout.sources.own.facts import own_papers
        from citescout.sources.own.keeping import forget

        home, earlier = session.settings.home, list_origins(graph)
        with own_papers(origin, home) as papers:
            _tell(papers.survey)
            report = replace(imported(papers.facts, OWN, is_mined=True), read=papers.survey)
        for other in earlier:
            if other.source == report.source and (other.path, other.topic) != (origin.path, origin.topic):
                forget(other, home)
        return report

    # A folder's import does not pay for loading the web libraries.
    from citescout.sources.web.job import WebJob

    public = SOURCES[origin.kind]
    # A bibliography that has grown shares the replies of its earlier self.
    name = repr(replace(origin, source="", around=(), limit=None))
    with WebJob(session.settings.cache, name, fresh=fresh) as job:
        if public.takes == "datasets":
            own = [each.source for each in list_origins(graph) if each.kind == origin.kind]
            return imported(public.describe(known_datasets(graph, own), job), public.credit)
        return imported(public.read(origin, job), public.credit)


def _tell(survey: Survey) -> None:
    for skipped in survey.skipped:
        notes.warning(f"Skipped: {skipped.why}")
    for problem in survey.problems[:SHOWN_PROBLEMS]:
        notes.info(problem)
    if (more := len(survey.problems) - SHOWN_PROBLEMS) > 0:
        notes.info(f"And {more:,} more such notes, which --json lists.")


def attempt(source: str, work: Callable[[], ImportReport]) -> SourceOutcome:
    """A source that fails costs that source alone. A failure of the database stops everything."""
    try:
        report = work()
    except (InputError, SourceError, OSError) as error:
        notes.info(f"Going on without {source}: {error}")
        return SourceOutcome(source, None, str(error))
    return SourceOutcome(report.source, report)


def looked_up(source: str, work: Callable[[], Added | Enriched]) -> SourceOutcome:
    """`add` or `enrich` as one step of several."""
    try:
        result = work()
    except SourceError as error:
        notes.info(f"Going on without the {source} papers: {error}")
        return SourceOutcome(source, None, str(error))
    return SourceOutcome(source, result.imported, None if result.complete else " ".join(result.failures))
