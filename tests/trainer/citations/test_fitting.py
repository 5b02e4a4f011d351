from dataclasses import replace

import numpy as np
import pytest
import torch

from citescout.evaluation.citations import link_figures
from citescout.models.citations import CitationModel, likely_citations
from citescout.training.citations import check_size, extend_citation_model, fit_citation_model
from graphdb.errors import GraphError
from graphdb.records import Paper
from tests.support.lineages import lineages, snapshot_of
from trainer.citations.directed import DirectedTask
from trainer.citations.fitting import fit_citations
from trainer.citations.published import pair_losses
from trainer.citations.settings import MOST_PUBLISHED_PAPERS, DirectedSettings, PublishedSettings
from trainer.run import Run
from trainer.text_features import TextFeatures

QUICK = [DirectedSettings(rounds=30), PublishedSettings(epochs=30)]
SAMPLED = DirectedSettings(rounds=30, most_predicted=20, most_strangers=20)
SNAPSHOT = snapshot_of(*lineages())


def fit_model(snapshot, settings, run):
    return fit_citation_model(snapshot, settings, run)[0]


def text_vectors(snapshot):
    return TextFeatures.fit(snapshot.titles, snapshot.abstracts, 128)[1]


@pytest.mark.parametrize(
    ("settings", "direction"), [(QUICK[0], (0.85, 1)), (SAMPLED, (0.85, 1)), (QUICK[1], (0.5, 0.5))]
)
def test_hidden_citations_outscore_pairs_from_different_fields(settings, direction):
    hidden, training = np.split(
        np.random.default_rng(0).permutation(SNAPSHOT.citations, axis=1), [60], axis=1
    )
    vision, speech = (
        [row for row, id in enumerate(SNAPSHOT.paper_ids) if field in id] for field in ("vision", "speech")
    )
    fitted = fit_citations(text_vectors(SNAPSHOT), SNAPSHOT.years, training, settings, Run())
    figures = link_figures(
        "", fitted.citing, fitted.cited, hidden, np.array([vision, speech]), SNAPSHOT.citations
    )
    assert figures.auc > 0.9
    assert direction[0] <= figures.direction <= direction[1]
    assert np.mean(fitted.losses[-5:]) < 0.9 * fitted.losses[0]


def test_a_round_holds_only_a_sample_of_a_graph_that_has_outgrown_full_batches():
    def held(settings):
        task = DirectedTask(text_vectors(SNAPSHOT), SNAPSHOT.years, SNAPSHOT.citations, settings)
        learner = task.learner("cpu")
        learner.begin_round(np.random.default_rng(0), Run())
        return [paper.ravel().tolist() for paper in learner.subgraph.seen]

    whole, sample = held(QUICK[0]), held(SAMPLED)
    assert len(whole) == len(SNAPSHOT.years) and len(sample) <= 60
    assert all(paper in whole for paper in sample)


def test_the_number_of_steps_stops_growing_with_the_graph():
    schedule = DirectedSettings().schedule
    assert schedule(2_000_000) == schedule(1_000_000_000)
    assert max(np.prod(schedule(citations)) for citations in range(0, 2_000_000, 10_000)) < 2000


@pytest.mark.parametrize("settings", QUICK)
def test_the_stored_bytes_and_the_stored_encoder_give_the_fitted_logits(settings):
    fitted = fit_citations(text_vectors(SNAPSHOT), SNAPSHOT.years, SNAPSHOT.citations, settings, Run())
    model = fit_model(SNAPSHOT, settings, Run())
    floats = CitationModel(model.literature, fitted.citing.astype(np.float16), fitted.cited, model.preset)
    for stored in (model, floats, extend_citation_model(model, model.encoder, SNAPSHOT)):
        assert stored.logits(np.array([7])) == pytest.approx(fitted.cited @ fitted.citing[7], abs=0.15)
        assert stored.reverse_logits(np.array([7])) == pytest.approx(
            fitted.citing @ fitted.cited[7], abs=0.15
        )


def test_the_published_model_refuses_a_graph_past_its_limit():
    large = replace(SNAPSHOT, paper_ids=[""] * (MOST_PUBLISHED_PAPERS + 1))
    with pytest.raises(GraphError, match="at most 600,000 papers"):
        fit_model(large, PublishedSettings(), Run())
    check_size(large, DirectedSettings())


@pytest.mark.parametrize("settings", QUICK)
def test_a_seed_gives_one_model(settings):
    first, again, other = (fit_model(SNAPSHOT, settings, Run(seed)).cited for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


@pytest.mark.parametrize("settings", [DirectedSettings(rounds=3), PublishedSettings(epochs=3)])
@pytest.mark.parametrize(
    ("titles", "citations"), [(["one"], []), (["", ""], [("0", "1")]), (["a cat", "a dog"] * 10, [])]
)
def test_any_graph_trains(settings, titles, citations):
    papers = [Paper(str(number), title) for number, title in enumerate(titles)]
    model = fit_model(snapshot_of(papers, citations), settings, Run())
    assert np.isfinite(model.logits(np.array([0]))).sum() == len(papers)


def test_the_content_loss_raises_links_between_like_papers_and_lowers_the_rest():
    logits = torch.zeros(2, requires_grad=True)
    pair_losses(logits, torch.ones(2), torch.tensor([0.8, -0.8]), similarity_weight=1).sum().backward()
    assert logits.grad[0] < 0 < logits.grad[1]


def test_likely_citations_are_missing_earlier_papers_of_the_same_field():
    papers, citations = lineages()
    years = {paper.id: paper.year for paper in papers}
    model = fit_model(SNAPSHOT, QUICK[0], Run())
    likely = [one.cited for one in likely_citations(model, "vision-20", 3)]
    assert len(likely) == 3
    assert all(id.startswith("vision") and years[id] <= years["vision-20"] for id in likely)
    assert not {("vision-20", id) for id in likely} & set(citations)
    assert likely_citations(model, "unseen") == []
