"""The answers after a quick `embed`, beside those of models built anew: `python -m benchmarks.supplement`.

Both models are trained on pwc-leaderboards before 2020, less some papers of 2019, which each way then takes
in. The papers of 2020 ask with their references.
"""

from dataclasses import replace

import click
import numpy as np

from benchmarks.harness import CORPORA, fresh_home
from citescout.arrays.sparse import Rows
from citescout.datasets.scoring.query import Query
from citescout.datasets.scoring.recommender import score
from citescout.models.citations import CitationModel, likely_citations
from citescout.models.datasets import Recommender
from citescout.models.seen import Seen
from citescout.training.citations import citation_settings, extend_citation_model, fit_citation_model
from citescout.training.fitting.extending import extend
from citescout.training.fitting.pipeline import fit_recommender
from citescout.training.supplement import citations, datasets
from citescout.training.supplement.change import Change, Today
from graphdb.snapshot import Snapshot, pull
from trainer.run import Run

YEAR, QUERIES = 2020, 500


def without(today: Snapshot, papers: Rows) -> Snapshot:
    """Without the datasets that only they use, too."""
    kept = ~np.isin(np.arange(len(today.paper_ids)), papers)
    gone = np.setdiff1d(today.uses[1], today.uses[1, kept[today.uses[0]]])
    return today.select(kept, ~np.isin(np.arange(len(today.dataset_ids)), gone))


def first_five(model: Recommender, papers: list[str]) -> set[str]:
    rows = model.view.papers.rows(papers)
    if not (rows >= 0).any():
        return set()
    values = score(model, Query(rows[rows >= 0]), "best").values
    return set(model.view.datasets.at(np.argsort(-values, kind="stable")[:5]))


def compare_datasets(whole: Snapshot, today: Snapshot, then: Snapshot, new: list[str]) -> None:
    base = replace(fit_recommender(then, "default", Run())[0], seen=Seen.of(then))
    change = Change.of(Today(today, None), base.seen, base.view.papers, base.view.datasets, dict.fromkeys)
    models = {
        "stale": base,
        "quick": datasets.supplemented(base, base, change, None),
        "anew": extend(base, today),
    }
    askers = np.intersect1d(
        np.flatnonzero(whole.years == YEAR), np.intersect1d(whole.uses[0], whole.citations[0])
    )

    def ends(edges: Rows, paper: int, ids: list[str]) -> list[str]:
        return [ids[end] for end in edges[1, edges[0] == paper]]

    askers = np.random.default_rng(0).permutation(askers)[:QUERIES]
    truths = [set(ends(whole.uses, paper, whole.dataset_ids)) for paper in askers]
    queries = [ends(whole.citations, paper, whole.paper_ids) for paper in askers]
    answers = {name: [first_five(model, query) for query in queries] for name, model in models.items()}
    for name, found in answers.items():
        recall = np.mean([len(five & truth) / len(truth) for five, truth in zip(found, truths, strict=True)])
        same = np.mean([len(a & b) / len(b) for a, b in zip(found, answers["anew"], strict=True) if b])
        print(f"{name}: Recall@5 {recall:.4f} on {len(queries)} queries; {same:.1%} of the five as anew")
    same = np.mean(
        [len(first_five(models["quick"], [id]) & first_five(models["anew"], [id])) / 5 for id in new]
    )
    print(f"With each new paper as the query, {same:.1%} of the five are the same")


def compare_citations(today: Snapshot, then: Snapshot, new: list[str]) -> None:
    base = replace(fit_citation_model(then, citation_settings("default"), Run())[0], seen=Seen.of(then))
    change = Change.of(Today(today, None), base.seen, base.known_papers, None, dict.fromkeys)
    quick, anew = (
        citations.supplemented(base, base, change, None),
        extend_citation_model(base, base.encoder, today),
    )

    def likeliest(model: CitationModel, paper: str) -> set[str]:
        return {each.cited for each in likely_citations(model, paper)}

    same = np.mean([len(likeliest(quick, id) & likeliest(anew, id)) / 10 for id in new])
    print(f"Of each new paper's ten likeliest missing citations, {same:.1%} are the same")


def compare(whole: Snapshot, count: int) -> None:
    today = whole.restrict(YEAR)
    hidden = np.random.default_rng(0).permutation(np.flatnonzero(today.years == YEAR - 1))[:count]
    then, new = without(today, hidden), [today.paper_ids[row] for row in hidden]
    print(f"{count} papers and {len(today.dataset_ids) - len(then.dataset_ids)} datasets are new")
    compare_datasets(whole, today, then, new)
    compare_citations(today, then, new)


@click.command(help=__doc__)
@click.option("--papers", default=100, show_default=True)
def main(papers: int) -> None:
    with fresh_home() as scout:
        scout.load(CORPORA / "pwc-leaderboards")
        whole = pull(scout.graph)
    compare(whole, papers)


if __name__ == "__main__":
    main()
