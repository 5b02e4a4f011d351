"""Bring the dataset model up to date without training."""

from citescout.results.training import Embedding
from citescout.scoring.names import ABSENT
from citescout.scoring.recommender import MODEL_NAME, Recommender
from citescout.session import Session
from citescout.training_options import check_trainer
from citescout.write_back import write_back
from graphdb.errors import GraphError, NoModelError
from graphdb.models.manifest import published
from graphdb.models.publishing import publish
from graphdb.snapshot import pull


def embed(session: Session) -> Embedding:
    """Give each paper and dataset that the model lacks its `mu` and `sigma2`, from the stored encoder.

    The others keep theirs. Citations and uses that were added or deleted since training count from now on.
    """
    check_trainer()
    if not published(session.graph):
        raise NoModelError("No model yet. Run `citescout train`.")
    model = session.model(MODEL_NAME, Recommender)
    if model is None:
        return Embedding(0, 0)
    snapshot = pull(session.graph)
    if not snapshot.uses.size:
        raise GraphError(
            "No paper in this graph uses a dataset any more. Import some, then run `citescout train`."
        )

    from citescout.fitting.extending import extend

    publish(session.graph, MODEL_NAME, extend(model, snapshot), replacing=session.models.id_of(MODEL_NAME))
    write_back(session)
    return Embedding(
        papers=int((model.view.papers.rows(snapshot.paper_ids) == ABSENT).sum()),
        datasets=int((model.view.datasets.rows(snapshot.dataset_ids) == ABSENT).sum()),
    )
