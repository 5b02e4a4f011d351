"""Matching references to papers: by id, then by title."""

from collections.abc import Iterable, Mapping, Sequence

from citescout.lookup.matches import Match, Status
from citescout.lookup.matching.candidates import by_ids
from graphdb.connection import Graph
from graphdb.identity.ids import possible_dois
from graphdb.identity.verdict import CitedPaper, Verdict
from graphdb.nodes import fetch_papers
from graphdb.records import Reference

LONGEST_ID = 300
# Enough to make a round trip cheap, and few enough to keep a huge library's candidates out of memory.
BATCH = 1000


def match_references(graph: Graph, references: Sequence[Reference]) -> tuple[Match, ...]:
    """A record for each reference, in order. A paper that comes again is a duplicate."""
    return as_records(references, find_verdicts(graph, references))


def find_verdicts(graph: Graph, references: Iterable[Reference]) -> dict[Reference, Verdict]:
    distinct = list(dict.fromkeys(references))
    batches = (distinct[at : at + BATCH] for at in range(0, len(distinct), BATCH))
    verdicts = (verdict for batch in batches for verdict in _with_second_readings(graph, batch))
    return dict(zip(distinct, verdicts, strict=True))


def as_records(references: Sequence[Reference], verdicts: Mapping[Reference, Verdict]) -> tuple[Match, ...]:
    records, seen = [], set()
    for reference in references:
        paper, close, ambiguous = verdicts[reference]
        status: Status = "ambiguous" if ambiguous else "not_found"
        if paper:
            status = "duplicate" if paper.id in seen else "matched"
            seen.add(paper.id)
        records.append(Match(reference.input, status, paper, close, reference))
    return tuple(records)


def _with_second_readings(graph: Graph, references: Sequence[Reference]) -> list[Verdict]:
    verdicts = _verdicts(graph, references)
    if missing := _not_found(verdicts):
        from citescout.lookup.matching.unwrapping import unwrapped

        readings = {at: reading for at in missing if (reading := unwrapped(references[at]))}
        for at, second in zip(readings, _verdicts(graph, list(readings.values())), strict=True):
            verdicts[at] = second if second.paper else verdicts[at]
        latest = {at: readings.get(at, references[at]) for at in _not_found(verdicts)}
        if titled := {at: reference for at, reference in latest.items() if _may_have_title(reference)}:
            from citescout.lookup.matching.by_title import match_other_titles

            renamed = _in_full(graph, match_other_titles(graph, list(titled.values())))
            for at, second in zip(titled, renamed, strict=True):
                verdicts[at] = second if second.paper else verdicts[at]
    return verdicts


def _not_found(verdicts: Sequence[Verdict]) -> list[int]:
    return [at for at, verdict in enumerate(verdicts) if not verdict.paper and not verdict.ambiguous]


def _may_have_title(reference: Reference) -> bool:
    return bool(reference.title) or " " in reference.text.strip()


def _verdicts(graph: Graph, references: Sequence[Reference]) -> list[Verdict]:
    possible = [possible_dois(one.text) if one.ids else [] for one in references]
    names = {name for one in references for name in (*one.ids, _own_id(one)) if name}
    known = by_ids(graph, names.union(*possible))
    verdicts: dict[int, Verdict] = {}
    with_titles: dict[int, tuple[Reference, list[CitedPaper]]] = {}
    for position, reference in enumerate(references):
        own = known.get(_own_id(reference), [])
        found = own or list(dict.fromkeys(paper for name in reference.ids for paper in known.get(name, ())))
        found = found or next((known[doi] for doi in possible[position] if doi in known), [])
        if not own and _may_have_title(reference):
            with_titles[position] = reference, found
        else:
            verdicts[position] = Verdict(max(found, key=lambda one: one.cited).paper if found else None)
    if with_titles:
        from citescout.lookup.matching.by_title import match_titles

        found_by_title = match_titles(graph, list(with_titles.values()))
        verdicts.update(zip(with_titles, _in_full(graph, found_by_title), strict=True))
    return [verdicts[position] for position in range(len(references))]


def _own_id(reference: Reference) -> str:
    """A source may give its papers any ids, so whatever was typed may be one."""
    text = (reference.text or (reference.title if reference.title == reference.input else "")).strip()
    return text if len(text) <= LONGEST_ID else ""


def _in_full(graph: Graph, verdicts: list[Verdict]) -> list[Verdict]:
    """Candidates come without abstracts; the papers that were chosen get theirs."""
    wanted = {verdict.paper.id for verdict in verdicts if verdict.paper and not verdict.paper.abstract}
    papers = fetch_papers(graph, wanted) if wanted else {}
    return [one._replace(paper=papers.get(one.paper.id, one.paper)) if one.paper else one for one in verdicts]
