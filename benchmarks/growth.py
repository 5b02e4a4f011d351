"""One more paper, until answers use it, beside the release.

    python -m benchmarks.growth                                  # pwc-leaderboards
    python -m benchmarks.growth 5000 100000 1000000 --homes big  # generated graphs, kept for the next run

Each version imports the graph into a home of its own and trains there for a few steps, on which the cost of
`embed` does not depend. Each round then brings a paper with 30 references and two datasets, and runs `embed`:
in turn as a corpus of its own, and as `add` imports it, without the asking of services.
"""

import csv
import json
import random
import subprocess
import tempfile
from pathlib import Path
from statistics import median
from uuid import uuid4

import click

import citescout
from benchmarks.generated_graph import generate
from benchmarks.harness import CORPORA, at_home, measure
from benchmarks.versions import RELEASE, TODAY, Version

TRAIN = """
import dataclasses, functools, importlib, sys
import citescout
from trainer.citations.settings import DirectedSettings
from trainer.hvgae.settings import Settings
Settings.for_users = lambda self, users: dataclasses.replace(self, steps=5)
DirectedSettings.schedule = lambda self, citations: (1, 5)
stages = importlib.import_module(sys.argv[1])
stages.fit_recommender = functools.partial(stages.fit_recommender, with_ranker=False)
citescout.connect().train()
"""
ADD = """
import importlib, sys
from pathlib import Path
import citescout
from citescout.sources.corpus import read_corpus
from graphdb.records import Source
module, _, function = sys.argv[1].rpartition(".")
add = getattr(importlib.import_module(module), function)
add(citescout.connect().graph, Source("added"), read_corpus(Path(sys.argv[2])), additive=True)
"""
NAMES = {
    RELEASE: ("citescout.training", "graphdb.importing.import_release"),
    TODAY: ("citescout.training.stages", "citescout.ingest.importing.import_facts"),
}
WAYS = ("import", "add")
NEIGHBOURHOOD = """
MATCH (p:Paper)-[:USES]->() WHERE COUNT { (p)-[:CITES]->() } >= 8 WITH DISTINCT p ORDER BY p.id DESC LIMIT 200
WITH p WHERE p.abstract IS NOT NULL
RETURN p.abstract AS abstract, p.year AS year,
       COLLECT { MATCH (p)-[:USES]->(d) RETURN d.id ORDER BY d.id LIMIT 2 } AS datasets,
       COLLECT { MATCH (p)-[:CITES*1..2]->(q) RETURN DISTINCT q.id AS id ORDER BY id LIMIT 30 } AS cited
"""


def write_paper(folder: Path, like: dict[str, object]) -> str:
    """A corpus of one paper, with the words and the datasets of another, and references from around that."""
    id, words = f"new:{uuid4()}", str(like["abstract"]).split()
    title = " ".join(random.Random(id).choices(words, k=8))
    tables = {
        "papers": [{"id": id, "title": title, "abstract": like["abstract"], "year": like["year"]}],
        "citations": [{"citing": id, "cited": cited} for cited in like["cited"]],
        "uses": [{"paper": id, "dataset": dataset} for dataset in like["datasets"]],
    }
    folder.mkdir()
    for name, rows in tables.items():
        with (folder / f"{name}.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
    return id


def prepare(scout: citescout.Scout, version: Version, graph: str, scratch: Path) -> None:
    status = scout.status()
    if not status.papers:
        if graph.isdigit():
            generate(scratch / graph, int(graph))
        version.imports(scout, (scratch if graph.isdigit() else CORPORA) / graph)
    if not status.citation_model:
        measure(*version.python("-c", TRAIN, NAMES[version][0]))


def time_rounds(version: Version, graph: str, home: Path, rounds: int) -> dict[str, float]:
    """For each way in, the median seconds until `embed` has ended."""
    seconds: dict[str, list[float]] = {way: [] for way in WAYS}
    with tempfile.TemporaryDirectory() as scratch, at_home(home) as scout:
        prepare(scout, version, graph, Path(scratch))
        likes = [like for like in scout.cypher(NEIGHBOURHOOD) if len(like["cited"]) == 30]
        for number, way in enumerate(WAYS * rounds):
            id = write_paper(folder := Path(scratch) / f"paper-{uuid4()}", likes[number % len(likes)])
            command = (
                version.citescout("import", folder)
                if way == "import"
                else version.python("-c", ADD, NAMES[version][1], folder)
            )
            brought, embedded = measure(*command), measure(*version.citescout("embed"))
            answer = subprocess.check_output(
                version.citescout("recommend", id, "--method", "hvgae", "--json")
            )
            assert json.loads(answer)["datasets"] and b"citescout embed" not in answer
            assert scout.cypher("MATCH (p:Paper {id: $id}) WHERE p.mu IS NOT NULL RETURN 1", id=id)
            seconds[way].append(brought.seconds + embedded.seconds)
            costs = (f"{cost}, {cost.cpu_seconds:.2f} s of its own CPU" for cost in (brought, embedded))
            print(f"{graph}, {version.name}: {way} {next(costs)}; embed {next(costs)}", flush=True)
    return {way: median(each) for way, each in seconds.items()}


@click.command(help=__doc__)
@click.argument("graphs", nargs=-1)
@click.option("--homes", type=Path, help="Keep the graphs in this folder, and use those that are there.")
@click.option("--rounds", default=3, show_default=True, help="Of each way in.")
@click.option("--only", type=click.Choice(["today", "release"]))
def main(graphs: tuple[str, ...], homes: Path | None, rounds: int, only: str | None) -> None:
    versions = {name: each for name, each in (("today", TODAY), ("release", RELEASE)) if only in (None, name)}
    with tempfile.TemporaryDirectory() as scratch:
        for graph in graphs or ("pwc-leaderboards",):
            folder = (homes or Path(scratch)).absolute() / graph
            timed = {name: time_rounds(each, graph, folder / name, rounds) for name, each in versions.items()}
            for way in WAYS if only is None else ():
                ours, theirs = timed["today"][way], timed["release"][way]
                print(
                    f"{graph}, {way} and embed: {ours:.2f} s beside {theirs:.2f} s, "
                    f"{theirs / ours:.1f} times as fast"
                )


if __name__ == "__main__":
    main()
