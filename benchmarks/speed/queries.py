"""Questions to a trained graph: as warm Python calls, and in Cypher."""

import tracemalloc
from collections.abc import Callable
from functools import partial
from itertools import product

import neo4j

import cypher
from benchmarks.speed.bench import LARGE, Bench, beside, seconds, seconds_in_turn
from benchmarks.versions import RELEASE
from citescout.datasets.ranking import EVERYTHING
from citescout.training.write_back import write_back
from graphdb.errors import ServerError

VARIABLE_LENGTH = """
MATCH (paper:Paper)-[:CITES*0..%d]-(:Paper)-[:USES]->(dataset:Dataset) WHERE paper.id IN $papers
WITH DISTINCT dataset
RETURN dataset.id AS id, dataset.name AS name, COUNT { (dataset)<-[:USES]-() } AS score
ORDER BY score DESC, id LIMIT $k
"""
PATTERN_SECONDS = 60


def python(bench: Bench) -> None:
    scout, papers, titles = bench.scout, bench.papers, bench.titles
    recommend = "recommend, 50 papers with the 5 most cited"
    calls: dict[str, Callable[[], object]] = {
        recommend: lambda: scout.recommend(papers),
        "recommend, text": lambda: scout.recommend(text=titles[1]),
        "recommend, naive, 28 papers, 3 hops": lambda: scout.recommend(papers[5:33], method="naive", hops=3),
        "match, 50 titles": lambda: scout.match(titles),
        "search": lambda: scout.search(titles[1]),
        "show, the most cited paper": lambda: scout.show(papers[0]),
        "show, the most used dataset": lambda: scout.show(bench.dataset),
        "reading_path": lambda: scout.reading_path(papers[-1]),
        "reading_path, the most cited paper, further": lambda: scout.reading_path(papers[0], further=True),
        "reading_path, 50 papers": lambda: scout.reading_path(papers),
        "reading_path, topic": lambda: scout.reading_path(topic=titles[1]),
    }
    for name, call in calls.items():
        with bench.step(f"Python: {name}") as report:
            # The first call may wait for Neo4j to plan its queries and to read the disk.
            first, median = seconds(call), seconds(call, 9, 11, patience=5)
            report(
                f"{1000 * median:.0f} ms, allocating {_allocated(call) / 1e6:.1f} MB at the peak; "
                f"the first call {1000 * first:.0f} ms"
            )
            if name == recommend:
                bench.warm_recommend = median


def _allocated(call: Callable[[], object]) -> int:
    tracemalloc.start()
    try:
        call()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def in_cypher(bench: Bench) -> None:
    """With 28 ordinary papers. Memory is the server's own count for the transaction."""
    parameters = {"papers": bench.papers[5:33], "k": 10, "dataset": bench.dataset}
    view = bench.model.view

    def run(text: str, timeout: float | None = None, **more: object) -> tuple[list[neo4j.Record], float]:
        with bench.scout.graph.session() as session:
            result = session.run(neo4j.Query(text, timeout=timeout), {**parameters, **more})
            rows, plan = list(result), result.consume().profile
        return rows, plan["args"]["GlobalMemory"] / 1e6 if plan else 0

    def gist(row: neo4j.Record) -> object:
        """The release leaves the order of equally strong paths to chance."""
        if (path := row.get("path")) is None:
            return row["id"], row["score"]
        return len(path), int(view.cited_by.degrees(view.papers.rows([path.start_node["id"]]))[0])

    # As the next `embed` does, this adds what a model of the release left off the nodes.
    write_back(bench.scout)
    for name in ("weighted_vote", "citing_vote", "kl_ranking", "evidence"):
        with bench.step(f"Cypher: {name}") as report:
            texts = (
                cypher.load(f"retrieval/{name}"),
                (RELEASE.root / f"cypher/retrieval/{name}.cypher").read_text(),
            )
            ours, theirs = seconds_in_turn([partial(run, text) for text in texts], 9, 6)
            new, old = ([gist(row) for row in run(text)[0]] for text in texts)
            how = f"{'the same' if new == old else 'ANOTHER'} answer; {run(f'PROFILE {texts[0]}')[1]:.1f} MB"
            report(beside(ours, RELEASE.name, theirs, how))

    naive, limit = cypher.load("retrieval/naive"), PATTERN_SECONDS if bench.size > LARGE else None
    for hops, k in product((2, 3), (10, EVERYTHING)):
        with bench.step(f"Cypher: naive, {hops} hops, {'all' if k == EVERYTHING else k} datasets") as report:
            answer, megabytes = run(f"PROFILE {naive}", hops=hops, k=k)
            ours, pattern = seconds(partial(run, naive, hops=hops, k=k), 3), f"`*0..{hops}`"

            def plain(hops: int = hops, k: int = k, answer: list[neo4j.Record] = answer) -> None:
                rows = run(VARIABLE_LENGTH % hops, limit, k=k)[0]
                assert list(map(gist, rows)) == list(map(gist, answer)), "The answers differ"

            try:
                report(beside(ours, pattern, seconds(plain, 3, 1), f"the same answer; {megabytes:.0f} MB"))
            except ServerError as error:
                if not (limit and "TimedOut" in getattr(error.__cause__, "code", "")):
                    raise
                report(beside(ours, f"{pattern} stopped after", limit, f"at least; {megabytes:.0f} MB"))
