"""`citescout match`."""

from collections.abc import Iterable
from pathlib import Path

from citescout.matching.arguments import as_file, looks_like_file, missing_file, typed_reference
from citescout.matching.references import match_references
from citescout.results.matches import Matches
from citescout.session import Session
from graphdb.records import Reference


def match(session: Session, inputs: str | Path | Iterable[str | Path]) -> Matches:
    """Find papers in today's graph. An input is an id, a DOI, a link, a title, a bibliography file or `-`."""
    references: list[Reference] = []
    problems: list[str] = []
    file_names: list[int] = []
    for argument in [inputs] if isinstance(inputs, str) or not isinstance(inputs, Iterable) else inputs:
        if isinstance(argument, str | Path) and (file := as_file(argument)):
            from citescout.sources.bibliographies import read_bibliography

            bibliography = read_bibliography(file)
            references += bibliography.references
            problems += bibliography.problems
        else:
            references.append(typed_reference(argument))
            if looks_like_file(references[-1].input):
                file_names.append(len(references) - 1)
    records = match_references(session.graph, references)
    # Only the graph can tell that "A study of robots.txt" is a title.
    for position in file_names:
        name, paper = records[position].input, records[position].paper
        if not paper or name.lower() not in (paper.id.lower(), paper.title.lower()):
            raise missing_file(name)
    return Matches(records, tuple(problems))
