"""Fit the weights from which every graph's ranker starts: `python -m benchmarks.ranker --mined FOLDER`.

Run it after changing the ranker's features. It reads no paper of the test years.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import click
import numpy as np

from benchmarks.dataset_quality import TEST_YEAR, pulled, thinned
from benchmarks.harness import CORPORA
from benchmarks.meaning.queries import meaning_store
from citescout.text.meanings import MeaningStore
from citescout.training.fitting.credible import without_early_uses
from citescout.training.fitting.pipeline import practise, text_of
from citescout.training.fitting.ranking import SHIPPED
from citescout.training.fitting.rehearsal import Rehearsal
from citescout.training.meanings import dataset_meanings
from graphdb.snapshot import Snapshot
from trainer.ranker import Example, fit_networks
from trainer.run import Run

ROUNDS = 2
THINLY_LABELLED = 0.25


def graphs(mined: Path, before: int) -> Iterator[Snapshot]:
    """The kinds of graph that people have: labelled, mined, both, with whole bibliographies, and sparse."""
    leaderboards = CORPORA / "pwc-leaderboards"
    yield pulled([leaderboards], before, mining=True)
    yield pulled([mined], before)
    yield pulled([leaderboards, mined], before)
    yield (references := pulled([CORPORA / "pwc-references"], before))
    yield thinned(references, THINLY_LABELLED, before)


def lessons(graph: Snapshot, seed: int, store: MeaningStore | None) -> Iterable[Example]:
    text = text_of(graph, dataset_meanings(graph, store) if store else None, seed)
    graph = without_early_uses(graph)
    rehearsal = replace(Rehearsal.of(graph, seed), rounds=ROUNDS)
    return practise(graph, text, rehearsal, "default", Run(seed)).examples


@click.command()
@click.option("--mined", type=Path, required=True, help="What `python -m benchmarks.mining export` wrote.")
@click.option("--validate", is_flag=True, help="Leave out the validation year too. Do not commit the result.")
def main(mined: Path, validate: bool) -> None:
    year, store = TEST_YEAR - validate, meaning_store()
    examples = [
        example
        for seed, graph in enumerate(graphs(mined, year))
        for before in (year, year - 1)
        for example in lessons(graph.restrict(before), seed, store)
    ]
    np.savez_compressed(SHIPPED, *(array for layers in fit_networks(examples, Run()) for array in layers))
    click.echo(f"Fitted to {len(examples):,} queries, and wrote {SHIPPED}.")


if __name__ == "__main__":
    main()
