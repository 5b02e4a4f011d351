"""Writing the datasets model's Gaussians back onto the nodes."""

from citescout.scoring.recommender import Recommender
from citescout.session import Session
from graphdb.models.node_vectors import NodeVectors, copy_to_nodes


def write_back(session: Session) -> None:
    """Give every node the current model's `mu` and `sigma2`. Nodes that have them already are left alone."""
    model = session.model("datasets", Recommender)
    if model is None:
        return
    papers, datasets = model.view.papers, model.view.datasets
    parts = [
        NodeVectors("papers", papers.at(range(len(papers))), model.papers.mu, model.papers.sigma2),
        NodeVectors(
            "datasets",
            datasets.at(range(len(datasets))),
            model.datasets.mu,
            model.datasets.sigma2,
            model.dataset_bias,
        ),
    ]
    copy_to_nodes(session.graph, session.models.id_of("datasets"), parts, model.pooling, model.kl_scale)
