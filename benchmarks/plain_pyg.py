"""Our trainer beside the same model in plain PyG, to the same quality: `python -m benchmarks.plain_pyg`.

The rivals take full batches, and neighbour-sampled ones. All fit the papers before the validation year,
from the same text features, each fit in a process of its own.
The bar is our Recall@5 on that year, less a point. Each takes the fewest steps of `LADDER` that reach it.
"""

import multiprocessing
import resource
import time
import warnings
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial

import click
import numpy as np
import torch

from benchmarks.harness import CORPORA, MAXRSS_PER_MEGABYTE, fresh_home
from citescout.models.gaussians import Gaussians
from citescout.models.view import GraphView
from citescout.training.held_out import Case, full_cases
from citescout.training.metrics import recall
from graphdb.snapshot import Snapshot, pull
from trainer.hvgae.fitting import Encoding, fit
from trainer.hvgae.settings import DEFAULT, Settings
from trainer.run import Run
from trainer.text_features import Halves, TextFeatures

VALIDATION_YEAR = 2019
LADDER = (15, 30, 60, 120, 240)
TOLERANCE = 0.01
RIVALS = ("full", "sampled")
Fit = Callable[[Snapshot, Halves, Settings, int], Encoding]


@dataclass(frozen=True)
class Fitted:
    """`megabytes` is the peak resident memory, and `added` its part above the imports and the inputs."""

    steps: int
    recall: float
    seconds: float
    megabytes: float
    added: float

    def __str__(self) -> str:
        return (
            f"{self.steps} steps, Recall@5 {self.recall:.3f}, {self.seconds:.1f} s, "
            f"{self.megabytes:,.0f} MB ({self.added:,.0f} above the imports)"
        )


@dataclass(frozen=True)
class Comparison:
    """`shipped` is ours with its default steps. A rival that misses `bar` is its longest fit."""

    bar: float
    shipped: Fitted
    ours: Fitted
    rivals: dict[str, Fitted]

    def __str__(self) -> str:
        own = {"to the bar": self.ours, "as shipped": self.shipped}
        lines = [f"The bar: Recall@5 {self.bar:.3f}", *(f"Ours, {how}: {ours}" for how, ours in own.items())]
        for name, rival in self.rivals.items():
            lines.append(f"PyG, {name}: {rival}{', which misses the bar' * (rival.recall < self.bar)}")
            lines += [
                f"  Ours, {how}, is {rival.seconds / ours.seconds:.1f} times as fast, with "
                f"{ours.megabytes / rival.megabytes:.2f} of the memory "
                f"({ours.added / max(rival.added, 1):.2f} above the imports)"
                for how, ours in own.items()
            ]
        return "\n".join(lines)


def compare(
    graph: Snapshot, rivals: Sequence[str] = RIVALS, year: int = VALIDATION_YEAR, seed: int = 0
) -> Comparison:
    """Papers after `year` are not looked at. Linux and macOS only."""
    known = graph.restrict(year)
    askers = np.flatnonzero(graph.years == year)
    cases = [case for case in full_cases(graph, GraphView.of(known), askers) if len(case.query.papers)]
    if not cases:
        raise click.ClickException(f"No paper of {year} cites an earlier one and uses a known dataset.")
    text = TextFeatures.fit(known.titles, known.abstracts)[1]
    wordless = replace(known, titles=[], abstracts=[], descriptions=[])
    # A child of this process would start with this one's peak as its own.
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([])

    def attempt(contender: Fit, steps: int) -> Fitted:
        with ProcessPoolExecutor(1, context) as process:
            settings = replace(DEFAULT, steps=steps)
            return process.submit(_measure, contender, wordless, text, settings, seed, cases).result()

    def climb(contender: Fit) -> Fitted:
        for steps in LADDER:
            fitted = shipped if (contender, steps) == (_ours, shipped.steps) else attempt(contender, steps)
            if fitted.recall >= bar:
                break
        return fitted

    shipped = attempt(_ours, DEFAULT.for_users(len(np.unique(known.uses[0]))).steps)
    bar = shipped.recall - TOLERANCE
    return Comparison(bar, shipped, climb(_ours), {name: climb(partial(_plain, name)) for name in rivals})


def recall_at_5(encoding: Encoding, cases: list[Case]) -> float:
    papers = Gaussians(encoding.paper_mu, encoding.paper_sigma2)
    datasets = Gaussians(encoding.dataset_mu, encoding.dataset_sigma2)

    def of(case: Case) -> float:
        divergences = datasets.divergences(*papers.pool(case.query.papers, "precision"))
        first = np.argsort(divergences)[:5]
        return recall(np.isin(first, case.truth), len(case.truth), 5)

    return float(np.mean([of(case) for case in cases]))


def _ours(graph: Snapshot, text: Halves, settings: Settings, seed: int) -> Encoding:
    return fit(graph, text, settings, Run(seed), "Fitting the HVGAE")


def _plain(rival: str, graph: Snapshot, text: Halves, settings: Settings, seed: int) -> Encoding:
    # After `trainer`, which quiets PyG's import.
    from benchmarks.plain_hvgae import PlainHvgae, fit_plain
    from benchmarks.sampled_hvgae import SampledHvgae

    with warnings.catch_warnings(action="ignore", category=UserWarning):  # "CSR support is in beta"
        return fit_plain(SampledHvgae if rival == "sampled" else PlainHvgae, graph, text, settings, seed)


def _measure(
    contender: Fit, graph: Snapshot, text: Halves, settings: Settings, seed: int, cases: list[Case]
) -> Fitted:
    # An optimizer imports much of torch when it is first used, which is neither side's work.
    torch.optim.AdamW([torch.zeros(1)]).step()
    imports, start = _peak_megabytes(), time.perf_counter()
    encoding = contender(graph, text, settings, seed)
    seconds, peak = time.perf_counter() - start, _peak_megabytes()
    return Fitted(settings.steps, recall_at_5(encoding, cases), seconds, peak, peak - imports)


def _peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / MAXRSS_PER_MEGABYTE


@click.command()
@click.option(
    "--corpus", "corpora", multiple=True, default=["pwc-leaderboards"], help="Repeat it to merge several."
)
@click.option("--rival", "rivals", type=click.Choice(RIVALS), multiple=True, default=RIVALS)
@click.option("--seed", default=0)
def main(corpora: tuple[str, ...], rivals: tuple[str, ...], seed: int) -> None:
    with fresh_home() as scout:
        for corpus in corpora:
            scout.load(CORPORA / corpus, mining=False)
        graph = pull(scout.graph, VALIDATION_YEAR + 1)
    click.echo(compare(graph, rivals, seed=seed))


if __name__ == "__main__":
    main()
