"""The survey that opens a path into a field."""

import numpy as np

from citescout.arrays.scores import Scores
from citescout.arrays.sparse import Rows, Weights
from citescout.models.literature import Literature, is_expository
from citescout.reading.scoring.field import Field
from citescout.text.wording import stems

SURVEY_LIKENESS = 0.5
# A word of a survey's title narrows it if less than these shares of all papers, and of the topic's, have it.
SPECIAL, SPECIAL_WITHIN, TOPIC_PAPERS = 0.12, 0.4, 200
_GENRE = frozenset(
    stems("comprehensive brief methods")
    + stems("survey tutorial primer overview review textbook handbook introduction guide")
)
_BREADTH = frozenset(
    stems("recent advances progress years decade state art trends challenges directions techniques")
    + stems("approaches algorithms applications generic general modern past present future literature")
    + stems("history current status prospects practical systems research deep automatic based new frontiers")
)


def way_in(literature: Literature, field: Field, importance: Scores) -> Rows:
    """The surveys, tutorials and textbooks that are about the topic, best first."""
    close = (importance * (field.likeness[importance.rows] >= SURVEY_LIKENESS)).leading(300)
    return (close * overview(literature, field, close.rows) ** 2).best(300)


def of_whole_field(literature: Literature, field: Field, surveys: Rows) -> Rows:
    """Those of the surveys whose titles name the topic and no corner of it, as "salient" objects are."""
    own = field.likeness.best(TOPIC_PAPERS)

    def fits(title: str) -> bool:
        subject = {word for word in stems(title) if not word.isdigit()} - _GENRE - _BREADTH
        return not subject.isdisjoint(field.words) and all(
            len(word.papers) >= SPECIAL * literature.size
            or np.isin(own, word.papers, assume_unique=True).mean() >= SPECIAL_WITHIN
            for word in literature.find(sorted(subject - field.words))
        )

    return np.extract([fits(title) for title in literature.titles.at(surveys)], surveys)


def overview(literature: Literature, field: Field, rows: Rows) -> Weights:
    """Zero unless a paper is expository. A survey of a corner of the field has other words in its title."""
    fit = np.zeros(len(rows))
    for place, title in enumerate(literature.titles.at(rows)):
        if is_expository(title):
            subject = set(stems(title)) - _GENRE
            fit[place] = (len(subject & field.words) + 0.5) / (len(subject) + 0.5)
    return fit * field.likeness[rows]
