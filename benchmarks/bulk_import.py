"""Time and peak memory of importing a bulk source: `python -m benchmarks.bulk_import [PAPERS]`.

The files are made up, in CoCon's layout: 150 words of abstract, five citations and one use for each paper.
"""

import json
import random
import string
import sys
import tempfile
from pathlib import Path

from benchmarks.harness import CITESCOUT, fresh_home, measure

DATASETS = 5000


def write_dump(folder: Path, papers: int) -> None:
    chance = random.Random(0)
    words = ["".join(chance.choices(string.ascii_lowercase, k=7)) for _ in range(20_000)]
    with (folder / "papers.jsonl").open("w") as file:
        for number in range(papers):
            paper = {
                "id": f"pwc:paper/p{number}",
                "arxiv_id": f"{10 + number // 50_000}01.{number % 50_000:05}",
                "title": " ".join(chance.choices(words, k=8)),
                "abstract": " ".join(chance.choices(words, k=150)),
                "authors": [f"A {word.title()}" for word in chance.choices(words, k=4)],
                "date": "2020-01-01",
            }
            print(json.dumps(paper), file=file)
    with (folder / "datasets.jsonl").open("w") as file:
        for number in range(DATASETS):
            print(json.dumps({"id": f"pwc:dataset/d{number}", "name": words[number]}), file=file)
    with (folder / "datasets_to_papers.csv").open("w") as file:
        print("dataset_id,paper_id", file=file)
        for number in range(papers):
            print(f"pwc:dataset/d{chance.randrange(DATASETS)},pwc:paper/p{number}", file=file)
    with (folder / "papers_to_papers.csv").open("w") as file:
        print("citing_pwc_id,cited_pwc_id", file=file)
        for number in range(5 * papers):
            print(f"pwc:paper/p{number // 5},pwc:paper/p{chance.randrange(papers)}", file=file)


def main(papers: int) -> None:
    with tempfile.TemporaryDirectory() as folder, fresh_home():
        write_dump(Path(folder), papers)
        for run in ("first import", "the same again"):
            print(f"{papers:,} papers, {run}: {measure(CITESCOUT, 'import', 'cocon', '--files', folder)}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 50_000)
