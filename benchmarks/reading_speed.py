"""What the citation model costs on ml-nlp: its training, and a warm and a cold reading path.

python -m benchmarks.reading_speed
"""

import time
from statistics import median

from benchmarks.harness import CITESCOUT, CORPORA, SHARED, fresh_home, measure

TRANSFORMER, MOST_CITED = "arxiv:1706.03762", "arxiv:1512.03385"
QUESTIONS = {
    "a paper": {"papers": TRANSFORMER},
    "the most cited paper, further": {"papers": MOST_CITED, "further": True},
    "a topic": {"topic": "neural machine translation"},
    "a bibliography": {"papers": SHARED / "bibliographies" / "ml-nlp-zero-shot.bib"},
    "a paper, before a year": {"papers": TRANSFORMER, "before": 2018},
}


def main() -> None:
    with fresh_home() as scout:
        scout.load(CORPORA / "ml-nlp")
        print(f"train: {measure(CITESCOUT, 'train', '--only', 'citations')}")
        for name, question in QUESTIONS.items():
            seconds = []
            for _ in range(15):
                start = time.perf_counter()
                scout.reading_path(**question)
                seconds.append(time.perf_counter() - start)
            print(f"warm, {name}: {1000 * median(seconds[4:]):.0f} ms")
        print(f"cold, a paper: {measure(CITESCOUT, 'read', TRANSFORMER)}")


if __name__ == "__main__":
    main()
