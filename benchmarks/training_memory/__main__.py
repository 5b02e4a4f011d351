"""Both versions' peak memory above their imports, on a generated graph.

    python -m benchmarks.training_memory --papers 300000

No server takes part: the graph comes from a file, and the models are published to nowhere.
There is no sentence encoder, which the release lacks. Linux only.
"""

import json
import pickle
import subprocess
import tempfile
from pathlib import Path

import click

from benchmarks.generated_graph import snapshot
from benchmarks.markdown import markdown
from benchmarks.versions import RELEASE, TODAY

VERSIONS = {"release": RELEASE, "today": TODAY}
KINDS = ("resident", "private")


@click.command()
@click.option("--papers", default=10_000, show_default=True)
@click.option("--only", type=click.Choice(VERSIONS), help="One version alone.")
@click.option("--places", default=0, help="Also list so many functions in which most memory was resident.")
def main(papers: int, only: str | None, places: int) -> None:
    costs = {}
    with tempfile.TemporaryDirectory() as folder:
        graph = Path(folder) / "graph.pickle"
        graph.write_bytes(pickle.dumps(vars(snapshot(papers)) | {"mined": None, "mentions": None}))
        for version in [VERSIONS[only]] if only else VERSIONS.values():
            command = version.python(Path(__file__).with_name("training.py"), graph)
            costs[version.name] = json.loads(subprocess.check_output(command))
    rows = [[name, *(f"{cost[kind]:,.0f}" for kind in (*KINDS, "imports"))] for name, cost in costs.items()]
    if not only:
        before, now = costs.values()
        rows.append(["share", *(f"{now[kind] / before[kind]:.2f}" for kind in KINDS), ""])
    head = [f"{papers:,} papers", "Resident, MB", "Without mapped files", "Imports"]
    click.echo("\n".join(markdown(head, rows)))
    for cost in costs.values():
        for place, (resident, private) in cost["places"][:places]:
            click.echo(f"{resident:7,.0f} {private:7,.0f}  {place}")


if __name__ == "__main__":
    main()
