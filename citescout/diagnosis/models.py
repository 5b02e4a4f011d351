"""How far the models lag behind the graph, and whether the nodes carry the current one."""

from collections.abc import Iterator

from citescout.results.diagnosis import Check
from citescout.scoring.names import ABSENT, Names
from citescout.scoring.reading import model as citations
from citescout.scoring.recommender import MODEL_NAME, Recommender
from citescout.session import Session
from citescout.write_back import write_back
from graphdb.importing.report import counted
from graphdb.models.node_vectors import pending


def dimensions(session: Session) -> int | None:
    model = session.model(MODEL_NAME, Recommender)
    return model.papers.mu.shape[1] if model else None


def check_write_back(session: Session) -> Iterator[Check]:
    """Also refills the vectors of single nodes, which a mend of `check_properties` removes."""
    interrupted = pending(session.graph)
    write_back(session)
    if interrupted:
        yield Check("vectors", "mended", "Finished writing the model's mu and sigma2 onto the nodes")
    elif dimensions(session):
        yield Check("vectors", "ok", "The nodes carry the model's mu and sigma2")


def check_lag(session: Session) -> Iterator[Check]:
    recommender = session.model(MODEL_NAME, Recommender)
    citation_model = session.model(citations.MODEL_NAME, citations.CitationModel)
    if recommender is None and citation_model is None:
        yield Check("models", "warning", "No model yet. Run `citescout train`.")
        return
    (today,) = session.graph.read("internal/doctor/contents")
    if recommender:
        view = recommender.view
        yield _lag(
            "The dataset model",
            [
                *_node_lag(view.papers, today["papers"], "paper"),
                *_node_lag(view.datasets, today["datasets"], "dataset"),
                *_link_lag(len(view.cites.indices), today["citations"], "citation"),
                *_link_lag(len(view.uses.indices), today["uses"], "use"),
            ],
        )
    if citation_model:
        literature = citation_model.literature
        yield _lag(
            "The citation model",
            [
                *_node_lag(literature.papers, today["papers"], "paper"),
                *_link_lag(len(literature.cites.indices), today["citations"], "citation"),
            ],
        )


def _lag(model: str, differences: list[str]) -> Check:
    if not differences:
        return Check("models", "ok", f"{model} is up to date with the graph")
    advice = "Run `citescout embed` to add new nodes, or `citescout train` to learn from everything."
    return Check("models", "warning", f"{model} lags the graph, which has {', '.join(differences)}. {advice}")


def _node_lag(known: Names, ids: list[str], noun: str) -> Iterator[str]:
    new = int((known.rows(ids) == ABSENT).sum())
    if new:
        yield counted(new, f"new {noun}")
    if gone := len(known) - (len(ids) - new):
        yield f"lost {counted(gone, noun)}"


def _link_lag(known: int, today: int, noun: str) -> Iterator[str]:
    if today != known:
        yield counted(abs(today - known), f"{'more' if today > known else 'fewer'} {noun}")
