"""Check the model-compiled starter graph against corpora made from the papers themselves.

python -m benchmarks.starter_facts [--list]
"""

import argparse
from collections import defaultdict
from pathlib import Path

from rapidfuzz import fuzz

from benchmarks.harness import CORPORA
from citescout.sources.corpus import read_corpus
from citescout.sources.starter_graph import FOLDER
from graphdb.identity.titles import dataset_key, title_key, title_words
from graphdb.records import Dataset, Link, Paper

# The corpora's titles are parsed from PDFs, and some carry stray words.
ALIKE = 90

Checks = dict[str, list[tuple[bool, str]]]


class Corpus:
    def __init__(self, *folders: Path) -> None:
        self.papers: dict[str, list[Paper]] = defaultdict(list)
        self.datasets: dict[str, Dataset] = {}
        self.ends: dict[tuple[str, str], set[str]] = defaultdict(set)
        for fact in (fact for folder in folders for fact in read_corpus(folder)):
            if isinstance(fact, Link):
                self.ends[fact.kind, fact.start].add(fact.end)
            elif isinstance(fact, Paper):
                self.papers[fact.id].append(fact)
            else:
                self.datasets[fact.id] = fact


def check_papers(ours: list[Paper], theirs: Corpus, checks: Checks) -> dict[str, set[str]]:
    """Returns the ids that the corpora know each of our papers by."""
    by_key = defaultdict(list)
    for paper in (copy for copies in theirs.papers.values() for copy in copies):
        for key in {paper.id, f"arxiv:{paper.arxiv_id}", title_key(paper.title)}:
            by_key[key].append(paper)
    twins = {}
    for paper in ours:
        same_id, same_title = by_key[paper.id], by_key[title_key(paper.title)]
        alike = [
            p for p in same_id if fuzz.partial_ratio(title_key(paper.title), title_key(p.title)) >= ALIKE
        ]
        copies = alike + same_title
        checks["paper is in the corpora"].append((bool(copies), f"{paper.id} {paper.title}"))
        if others := same_id or [p for p in same_title if p.arxiv_id]:
            said = f"{paper.id} {paper.title} | {others[0].arxiv_id} {others[0].title}"
            checks["arXiv id and title belong together"].append((bool(alike), said))
        if years := {p.year for p in copies if p.year}:
            checks["year"].append((paper.year in years, f"{paper.id} {paper.year} | {years}"))
        if named := [author for p in copies for author in p.authors]:
            words = set(title_words(" ".join(named)))
            for author in paper.authors:
                found = title_words(author.removesuffix(" Jr."))[-1] in words
                checks["author's surname"].append((found, f"{paper.id} {author} | {named[:4]}"))
        if copies:
            twins[paper.id] = {p.id for p in copies}
    return twins


def check_links(starter: Corpus, theirs: Corpus, twins: dict[str, set[str]], checks: Checks) -> None:
    def ends(kind: str, paper: str) -> set[str]:
        return {end for twin in twins[paper] for end in theirs.ends[kind, twin]}

    def title(paper: str) -> str:
        return f"{paper} {starter.papers[paper][0].title[:45]}"

    def names(dataset: Dataset) -> set[str]:
        return {dataset_key(name) for name in (dataset.name, *dataset.aliases)}

    namesakes = {
        ours.id: {other.id for other in theirs.datasets.values() if dataset_key(other.name) in names(ours)}
        for ours in starter.datasets.values()
    }
    for paper in twins:
        if references := ends("CITES", paper):
            for cited in twins:
                claimed, listed = cited in starter.ends["CITES", paper], bool(twins[cited] & references)
                said = f"{title(paper)} -> {title(cited)}"
                if claimed:
                    checks["our citation is in the parsed reference list"].append((listed, said))
                if listed:
                    checks["a parsed citation is among ours"].append((claimed, said))
        for kind, fact in (("USES", "leaderboard use"), ("INTRODUCES", "catalogued introduction")):
            for dataset, others in namesakes.items():
                claimed, listed = dataset in starter.ends[kind, paper], bool(others & ends(kind, paper))
                if listed:
                    checks[f"a {fact} is among ours"].append((claimed, f"{title(paper)} -> {dataset}"))
                if claimed and others and ends(kind, paper):
                    checks[f"ours is a {fact}"].append((listed, f"{title(paper)} -> {dataset}"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--list", action="store_true", help="print each disagreement")
    listing = parser.parse_args().list
    starter, theirs = Corpus(FOLDER), Corpus(CORPORA / "pwc-leaderboards", CORPORA / "ml-nlp")
    checks: Checks = defaultdict(list)
    twins = check_papers([copies[0] for copies in starter.papers.values()], theirs, checks)
    check_links(starter, theirs, twins, checks)
    for name, outcomes in checks.items():
        agreed = sum(agrees for agrees, _ in outcomes)
        print(f"{name}: {agreed:,} of {len(outcomes):,} ({agreed / len(outcomes):.0%})")
        for agrees, said in outcomes:
            if listing and not agrees:
                print(f"    {said}")


if __name__ == "__main__":
    main()
