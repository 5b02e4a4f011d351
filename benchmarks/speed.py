"""Times each feature through the command line, Python and Cypher, beside its alternative in the same run.

    python -m benchmarks.speed pwc-leaderboards
    python -m benchmarks.speed pwc-leaderboards ml-nlp      # merged into one graph
    python -m benchmarks.speed 1000000                      # a generated graph of so many papers

Run it where pandas is not installed: the driver imports pandas if it can, which flatters the cold ratios.
"""

import importlib.util
import json
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

import citescout
import cypher
from benchmarks.generated_graph import generate
from benchmarks.harness import CITESCOUT, CORPORA, fresh_home, measure
from citescout.scoring.recommender import MODEL_NAME, Recommender
from citescout.write_back import write_back
from graphdb.models.publishing import publish, withdraw
from graphdb.snapshot import pull

BARE_SCRIPT = """
import os, click, numpy, neo4j
auth = ("neo4j", os.environ["BARE_PASSWORD"])
with neo4j.GraphDatabase.driver(os.environ["BARE_URI"], auth=auth) as driver:
    driver.execute_query("RETURN 1")
"""
VARIABLE_LENGTH = """
MATCH (paper:Paper)-[:CITES*0..%d]-(:Paper)-[:USES]->(dataset:Dataset) WHERE paper.id IN $papers
WITH DISTINCT dataset
RETURN dataset.id AS id, dataset.name AS name, COUNT { (dataset)<-[:USES]-() } AS score
ORDER BY score DESC, id LIMIT $k
"""
ROW_BY_ROW = (
    "MATCH (p:Paper) RETURN p.id, p.title, p.abstract, p.year",
    "MATCH (d:Dataset) RETURN d.id, d.name, d.aliases, d.description",
    "MATCH (a:Paper)-[r:CITES|USES|INTRODUCES]->(b) RETURN type(r), a.id, b.id",
)
FLOAT_LISTS = "UNWIND $rows AS row MATCH (p:Paper {id: row.id}) SET p.mu = row.mu, p.sigma2 = row.sigma2"
# The slow alternatives take hours on larger graphs.
LARGEST_COMPARED = 200_000


def seconds(work: Callable[[], object], runs: int = 1, warm_ups: int = 0) -> float:
    times = []
    for _ in range(warm_ups + runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times[warm_ups:])


def report(work: str, figure: object) -> None:
    print(f"| {work} | {figure} |", flush=True)


def compare(work: str, ours: float, other: str, theirs: float) -> None:
    report(work, f"{ours:.3f} s; {other} {theirs:.3f} s; {theirs / ours:.1f} times faster")


def time_cold_commands(scout: citescout.Scout, papers: list[str], titles: list[str], dataset: str) -> None:
    os.environ.update(BARE_URI=scout.graph.address.uri, BARE_PASSWORD=scout.graph.address.password)
    commands = {
        "the bare script": [sys.executable, "-c", BARE_SCRIPT],
        "recommend, 5 ids": [CITESCOUT, "recommend", *papers[:5]],
        "recommend, 50 ids": [CITESCOUT, "recommend", *papers],
        "recommend, 3 titles": [CITESCOUT, "recommend", *titles[:3]],
        "recommend --text": [CITESCOUT, "recommend", "--text", titles[1]],
        "show PAPER": [CITESCOUT, "show", papers[0]],
        "show DATASET": [CITESCOUT, "show", dataset],
        "search": [CITESCOUT, "search", titles[1]],
        "read PAPER": [CITESCOUT, "read", papers[-1]],
    }
    # Taking turns spreads any drift of the machine evenly.
    rounds = [{name: measure(*command) for name, command in commands.items()} for _ in range(11)][2:]
    medians = {name: statistics.median(costs[name].seconds for costs in rounds) for name in commands}
    for name, median in medians.items():
        ratio = median / medians["the bare script"]
        report(f"Cold: {name}", f"{median:.2f} s, {ratio:.2f} times the bare script")


def time_warm_calls(scout: citescout.Scout, papers: list[str], titles: list[str], dataset: str) -> None:
    calls = {
        "recommend, 50 papers with the 5 most cited": lambda: scout.recommend(papers),
        "recommend, text": lambda: scout.recommend(text=titles[1]),
        "match, 50 titles": lambda: scout.match(titles),
        "show": lambda: scout.show(dataset),
        "reading_path": lambda: scout.reading_path(papers[-1]),
        "reading_path, the most cited paper, further": lambda: scout.reading_path(papers[0], further=True),
        "reading_path, 50 papers": lambda: scout.reading_path(papers),
        "reading_path, topic": lambda: scout.reading_path(topic=titles[1]),
    }
    for name, call in calls.items():
        report(f"Python: {name}", f"{1000 * seconds(call, 9, 12):.0f} ms")


