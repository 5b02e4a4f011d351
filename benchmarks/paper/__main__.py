"""Run the HVGAE paper's experiments and print their tables in full: `python -m benchmarks.paper`."""

import logging
from pathlib import Path

import click
import torch
from threadpoolctl import threadpool_limits

from benchmarks import ablations
from benchmarks.dataset_quality import TEST_YEAR
from benchmarks.harness import CORPORA, fresh_home
from benchmarks.paper import tables
from benchmarks.paper.cache import Cache
from benchmarks.paper.case_studies import case_studies
from benchmarks.paper.methods import METHODS
from benchmarks.paper.study import Study
from graphdb.settings import Settings
from graphdb.snapshot import Snapshot, pull

CORPUS = "pwc-leaderboards"
PARTS = {
    "main": tables.main_table,
    "lengths": tables.by_length,
    "components": tables.components,
    "dimensions": tables.dimensions,
    "cases": case_studies,
    "tuning": tables.tuning,
}
ABLATIONS = "ablations"
NAMES = [method.name for method in METHODS]


def _corpus() -> Snapshot:
    with fresh_home() as scout:
        scout.load(CORPORA / CORPUS, mining=False)
        return pull(scout.graph)


@click.command()
@click.option(
    "--only", "parts", type=click.Choice([*PARTS, ABLATIONS]), multiple=True, help="May be repeated."
)
@click.option(
    "--method",
    "names",
    type=click.Choice(NAMES),
    multiple=True,
    metavar="NAME",
    help="Only this row of each table. May be repeated.",
)
@click.option("--refresh", is_flag=True, help="Fit again what is asked for, as after a change to its code.")
@click.option(
    "--cache",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    default=Settings.from_environment().cache / "paper",
    show_default=True,
    help="Where finished fits are kept.",
)
def main(parts: tuple[str, ...], names: tuple[str, ...], refresh: bool, folder: Path) -> None:
    notes = logging.getLogger("citescout")
    notes.addHandler(logging.StreamHandler())
    notes.setLevel(logging.INFO)
    study = Study.of(Cache(folder).get(CORPUS, _corpus), TEST_YEAR, Cache(folder, refresh))
    methods = tables.among(METHODS, names or NAMES)
    # On one thread, a seed decides a fit whatever the number of cores.
    torch.set_num_threads(1)
    with threadpool_limits(1):
        for part in parts or (PARTS if names else [*PARTS, ABLATIONS]):
            click.echo(f"\n## {part}\n")
            if part == ABLATIONS:
                ablations.report()
            else:
                click.echo("\n".join(PARTS[part](study, methods)))


if __name__ == "__main__":
    main()
