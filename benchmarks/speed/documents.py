"""Reading papers, mining their text and encoding it."""

import csv
import subprocess
import sys
from collections import deque
from functools import partial
from itertools import islice

from benchmarks.harness import CORPORA
from benchmarks.speed.bench import LARGE, Bench, seconds
from citescout.text.encoders import fetched

ENCODED = 300


def encoding(bench: Bench) -> None:
    with bench.step("The sentence encoder, on one core") as report:
        if (encoder := fetched(bench.scout.settings)) is None:
            report("there is none")
            return
        with (CORPORA / "pwc-leaderboards/papers.csv").open(encoding="utf-8") as file:
            papers = list(islice((row for row in csv.DictReader(file) if row["abstract"]), ENCODED))
        texts = {field: [paper[field] for paper in papers] for field in ("abstract", "title")}
        times = {field: seconds(partial(deque, map(encoder, each))) for field, each in texts.items()}
        report(", ".join(f"{ENCODED / taken:.0f} {field}s a second" for field, taken in times.items()))


def reading(bench: Bench) -> None:
    """These have benchmarks of their own, which get ten times the input beside a large graph."""
    scale = 10 if bench.size > LARGE else 1
    # The import starts a server of its own.
    bench.scout.stop()
    for name, words in {
        "A folder of PDFs": ["folders", "--pdfs", 100 * scale, "--references", 10_000 * scale],
        "Mining": ["mining", "memory", "--scale", scale],
    }.items():
        with bench.step(name) as report:
            command = [sys.executable, "-m", f"benchmarks.{words[0]}", *map(str, words[1:])]
            report("<br>".join(subprocess.check_output(command, text=True).splitlines()))
    bench.scout.start()
