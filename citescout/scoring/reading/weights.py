"""How much each signal counts. `python -m benchmarks.reading_quality` fits these anew and prints them."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Weighting:
    references: Mapping[str, float]
    topic: Mapping[str, float]
    gaps: Mapping[str, float]


FITTED = Weighting(
    references={
        "likeness": 0.61,
        "title_covered": 0.79,
        "spelling": 0.76,
        "named": 0.73,
        "cited_with": 2.72,
        "peer_votes": 0.54,
        "coupling": 0.76,
        "rising": 1.25,
        "own_authors": 0.72,
        "cited_author": 0.1,
        "resource": -0.52,
        "title_length": -0.19,
    },
    topic={
        "likeness": 2.2,
        "match_votes": 1.75,
        "peer_votes": 3.56,
        "cites_field": 1.04,
        "age": -0.16,
        "expository": 2.56,
    },
    gaps={
        "peer_votes": 2.6,
        "likeness": 2.4,
        "walk": 0.45,
        "text_length": -0.3,
    },
)
