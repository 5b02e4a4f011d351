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
        "spelling": 0.75,
        "named": 0.77,
        "cited_with": 2.62,
        "peer_votes": 0.53,
        "coupling": 0.72,
        "rising": 1.37,
        "own_authors": 0.83,
        "cited_author": 0.24,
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
        "peer_votes": 2.37,
        "walk": 0.81,
        "cited": 0.49,
        "cites_yours": 0.32,
        "likeness": 2.16,
        "same_year": 0.55,
        "text_length": -0.27,
        "has_references": -0.74,
    },
)
