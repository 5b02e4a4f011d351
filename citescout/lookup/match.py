"""`citescout match`."""

from collections.abc import Mapping, Sequence

from citescout.lookup.matches import Match, Matches
from citescout.lookup.matching.arguments import LONGEST_ARGUMENT, looks_like_file
from citescout.lookup.matching.references import as_records, find_verdicts, match_references
from citescout.lookup.references import References
from citescout.session import Session
from graphdb.connection import Graph
from graphdb.errors import InputError
from graphdb.identity.verdict import Verdict
from graphdb.records import Reference

LONGEST_TITLE = 40  # words


def match(session: Session, references: References) -> Matches:
    return as_matches(session.graph, references, find_verdicts(session.graph, references.entries))


def as_matches(graph: Graph, references: References, verdicts: Mapping[Reference, Verdict]) -> Matches:
    """`verdicts` holds those of the entries, and may hold other queries' too."""
    records = as_records(references.entries, verdicts)
    for record in records if references.doubts else ():
        if record.reference in references.doubts and not _is_a_paper(record):
            raise InputError(references.doubts[record.reference])
    if references.all_typed and (title := _unquoted_title(graph, records)):
        return Matches((title,))
    return Matches(records, references.problems)


def _is_a_paper(record: Match) -> bool:
    """Only the graph can tell that "A study of robots.txt" is a title."""
    name, paper = record.input, record.paper
    if looks_like_file(name):
        return paper is not None and name.lower() in (paper.id.lower(), paper.title.lower())
    return bool(paper or record.candidates)


def _unquoted_title(graph: Graph, records: Sequence[Match]) -> Match | None:
    """A shell passes a title without quotes as an argument for each word."""
    words = [record.input for record in records if " " not in record.input and not record.reference.ids]
    if not 1 < len(words) == len(records) <= LONGEST_TITLE or all(record.paper for record in records):
        return None
    title = " ".join(words)[:LONGEST_ARGUMENT]
    (record,) = match_references(graph, [Reference(title, title)])
    return record if record.paper else None