def time_cypher(scout: citescout.Scout, papers: list[str], dataset: str, compared: bool) -> None:
    parameters = {"papers": papers, "k": 10, "dataset": dataset}
    for name in ("weighted_vote", "citing_vote", "kl_ranking", "evidence"):
        query = partial(scout.graph.read, f"retrieval/{name}", **parameters)
        report(f"Cypher: {name}", f"{1000 * seconds(query, 3, 2):.0f} ms")
    for hops in (2, 3):
        ours = partial(scout.cypher, cypher.load("retrieval/naive"), hops=hops, **parameters)
        plain = partial(scout.cypher, VARIABLE_LENGTH % hops, **parameters)
        if compared:
            assert ours() == plain()
            compare(f"Cypher: naive, {hops} hops", seconds(ours, 3), f"`*0..{hops}`", seconds(plain, 3))
        else:
            report(f"Cypher: naive, {hops} hops", f"{seconds(ours):.1f} s")


def time_transfers(scout: citescout.Scout, model: Recommender) -> None:
    graph = scout.graph
    by_row = seconds(lambda: [graph.run_text(query) for query in ROW_BY_ROW])
    compare("Pulling the graph", seconds(partial(pull, graph), 3), "a record per row", by_row)

    def forget_vectors() -> None:
        graph.run_text("MATCH (p:Paper) CALL (p) { REMOVE p.mu, p.sigma2 } IN TRANSACTIONS OF 5000 ROWS")

    def set_float_lists() -> None:
        for rows in np.array_split(np.arange(len(model.view.papers)), len(model.view.papers) // 1000 + 1):
            mu, sigma2 = model.papers.mu[rows].tolist(), model.papers.sigma2[rows].tolist()
            batch = zip(model.view.papers.at(rows), mu, sigma2, strict=True)
            graph.run_text(FLOAT_LISTS, {"rows": [{"id": id, "mu": m, "sigma2": s} for id, m, s in batch]})

    forget_vectors()
    plain = seconds(set_float_lists)
    forget_vectors()
    withdraw(graph, MODEL_NAME)
    answering = seconds(lambda: (publish(graph, MODEL_NAME, model), scout.model(MODEL_NAME, Recommender)))
    compare("From fitted to answering", answering, "`UNWIND … SET`", plain)
    compare("The copy onto the nodes", seconds(partial(write_back, scout)), "`UNWIND … SET`", plain)


def time_queries(scout: citescout.Scout, scratch: Path) -> None:
    model = scout.model(MODEL_NAME, Recommender)
    view = model.view
    # A bibliography as people have them: a few hubs, then recent papers that cite others.
    hubs = np.argsort(-view.cited_by.degrees())[:5]
    ordinary = np.flatnonzero((view.cites.degrees() >= 8) & (view.uses.degrees() > 0))
    random = np.random.default_rng(0)
    papers = view.papers.at([*hubs, *random.choice(np.setdiff1d(ordinary, hubs), 45, replace=False)])
    titles = [record.paper.title for record in scout.match(papers).records]
    dataset = view.datasets[int(view.used_by.degrees().argmax())]
    compared = len(view.papers) <= LARGEST_COMPARED

    time_warm_calls(scout, papers, titles, dataset)
    time_cold_commands(scout, papers, titles, dataset)
    batch = scratch / "batch.jsonl"
    batch.write_text(
        "".join(json.dumps(view.papers.at(random.choice(ordinary, 10))) + "\n" for _ in range(500))
    )
    cost = measure(CITESCOUT, "recommend", "--batch", batch)
    report("`recommend --batch`, 500 queries of 10 papers", f"{cost.seconds:.1f} s")
    time_cypher(scout, papers[5:33], dataset, compared)
    if compared:
        time_transfers(scout, model)


def main(corpora: list[str]) -> None:
    if importlib.util.find_spec("pandas"):
        print("pandas is installed, so the cold ratios are too low.", file=sys.stderr)
    with tempfile.TemporaryDirectory() as folder, fresh_home() as scout:
        scratch = Path(folder)
        print(f"| {' + '.join(corpora)} | |\n|---|---|")
        for corpus in corpora:
            if corpus.isdigit():
                generate(scratch / corpus, int(corpus))
            source = (scratch if corpus.isdigit() else CORPORA) / corpus
            report(f"`import {corpus}`", measure(CITESCOUT, "import", source))
        for model in ("datasets", "citations"):
            report(f"`train --only {model}`", measure(CITESCOUT, "train", "--only", model))
        time_queries(scout, scratch)
        # No memory figures from here on: a child's peak starts at this process's size.
        for command in (
            ["embed"],
            ["doctor"],
            ["export", scratch / "export"],
            ["db", "backup", scratch / "copy"],
        ):
            name = " ".join(word for word in command if isinstance(word, str))
            report(f"`{name}`", f"{measure(CITESCOUT, *command).seconds:.1f} s")


if __name__ == "__main__":
    main(sys.argv[1:] or ["pwc-leaderboards"])
