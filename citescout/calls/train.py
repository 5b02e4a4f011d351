"""Fit the models to the graph, and publish them."""

from pathlib import Path

from citescout.reports.curves import check_plot, write_curves
from citescout.results.training import Training
from citescout.scoring.recommender import MODEL_NAME
from citescout.session import Session
from citescout.training_options import PRESETS, check_choice, check_trainer, check_year
from citescout.write_back import write_back
from graphdb.errors import GraphError, InputError
from graphdb.models.publishing import publish
from graphdb.progress import notes
from graphdb.snapshot import Snapshot, pull

MODELS = ("datasets", "citations")


def train(
    session: Session,
    *,
    preset: str = "default",
    before: int | None = None,
    only: str | None = None,
    seed: int = 0,
    device: str | None = None,
    similarity_weight: float | None = None,
    plot: str | Path | None = None,
) -> Training:
    """Fit the dataset model and the citation model, or `only` one, to the papers of the years `before` one.

    Each model answers queries from the moment it is whole. `plot` is a file for the loss curves.
    """
    check_choice("preset", preset, PRESETS)
    check_year("before", before)
    if only is not None:
        check_choice("model", only, MODELS)
    if only == "datasets" and similarity_weight is not None:
        raise InputError("The similarity weight belongs to the citation model, which is not being trained.")
    if plot:
        check_plot(Path(plot).expanduser())
    check_trainer()

    from citescout.fitting.pipeline import fit_recommender
    from trainer.run import Run

    run = Run.of(seed, device)
    if only != "datasets":
        from citescout.citation_training import citation_settings, train_citations

        citation_settings(preset, similarity_weight)  # refuse it before the long fit
    snapshot = pull(session.graph, before)
    _check_graph(snapshot, before, only)
    datasets = citations = None
    if only != "citations" and snapshot.uses.size:
        model, datasets = fit_recommender(snapshot, preset, run)
        publish(session.graph, MODEL_NAME, model)
        del model
        write_back(session)
    elif only is None:
        notes.info("No paper uses a dataset, so only the citation model is trained.")
    if only != "datasets":
        citations = train_citations(
            session,
            snapshot,
            preset=preset,
            seed=seed,
            device=run.device,
            similarity_weight=similarity_weight,
        )
    training = Training(preset, before, seed, run.device, datasets, citations)
    if plot:
        curves = {"dataset model": {"loss": list(enumerate(datasets.losses, 1))}} if datasets else {}
        write_curves(plot, "Training", curves, "step")
    return training


def _check_graph(snapshot: Snapshot, before: int | None, only: str | None) -> None:
    when, step = (
        (f" before {before}", "Give a later year")
        if before
        else ("", "Run `citescout demo`, `citescout setup` or `citescout import`")
    )
    if not snapshot.paper_ids:
        raise GraphError(f"The graph has no papers{when} to train on. {step}.")
    if only == "datasets" and not snapshot.uses.size:
        raise GraphError(f"No paper{when} uses a dataset, so there is no dataset model to fit. {step}.")
