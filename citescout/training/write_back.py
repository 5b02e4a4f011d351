"""Writing the datasets model's Gaussians back onto the nodes."""

from collections.abc import Collection

from citescout.models.loading import load_dataset_model
from citescout.session import Session
from graphdb.models.node_vectors import NodeVectors, copy_to_nodes


def write_back(session: Session, only: Collection[str] | None = None) -> None:
    """Give every node, or `only` those of some ids, the current model's `mu` and `sigma2`."""
    model = load_dataset_model(session)
    if model is None:
        return
    view, papers, datasets = model.view, model.papers, model.datasets
    parts = [
        NodeVectors("papers", view.papers.rows, papers.mu, papers.sigma2),
        NodeVectors("datasets", view.datasets.rows, datasets.mu, datasets.sigma2, model.dataset_bias),
    ]
    copy_to_nodes(session.graph, session.models.id_of("datasets"), parts, model.pooling, model.kl_scale, only)
    # Every vector has been read, and would stay in this process's memory.
    session.models.close("datasets")
