"""Spending a reader's budget across lines of work, and not on near-copies."""

from collections.abc import Sequence

import numpy as np

from citescout.scoring.reading.literature import Literature
from citescout.scoring.reading.wording import stems
from citescout.scoring.sparse import Adjacency, Rows, Weights

# The cosines between papers that are unrelated, in one line of work, and near-copies.
LIKENESSES = (0.35, 0.65, 0.85)
# The share of its worth that a paper loses to a chosen near-copy.
REPETITION = 0.9


def spend(
    literature: Literature,
    rows: Rows,
    importance: Weights,
    budget: int,
    variety: float,
    first: Sequence[int] = (),
) -> list[int]:
    """Up to `budget` of the candidates at `rows`, in the order chosen, starting with those in `first`.

    Each choice lowers the worth of its likes: papers with its title's words, or its citers and references.
    `variety` is the share lost to a chosen paper in the same line of work.
    """
    titles = _title_words(literature, rows)
    title_sizes = np.maximum(titles.degrees(), 1)
    with_word = Adjacency.from_edges(
        titles.indices, titles.positions(np.arange(len(rows)))[0], titles.width, len(rows)
    )
    links = literature.citations[rows] + literature.references[rows] + 2
    worth, chosen = importance.copy(), list[int]()
    for turn in range(min(budget, len(rows))):
        place = int(np.argmax(rows == first[turn] if turn < len(first) else worth))
        row = int(rows[place])
        chosen.append(row)
        worded = with_word.spread(titles[place]) / np.sqrt(title_sizes * title_sizes[place])
        shared = literature.cites.spread(literature.cited_by[row]) + literature.cited_by.spread(
            literature.cites[row]
        )
        linked = shared[rows] / np.sqrt(links * links[place])
        # Two papers that are always cited together may be two halves of a subject: links alone make no copy.
        alike = np.maximum(worded, np.minimum(linked, LIKENESSES[1] + worded / 3))
        worth *= 1 - np.interp(alike, LIKENESSES, [0, variety, REPETITION])
        worth[place] = -np.inf
    return chosen


def _title_words(literature: Literature, rows: Rows) -> Adjacency:
    numbers: dict[str, int] = {}
    pairs = [
        (place, numbers.setdefault(stem, len(numbers)))
        for place, title in enumerate(literature.titles.at(rows))
        for stem in dict.fromkeys(stems(title))
    ]
    places, words = np.array(pairs, dtype=np.int64).reshape(-1, 2).T
    return Adjacency.from_edges(places, words, len(rows), len(numbers))
