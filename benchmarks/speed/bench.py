"""One graph under measurement, and its table of figures."""

import statistics
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np

import citescout
from benchmarks.harness import SHARED, measure
from benchmarks.versions import TODAY, Version
from citescout.arrays.sparse import Rows
from citescout.models.datasets import MODEL_NAME, Recommender

# Beyond so many papers the slow alternatives would take hours, so they get a sample or a time limit.
LARGE = 200_000
PDF = SHARED / "pdfs/advertising/ffm-field-aware-factorization-machines-for-ctr-p.pdf"
PROJECT = SHARED / "drafts/zero-shot"


@dataclass
class Bench:
    """`corpora` are folders, or a number of papers to generate. `limit` is in seconds, and 0 is none.

    A graph is `released` if the release imported and trained it, so that both versions can answer from it.
    """

    scout: citescout.Scout
    corpora: tuple[str, ...]
    scratch: Path
    limit: int
    released: bool = False
    failed: list[str] = field(default_factory=list)
    warm_recommend: float | None = None

    @property
    def size(self) -> int:
        return self.scout.status().papers or 0

    @property
    def model(self) -> Recommender:
        if model := self.scout.model(MODEL_NAME, Recommender):
            return model
        raise RuntimeError("There is no dataset model. Run the section `train` first.")

    @cached_property
    def ordinary(self) -> Rows:
        """Papers as a bibliography has them: they cite others, and use a dataset."""
        view = self.model.view
        return np.flatnonzero((view.cites.degrees() >= 8) & (view.uses.degrees() > 0))

    @cached_property
    def papers(self) -> list[str]:
        """The five most cited, then 45 ordinary ones."""
        view = self.model.view
        hubs = np.argsort(-view.cited_by.degrees())[:5]
        others = np.random.default_rng(0).choice(np.setdiff1d(self.ordinary, hubs), 45, replace=False)
        return view.papers.at([*hubs, *others])

    @cached_property
    def titles(self) -> list[str]:
        return [paper.title for paper in self.scout.match(self.papers).papers]

    @cached_property
    def dataset(self) -> str:
        """The most used."""
        view = self.model.view
        return view.datasets[int(view.used_by.degrees().argmax())]

    @contextmanager
    def step(self, name: str) -> Iterator[Callable[[object], None]]:
        """Gives the function that prints the step's row. A failure is a row too, and the run goes on."""

        def report(figure: object) -> None:
            print(f"| {name} | {figure} |", flush=True)

        try:
            yield report
        except Exception as error:
            traceback.print_exc()
            report(f"FAILED: {(str(error).strip() or repr(error)).splitlines()[-1]}")
            self.failed.append(name)

    def command(self, *words: str | Path, limit: int = 0, version: Version = TODAY) -> None:
        with self.step(f"`{' '.join(word for word in words if isinstance(word, str))}`") as report:
            report(measure(*version.citescout(*words), limit=limit))


def seconds(work: Callable[[], object], runs: int = 1, warm_ups: int = 0, patience: float = 3) -> float:
    """The median. No further run is begun after `patience` seconds; then the last one counts."""
    times: list[float] = []
    while len(times) < warm_ups + runs and sum(times) < patience:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times[warm_ups:] or times[-1:])


def seconds_in_turn(works: Sequence[Callable[[], object]], runs: int, warm_ups: int) -> list[float]:
    """The median of each. They take turns, so that none has a warmer database."""
    rounds = [[seconds(work) for work in works] for _ in range(warm_ups + runs)]
    return list(map(statistics.median, zip(*rounds[warm_ups:], strict=True)))


def beside(ours: float, other: str, theirs: float, how: str = "") -> str:
    return f"{ours:.4f} s; {other} {theirs:.4f} s; {theirs / ours:.1f} times as fast{how and f' ({how})'}"
