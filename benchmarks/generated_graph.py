"""A citation graph of any size, with topics and hubs: a few papers and datasets draw most links.

    python -m benchmarks.generated_graph FOLDER 1000000

writes a corpus with 10 citations a paper and a dataset for every 50 papers. A fifth of the papers use
datasets, and a third have an abstract, as in a graph that keeps works which are only cited.
"""

import csv
import sys
from pathlib import Path

import numpy as np

PAPERS_PER_TOPIC, PAPERS_PER_DATASET, WORDS = 500, 50, 60_000


def generate(folder: Path, papers: int, seed: int = 0) -> None:
    random = np.random.default_rng(seed)
    topics, datasets = max(papers // PAPERS_PER_TOPIC, 1), max(papers // PAPERS_PER_DATASET, 1)
    syllables = np.array([a + b for a in "bdfgklmnprtvz" for b in "aeiou"])
    words = np.array(["".join(parts) for parts in random.choice(syllables, (WORDS, 4))], dtype=object)

    def skewed(limit, size, power):
        """Whole numbers below `limit`, the small ones far more often."""
        return (limit * random.random(size) ** power).astype(np.int64)

    def text(topic, length):
        own = (topic * 29 + skewed(60, length, 2)) % WORDS
        return " ".join(words[np.where(random.random(length) < 0.5, own, skewed(WORDS, length, 5))])

    # Paper n is of topic n % topics, and later papers have higher numbers.
    years = 1995 + (30 * np.linspace(0, 0.999, papers) ** 0.5).astype(int)
    citing = random.integers(1, papers, int(10.4 * papers))
    own_topic = citing % topics + topics * skewed(citing // topics, len(citing), 2)
    hub = np.minimum(
        skewed(citing, len(citing), 3), (citing ** random.random(len(citing))).astype(np.int64) - 1
    )
    cited = np.where(random.random(len(citing)) < 0.75, own_topic, hub)
    users = np.repeat(np.flatnonzero(random.random(papers) < 0.2), 3)
    own_dataset = users % topics + topics * skewed(datasets // topics, len(users), 3)
    used = np.where(random.random(len(users)) < 0.9, own_dataset, skewed(datasets, len(users), 12))

    def write(name, header, rows):
        with (folder / name).open("w", newline="", encoding="utf-8") as file:
            writer = csv.writer(file)
            writer.writerow(header)
            writer.writerows(rows)

    def pairs(starts, ends, prefix):
        for block in np.array_split(np.unique(starts << 32 | ends), 100):
            yield from ((f"p{pair >> 32}", f"{prefix}{pair & 0xFFFFFFFF}") for pair in block.tolist())

    folder.mkdir(parents=True, exist_ok=True)
    write(
        "papers.csv",
        ["id", "title", "abstract", "year"],
        (
            (f"p{n}", text(n % topics, 8), "" if n % 3 else text(n % topics, 80), years[n])
            for n in range(papers)
        ),
    )
    write(
        "datasets.csv",
        ["id", "name", "description"],
        ((f"d{n}", f"Set{n}", text(n % topics, 20)) for n in range(datasets)),
    )
    write("citations.csv", ["citing", "cited"], pairs(citing[citing != cited], cited[citing != cited], "p"))
    write("uses.csv", ["paper", "dataset"], pairs(users, used, "d"))


if __name__ == "__main__":
    generate(Path(sys.argv[1]), int(sys.argv[2]))
