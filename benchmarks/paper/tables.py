"""The experiments of section V. Each yields the lines of its Markdown, for those of `methods` that it has."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np
from scipy.stats import kendalltau

from benchmarks.markdown import markdown, number, spread
from benchmarks.paper.factors import Bpr
from benchmarks.paper.problem import Model
from benchmarks.paper.reported import TABLE_II, TABLE_V
from benchmarks.paper.study import SEEDS, Method, Outcome, Study, changed
from benchmarks.paper.walks import DeepWalk
from citescout.evaluation.measuring import LENGTHS

METRICS = {"Pre@5": "precision", "Recall@5": "recall", "NDCG@5": "ndcg", "MRR@5": "mrr", "AUC": "auc"}
DIMENSIONS = (16, 32, 64, 128, 256)
ABLATED = ("HVGAE tuned, inner product", "HVGAE tuned, KL", "hvgae")
SWEPT = ("BPR", "node2vec+BPR", "CAN, inner product", *ABLATED)


def among(methods: Sequence[Method], names: Collection[str]) -> list[Method]:
    return [method for method in methods if method.name in names]


def _values(outcomes: Sequence[Outcome], metric: str, kind: str = "full", length: str = "all") -> list[float]:
    return [getattr(outcome.on(kind, length), metric).mean for outcome in outcomes]


def _pair(outcomes: Sequence[Outcome], kind: str = "full", length: str = "all") -> str:
    means = (np.mean(_values(outcomes, metric, kind, length)) for metric in ("recall", "ndcg"))
    return " / ".join(number(float(mean)) for mean in means)


def _beside(outcomes: Sequence[Outcome], reported: Sequence[float]) -> list[str]:
    return [
        *(spread(_values(outcomes, name)) for name in METRICS.values()),
        " / ".join(map(number, reported)),
    ]


def main_table(study: Study, methods: Sequence[Method]) -> Iterator[str]:
    results = {method.name: study.results(method) for method in methods}
    yield from markdown(
        ["Method", "Reads", *METRICS, "The paper's five"],
        ([one.name, one.reads, *_beside(results[one.name], TABLE_II.get(one.name, ()))] for one in methods),
    )
    if results.keys() >= TABLE_II.keys():
        agreements = []
        for column, (title, metric) in enumerate(METRICS.items()):
            here = [np.mean(_values(results[name], metric)) for name in TABLE_II]
            tau = kendalltau(here, [row[column] for row in TABLE_II.values()]).statistic
            agreements.append(f"{title} {tau:.2f}")
        yield f"\nKendall's τ between the two orderings: {', '.join(agreements)}."


def by_length(study: Study, methods: Sequence[Method]) -> Iterator[str]:
    groups = {f"{length} papers": ("full", length) for length in LENGTHS}
    groups |= {kind.title(): (kind, "all") for kind in ("short", "unlinked")}
    rows = [[one.name, *(_pair(study.results(one), *group) for group in groups.values())] for one in methods]
    any_fit = study.results(methods[0])[0]
    rows.append(["Queries", *(f"{any_fit.on(*group).queries:,}" for group in groups.values())])
    return markdown(["Method", *groups], rows)


def components(study: Study, methods: Sequence[Method]) -> Iterator[str]:
    rows = [
        [
            one.name,
            sources,
            *_beside(study.results(one, sources=sources), row if one.name in TABLE_II else ()),
        ]
        for one in among(methods, ABLATED)
        for sources, row in TABLE_V.items()
    ]
    return markdown(["Method", "Reads", *METRICS, "The paper's five"], rows)


def dimensions(study: Study, methods: Sequence[Method]) -> Iterator[str]:
    def resized(model: Model, size: int) -> Model:
        if isinstance(model, Bpr) and isinstance(model.start, DeepWalk):
            return replace(model, start=replace(model.start, dimensions=size))
        return changed(model, dimensions=size)

    def cell(method: Method, size: int) -> str:
        return _pair([study.test.outcomes(resized(study.tuned(method), size), SEEDS[0])[method.scoring]])

    rows = [[one.name, *(cell(one, size) for size in DIMENSIONS)] for one in among(methods, SWEPT)]
    return markdown(["Method", *(f"L = {size}" for size in DIMENSIONS)], rows)


def tuning(study: Study, methods: Sequence[Method]) -> Iterator[str]:
    def row(method: Method) -> list[str]:
        recalls = [study.validation_recall(model, method.scoring) for model in method.trials()]
        chosen = ", ".join(f"{name}={getattr(study.tuned(method), name)}" for name in method.space)
        return [method.name, *map(number, (recalls[0], min(recalls), max(recalls))), f"`{chosen}`"]

    rows = [row(method) for method in methods if method.space]
    return markdown(["Method", "First trial", "Worst", "Best", "Chosen"], rows)
