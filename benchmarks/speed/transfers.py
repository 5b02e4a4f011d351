"""Moving the graph out of Neo4j, and a model into it."""

import sys
import time
from dataclasses import dataclass
from functools import partial

import numpy as np

from benchmarks.harness import measure
from benchmarks.speed.bench import LARGE, Bench, beside, seconds
from graphdb.models.cache import ModelCache
from graphdb.models.node_vectors import NodeVectors, copy_part
from graphdb.models.packing import Array, pack
from graphdb.models.publishing import publish, withdraw
from graphdb.snapshot import pull

PULL_SCRIPT = "import citescout, graphdb.snapshot; graphdb.snapshot.pull(citescout.connect().graph)"
# Each with the query that counts its rows.
ROW_BY_ROW = {
    "MATCH (p:Paper) RETURN p.id, p.title, p.abstract, p.year": "RETURN COUNT { (:Paper) }",
    "MATCH (d:Dataset) RETURN d.id, d.name, d.aliases, d.description": "RETURN COUNT { (:Dataset) }",
    **{
        f"MATCH (a:Paper)-[:{kind}]->(b) RETURN a.id, b.id": f"RETURN COUNT {{ ()-[:{kind}]->() }}"
        for kind in ("CITES", "USES", "INTRODUCES")
    },
}
SAMPLED_ROWS, SAMPLED_PAPERS = 100_000, 20_000
FLOAT_LISTS = "UNWIND $rows AS row MATCH (p:Paper {id: row.id}) SET p.mu = row.mu, p.sigma2 = row.sigma2"
FORGET = """
MATCH (p) WHERE id(p) IN $nodes CALL (p) { REMOVE p.mu, p.sigma2, p.vector_hash } IN TRANSACTIONS OF 2000 ROWS
"""
# Published under a name of its own, so that the trained model stays whatever happens here.
COPY = "benchmark"


@dataclass(frozen=True)
class _Arrays:
    arrays: tuple[Array, ...]


def pulling(bench: Bench) -> None:
    graph, large = bench.scout.graph, bench.size > LARGE
    with bench.step("Pulling the graph") as report:
        cost = measure(sys.executable, "-c", PULL_SCRIPT)
        ours, by_row = cost.seconds if large else seconds(partial(pull, graph), 3, patience=10), 0.0
        for query, count in ROW_BY_ROW.items():
            rows = graph.run_text(count)[0][0]
            taken = min(rows, SAMPLED_ROWS) if large else rows
            by_row += seconds(partial(graph.run_text, f"{query} LIMIT {taken}")) * rows / max(taken, 1)
        sample = f"; the alternative is scaled up from {SAMPLED_ROWS:,} rows of each kind" * large
        report(beside(ours, "a record per row", by_row, f"{cost.megabytes:,.0f} MB{sample}"))


def publishing(bench: Bench) -> None:
    """On a large graph both ways of writing on the nodes get one sample. The model is published whole."""
    graph, model = bench.scout.graph, bench.model
    papers = model.view.papers
    count = SAMPLED_PAPERS if len(papers) > LARGE else len(papers)
    scale, ids = len(papers) / count, papers.at(range(count))
    how = f"scaled up from {count:,} papers" * (scale > 1)
    nodes = sorted(graph.read("internal/snapshot/by_ids", ids=ids)[0]["papers"])

    def set_float_lists() -> None:
        for start in range(0, count, 1000):
            rows = slice(start, min(start + 1000, count))
            batch = zip(
                ids[rows], model.papers.mu[rows].tolist(), model.papers.sigma2[rows].tolist(), strict=True
            )
            graph.run_text(FLOAT_LISTS, {"rows": [{"id": id, "mu": m, "sigma2": s} for id, m, s in batch]})

    # Each query is planned before the clock starts, or a sample would multiply that time too.
    # A plan serves only lists of about the same length.
    part = NodeVectors("papers", papers.rows, model.papers.mu, model.papers.sigma2)
    graph.run_text(FLOAT_LISTS, {"rows": [{"id": "", "mu": [], "sigma2": []}] * 1000})
    for length in (5, 15):
        publish(graph, COPY, _Arrays(tuple(np.arange(length)[:, None])))
    graph.run_text(FORGET, {"nodes": nodes})
    copy_part(graph, part, nodes[:1])
    graph.run_text(FORGET, {"nodes": nodes[:1]})

    plain = scale * seconds(set_float_lists)
    graph.run_text(FORGET, {"nodes": nodes})
    with bench.step("The copy onto the nodes") as report:
        ours = scale * seconds(partial(copy_part, graph, part, nodes))
        report(beside(ours, "`UNWIND … SET`", plain, how))

    fitted = _Arrays(tuple(map(np.array, pack(model)[1])))
    size = f"{sum(array.nbytes for array in fitted.arrays) / 1e6:,.0f} MB"
    with bench.step(f"From a fitted model of {size} until it answers") as report:
        cache, start = ModelCache(bench.scratch / "own"), time.perf_counter()
        publish(graph, COPY, fitted, cache=cache)
        cache.current(graph, COPY, _Arrays)
        report(beside(time.perf_counter() - start, "`UNWIND … SET`", plain, how and f"the alternative {how}"))
    with bench.step("A second machine's download of that model") as report:
        download = partial(ModelCache(bench.scratch / "other").current, graph, COPY, _Arrays)
        report(f"{seconds(download):.2f} s")
    withdraw(graph, COPY)
