"""The sections, and the graphs that they run on."""

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import click

from benchmarks.generated_graph import generate
from benchmarks.harness import CORPORA, at_home, measure, server_of
from benchmarks.speed import commands, documents, queries, serving, transfers
from benchmarks.speed.bench import LARGE, Bench
from benchmarks.versions import RELEASE, TODAY, Version
from graphdb.disk import folder_size
from graphdb.snapshot import pull

GRAPHS = [("pwc-leaderboards",), ("pwc-leaderboards", "ml-nlp"), ("1000000",)]
SAMPLED_IMPORT = 100_000
# Plain PyG holds every edge's message in memory.
LARGEST_FOR_PYG = 20_000


def _folder(bench: Bench, corpus: str) -> Path:
    if not corpus.isdigit():
        return CORPORA / corpus
    generate(folder := bench.scratch / f"generated-{corpus}", int(corpus))
    return folder


def _maker(bench: Bench) -> Version:
    return RELEASE if bench.released else TODAY


def importing(bench: Bench) -> None:
    for corpus in bench.corpora:
        folder = _folder(bench, corpus)
        with bench.step(f"`import {folder.name}`") as report:
            report(_maker(bench).imports(bench.scout, folder))
    # The server is sized from the graph when it starts.
    bench.command("db", "stop")
    bench.command("db", "start")
    bench.scout.start()


def training(bench: Bench) -> None:
    """The release comes last, since the later sections need models that both versions read."""
    costs = {"The first training, with encoding": measure(*TODAY.citescout("train"))}
    if bench.size <= LARGE or bench.released:
        costs["Training again"] = measure(*TODAY.citescout("train", "--seed", "1"))
    theirs = measure(*RELEASE.citescout("train")) if bench.released else None
    for name, cost in costs.items():
        with bench.step(name) as report:
            ratio = (
                f"; {theirs.seconds / cost.seconds:.1f} times as fast as the release ({theirs})"
                if theirs
                else ""
            )
            report(f"{cost}{ratio}")


def upkeep(bench: Bench) -> None:
    limit = bench.limit if bench.size > LARGE else 0
    bench.command("db", "status")
    bench.command("doctor", limit=limit)
    bench.command("export", bench.scratch / "export", limit=limit)
    bench.command("db", "backup", bench.scratch / "copy", limit=limit)


def rivals(bench: Bench) -> None:
    """These start servers and processes of their own, and print their own lines."""
    from benchmarks import importing, plain_pyg

    corpus, large = bench.corpora[-1], bench.size > LARGE
    with bench.step("Import, beside UNWIND … CREATE") as report:
        report(
            f"below, on a generated graph of {SAMPLED_IMPORT:,} papers" if large else f"below, on {corpus}"
        )
        importing.compare(_folder(bench, str(SAMPLED_IMPORT) if large else corpus))
    with bench.step("Training, beside plain PyG") as report:
        if bench.size > LARGEST_FOR_PYG:
            report(f"not run above {LARGEST_FOR_PYG:,} papers; see `python -m benchmarks.plain_pyg --help`")
        else:
            graph = pull(bench.scout.graph, plain_pyg.VALIDATION_YEAR + 1)
            report("; ".join(map(str.strip, str(plain_pyg.compare(graph)).splitlines())))


SECTIONS: dict[str, Callable[[Bench], None]] = {
    "import": importing,
    "train": training,
    "python": queries.python,
    "cold": commands.cold,
    "batch": commands.batch,
    "served": serving.served,
    "crowded": serving.crowded,
    "cypher": queries.in_cypher,
    "pull": transfers.pulling,
    "publish": transfers.publishing,
    "upkeep": upkeep,
    "encoder": documents.encoding,
    "documents": documents.reading,
    "rivals": rivals,
}


def _is_done(bench: Bench, section: str) -> bool:
    status = bench.scout.status()
    return bool({"import": status.papers, "train": status.model and status.citation_model}.get(section))


def _run(bench: Bench, only: tuple[str, ...], skip: tuple[str, ...]) -> None:
    print(f"\n| {' + '.join(bench.corpora)} | |\n|---|---|", flush=True)
    for name, section in SECTIONS.items():
        if name in (only or SECTIONS) and name not in skip:
            with bench.step(f"Section {name}") as report:
                if not only and _is_done(bench, name):
                    report(f"done by an earlier run in this home; `--only {name}` runs it")
                else:
                    section(bench)
    with bench.step("The graph") as report:
        status, memory = bench.scout.status(), server_of(bench.scout).memory_info().rss
        disk = folder_size(bench.scout.settings.home)
        report(
            f"{status.papers:,} papers, {status.citations:,} citations, {status.datasets:,} datasets; "
            f"the server holds {memory / 1e9:.1f} GB of memory, and the home {disk / 1e9:.1f} GB of disk"
        )


@click.command()
@click.argument("corpora", nargs=-1)
@click.option("--home", type=Path, help="Keep each graph in this folder, and reuse its import and training.")
@click.option(
    "--only", multiple=True, type=click.Choice(list(SECTIONS)), help="Run this section. Repeatable."
)
@click.option("--skip", multiple=True, type=click.Choice(list(SECTIONS)), help="Leave it out. Repeatable.")
@click.option(
    "--limit", default=40, show_default=True, help="Seconds for a slow command on a large graph; 0 for none."
)
@click.option(
    "--released", is_flag=True, help="Let the release import and train, and time its commands beside today's."
)
def main(
    corpora: tuple[str, ...],
    home: Path | None,
    only: tuple[str, ...],
    skip: tuple[str, ...],
    limit: int,
    released: bool,
) -> None:
    """Time each feature as a command, in Python, by web and MCP, and in Cypher, beside its alternative.

    The CORPORA that are named are merged into one graph, and each number is a generated graph of so many
    papers. With none: pwc-leaderboards, ml-nlp merged with it, and 1000000.
    """
    named = tuple(corpus for corpus in corpora if not corpus.isdigit())
    graphs = [graph for graph in (named, *((size,) for size in corpora if size.isdigit())) if graph] or GRAPHS
    warm: dict[str, float] = {}
    failed: list[str] = []
    for graph in graphs:
        name = "+".join(graph) + "-released" * released
        with tempfile.TemporaryDirectory() as scratch, at_home((home or Path(scratch)) / name) as scout:
            _run(bench := Bench(scout, graph, Path(scratch), limit, released), only, skip)
        failed += bench.failed
        warm |= {name: bench.warm_recommend} if bench.warm_recommend else {}
    for first in list(warm)[:1]:
        for name in list(warm)[1:]:
            print(f"\nWarm recommend on {name}: {warm[name] / warm[first]:.2f} times as long as on {first}.")
    if failed:
        sys.exit(f"Failed: {'; '.join(failed)}")


if __name__ == "__main__":
    main()
