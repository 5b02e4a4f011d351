"""The literature as it is today, where a question touches it."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np

from citescout.scoring.names import ABSENT
from citescout.scoring.reading.literature import Literature
from citescout.scoring.reading.model import CitationModel
from citescout.scoring.reading.planning import Question
from citescout.session import Session
from graphdb import lucene
from graphdb.connection import Graph
from graphdb.errors import GraphError
from graphdb.nodes import fetch_papers
from graphdb.snapshot import pull

# A model is set aside when the graph has gained or lost this share of the papers it knows, and this many.
OUTGROWN_SHARE, OUTGROWN_COUNT = 0.25, 20
TOPIC_HITS = 200

_pulled: WeakKeyDictionary[Session, tuple[tuple[int, int], Literature]] = WeakKeyDictionary()


def base_literature(session: Session, model: CitationModel | None) -> Literature:
    """The model's, if it fits the graph. Else a fresh pull, which the session keeps while the counts hold."""
    (counts,) = session.graph.read("internal/status/counts")
    if not counts["papers"]:
        raise GraphError("The graph has no papers. Run `citescout demo` to try it out, or `citescout setup`.")
    if model is not None:
        known = len(model.literature)
        if abs(counts["papers"] - known) <= max(OUTGROWN_SHARE * known, OUTGROWN_COUNT):
            return model.literature
    size = counts["papers"], counts["citations"]
    if session not in _pulled or _pulled[session][0] != size:
        _pulled[session] = size, Literature.of(pull(session.graph))
    return _pulled[session][1]


def brought_up_to_date(graph: Graph, literature: Literature, question: Question) -> Literature:
    """With today's citations of the question's papers, and the new papers among these or on its topic."""
    own = [paper.id for paper in question.papers]
    rows = literature.papers.rows(own)
    expected = np.full(len(own), -1)
    if not question.further:
        expected[rows != ABSENT] = literature.cited_by.degrees(rows[rows != ABSENT])
    cites, cited_by = _neighbours(graph, own, expected.tolist())
    if question.single and not question.further:
        # Prerequisites lie further back too.
        references = cites.get(own[0], [])
        cites |= _neighbours(graph, references, [None] * len(references))[0]
    near = {*own, *(one for ids in (*cites.values(), *cited_by.values()) for one in ids)}
    if words := lucene.terms(question.topic):
        query = f"{lucene.any_of('title', words)} {lucene.any_of('abstract', words)}"
        for row in lucene.read(graph, "internal/reading/on_topic", query=query, limit=TOPIC_HITS):
            near.update(row["ids"])
    ids = sorted(near)
    new = [ids[place] for place in np.flatnonzero(literature.papers.rows(ids) == ABSENT)]
    papers = fetch_papers(graph, new) if new else {}
    new_cites, new_cited_by = _neighbours(graph, new, [-1] * len(new))
    return literature.updated(
        [papers[one] for one in new if one in papers], cites | new_cites, cited_by | new_cited_by
    )


def reference_authors(graph: Graph, literature: Literature, paper: str) -> dict[str, tuple[str, ...]]:
    references = literature.papers.at(literature.cites.gather(literature.rows([paper]))[1])
    return {one.id: one.authors for one in fetch_papers(graph, references).values()}


def _neighbours(
    graph: Graph, ids: Sequence[str], citers: Sequence[int | None]
) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """References and citers, by id. `citers` holds the number expected of each, or None if not wanted."""
    wanted = [{"id": one, "citers": count} for one, count in zip(ids, citers, strict=True)]
    rows = graph.read("internal/reading/neighbours", papers=wanted) if wanted else []
    cited_by = {row["id"]: row["cited_by"] for row in rows if row["cited_by"] is not None}
    return {row["id"]: row["cites"] for row in rows}, cited_by
