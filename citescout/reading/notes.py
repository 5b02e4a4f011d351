"""What a reader must know about a path: why it is empty or thin, and what to do about it."""

from collections.abc import Sequence

from citescout.models.literature import Literature
from citescout.reading.scoring.familiarity import knows_topic
from citescout.reading.scoring.field import parts
from citescout.reading.scoring.planning import ReadingQuestion


def unknown_subject(before: int | None) -> str:
    return (
        f"This graph knows nothing of your subject{f' before {before}' if before else ''}, so there is "
        "nothing to read. Bring your field in with `citescout setup FILE` or "
        '`citescout import openalex --topic "..."`.'
    )


def shortcomings(
    literature: Literature, question: ReadingQuestion, terms: Sequence[str], steps: int, narrowed: bool
) -> list[str]:
    """A plain topic was read as `terms`. `narrowed`: the reader left papers out, by their year or as read."""
    notes, asked = [], parts(question.topic)
    if terms:
        notes.append(f"Your topic was read as “{'” and “'.join(terms)}”. If that is wrong, reword it.")
    if foreign := [part for part in asked if not knows_topic(literature, part, question.encoder)]:
        notes.append(f"No paper has most words of “{'” or “'.join(foreign)}”: the path may miss that part.")
    if question.single and not question.further and not narrowed:
        (row,) = literature.rows([question.papers[0].id])
        if not literature.references[row]:
            notes.append("The graph has none of this paper's references. `citescout enrich` can fetch them.")
    if steps and len(question.other_titles) > len(question.papers):
        notes.append("The graph lacks most of your papers. `citescout setup FILE` brings them in.")
    if not steps:
        what = "that built on this" if question.further else "more to read"
        advice = "Loosen --before or --known." if narrowed else "`citescout enrich` can fetch more citations."
        notes.append(f"The graph has nothing {what}. {advice}")
    return notes
