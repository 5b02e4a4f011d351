"""A made-up literature whose right reading paths are plain to see.

Three fields share one optimiser. In translation, `goal` stands on two lines of work: five near-copies about
attention, which lead back through `encoder` to `root`, and one paper about subwords.
"""

import random

import numpy as np

from graphdb.importing import import_release
from graphdb.records import Dataset, Link, Paper, Source
from graphdb.snapshot import Snapshot

COPIES = [f"attention-{number}" for number in range(5)]
WORDS = {
    "translation": "translation bilingual decoder alignment fluency sentence glossary idiom phrase order",
    "vision": "image pixel convolution segmentation detection camera scene object texture depth",
    "speech": "audio acoustic phoneme speaker waveform spectrogram voice prosody microphone vocoder",
}


def lineages():
    """The papers, and the citations as pairs of ids."""
    papers = [
        Paper("optimiser", "Zoom: a method for stochastic optimization", year=2008),
        Paper("root", "Statistical foundations of translation", year=2005),
        Paper("encoder", "An encoder and decoder for translation", year=2010, arxiv_id="1001.00001"),
        Paper("subwords", "Translation of rare subword units", year=2013),
        *(Paper(id, f"Attention weights for neural translation, part {id[-1]}", year=2012) for id in COPIES),
        Paper("goal", "Translation by attention over subword units", year=2015),
        Paper("sequel", "Deeper attention over subword units", year=2016),
        Paper("sequel-of-sequel", "Distilling deeper attention", year=2018),
        Paper("survey", "A survey of translation", year=2019),
    ]
    citations = [
        ("encoder", "root"),
        *((id, "encoder") for id in COPIES),
        *(("goal", id) for id in [*COPIES, "subwords", "optimiser"]),
        ("sequel", "goal"),
        ("sequel-of-sequel", "sequel"),
        *(("survey", id) for id in ["root", "encoder", "goal"]),
    ]
    chance = random.Random(1)
    for field, vocabulary in WORDS.items():
        for number in range(30):
            id = f"{field}-{number}"
            title = " ".join([field, *chance.sample(vocabulary.split()[1:], 4)])
            papers.append(Paper(id, f"{title} {number}", year=2011 + number // 3))
            cited = [f"{field}-{one}" for one in chance.sample(range(number), min(number, 5))]
            if field == "translation":
                cited += ["root", "encoder"] + (["goal", "sequel"] if number >= 21 else [])
            citations += [(id, one) for one in ["optimiser", *cited]]
    return papers, citations


def load_lineages(graph):
    papers, citations = lineages()
    links = [Link("CITES", *pair) for pair in citations]
    data = [Dataset("pairs", "Sentence Pairs"), Link("USES", "encoder", "pairs")]
    import_release(graph, Source("lineages", "Made up for the tests."), [*papers, *links, *data])


def snapshot_of(papers, citations):
    papers = sorted(papers, key=lambda paper: paper.id)
    row = {paper.id: number for number, paper in enumerate(papers)}
    edges = np.array(sorted({(row[a], row[b]) for a, b in citations}), dtype=np.int32).reshape(-1, 2).T
    none = np.empty((2, 0), dtype=np.int32)
    years = np.array([paper.year or 0 for paper in papers], dtype=np.int32)
    titles, abstracts = [paper.title for paper in papers], [paper.abstract for paper in papers]
    return Snapshot(list(row), titles, abstracts, years, [], [], [], edges, none, none)
