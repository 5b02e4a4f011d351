"""The dataset model, fitted to graphs whose right answers are known."""

from dataclasses import replace

import numpy as np
import pytest

from citescout.arrays.sparse import Adjacency
from citescout.datasets.scoring.query import Query
from citescout.datasets.scoring.ranker import logits
from citescout.datasets.scoring.recommender import score, weigh
from citescout.lookup.neighbours import paper_closeness
from citescout.models.datasets import Ranker
from citescout.models.usage import Tie
from citescout.training.fitting.extending import extend
from citescout.training.fitting.pipeline import fit_recommender
from citescout.training.fitting.ranking import Practice, as_ranker, shipped
from citescout.training.fitting.rehearsal import Rehearsal
from citescout.training.fitting.tables import usage_of
from citescout.training.held_out import protocol_cases
from graphdb.models.packing import pack
from graphdb.weighing import WeighedUses
from tests.support.planted import CHANCES, FIELDS, brief_training, datasets_of, edges, planted, top, words_of  # noqa: F401
from trainer.ranker import VOTES, fit_networks
from trainer.run import Run

pytestmark = pytest.mark.slow

GRAPH = planted(720)
NO_PAPERS = np.zeros(0, np.int64)


@pytest.fixture(scope="module")
def trained():
    return fit_recommender(GRAPH.restrict(2020), "default", Run())


@pytest.fixture(scope="module")
def model(trained):
    return trained[0]


@pytest.fixture(scope="module")
def small_model():
    return fit_recommender(planted(160), "default", Run())[0]


@pytest.fixture(params=["model", "small_model"])
def any_model(request):
    return request.getfixturevalue(request.param)


def papers_of(field):
    return field + FIELDS * np.array([5, 9, 14])


@pytest.mark.parametrize("method", ["best", "hvgae"])
def test_papers_texts_and_titles_find_their_field_despite_the_hub(any_model, method):
    for field in range(1, FIELDS):
        words = words_of(field)
        for query in (
            Query(np.append(papers_of(field), 0)),
            Query(NO_PAPERS, text=f"We want to study {words[0]} with {words[1]}."),
            Query(np.array([0]), titles=tuple(f"Neural {word}" for word in words)),
        ):
            assert set(top(any_model.view, score(any_model, query, method).values, 2)) <= datasets_of(field)


def test_hvgae_is_the_scaled_divergence_of_the_pooled_query_plus_the_bias(model):
    papers = papers_of(2)
    precision = 1 / model.papers.sigma2[papers].astype(float)
    sigma2 = 1 / (1 + precision.sum(axis=0))
    mu, datasets = sigma2 * (model.papers.mu[papers] * precision).sum(axis=0), model.datasets
    kl = 0.5 * (np.log(datasets.sigma2 / sigma2) + (sigma2 + (mu - datasets.mu) ** 2) / datasets.sigma2 - 1)
    expected = model.dataset_bias - model.kl_scale * kl.sum(axis=1)
    assert score(model, Query(papers), "hvgae").values == pytest.approx(expected, abs=0.01)


def test_the_scores_of_unseen_papers_are_the_planted_chances(trained):
    model, training = trained
    assert training.ranker and training.held_out.since == 2018
    cases = protocol_cases(GRAPH, model.view, np.flatnonzero(GRAPH.years == 2020), seed=0)
    chances = []
    for case in (case for case in cases if case.kind == "full"):
        scores = score(model, case.query, "best")
        assert scores.calibrated
        chances.append(np.roll(scores.values, -3 * (case.paper % FIELDS)))
    # Only papers with a dataset are queries.
    expected = np.array(CHANCES) / (1 - np.prod(1 - np.array(CHANCES)))
    assert np.mean(chances, axis=0) == pytest.approx([*expected, *[0] * 21], abs=0.08)


def test_a_small_graph_is_ranked_by_the_shipped_weights_but_gives_no_chances(small_model):
    assert np.array_equal(small_model.ranker.judge.hidden_weights, shipped()[-1][0])
    assert not score(small_model, Query(papers_of(2)), "best").calibrated
    assert fit_recommender(planted(24), "default", Run())[0].ranker is None


def test_comparing_only_what_is_near_gives_a_large_graph_the_same_answers(model, monkeypatch):
    def answers():
        queries = Query(papers_of(3)), Query(NO_PAPERS, text=" ".join(words_of(5)[:2]))
        near = paper_closeness(model.view, model.papers, 43, GRAPH.titles[43])
        return np.array([score(model, query, "best").values for query in queries]), near

    chances, near = answers()
    monkeypatch.setattr("citescout.datasets.scoring.neighbourhood.MOST_COMPARED", 0)
    monkeypatch.setattr("citescout.lookup.neighbours.MOST_COMPARED", 0)
    monkeypatch.setattr("citescout.lookup.neighbours.WORDED", 100)
    large_chances, large_near = answers()
    assert large_chances == pytest.approx(chances, abs=0.05) and not np.array_equal(large_chances, chances)
    assert np.isfinite(large_near).sum() < len(near) / 2
    assert np.argsort(-large_near)[:5].tolist() == np.argsort(-near)[:5].tolist()


def test_ties_worked_out_in_blocks_equal_those_of_one_block(monkeypatch):
    topics = np.ones((len(GRAPH.years), 4), np.float16)
    monkeypatch.setattr("citescout.training.fitting.ties.STRONGEST", 2)
    whole = usage_of(GRAPH, topics).ties
    monkeypatch.setattr("trainer.links.PAPERS_AT_ONCE", 100)
    assert all(map(np.array_equal, pack(whole)[1], pack(usage_of(GRAPH, topics).ties)[1]))
    # The hub is cited by all, so its strongest ties are to the most used datasets.
    _, datasets, ties = whole.gather(np.array([0]))
    uses = np.bincount(GRAPH.uses[1, GRAPH.uses[0] > 0])
    assert sorted(uses[datasets[ties[:, Tie.CITING] > 0]]) == sorted(uses)[-2:]


def test_beyond_the_candidates_a_dataset_whose_papers_read_like_the_query_rises(model, monkeypatch):
    monkeypatch.setattr("citescout.datasets.scoring.candidates.CANDIDATES", 3)
    query = Query(papers_of(2))
    before = np.argsort(-score(model, query, "best").values)
    topics = model.usage.dataset_topics.copy()
    topics[before[-1]] = topics[before[0]]
    alike = replace(model, usage=replace(model.usage, dataset_topics=topics))
    after = np.argsort(-score(alike, query, "best").values).tolist()
    assert after[:3] == before[:3].tolist() and after.index(before[-1]) < 15


def test_a_ranker_without_relative_votes_reads_its_own_columns(model):
    """Release 0.1 stored such rankers. One equals today's with no weight on those votes."""
    ranker, features = model.ranker, weigh(model, Query(papers_of(2)))[1]
    width, weights = features.values.shape[1], ranker.judge.hidden_weights.copy()
    relative = width + np.r_[VOTES : 2 * VOTES, 3 * VOTES : 4 * VOTES]
    weights[:, relative] = 0
    blind = replace(ranker, judge=replace(ranker.judge, hidden_weights=weights))
    stored = Ranker(
        ranker.weighers, replace(ranker.judge, hidden_weights=np.delete(weights, relative, axis=1))
    )
    assert logits(stored, features) == pytest.approx(logits(blind, features), abs=1e-4)
    assert logits(ranker, features) != pytest.approx(logits(blind, features), abs=1e-4)


def test_a_ranker_stored_before_uses_had_chances_reads_its_own_columns(model):
    ranker, features = model.ranker, weigh(model, Query(papers_of(2)))[1]
    width = features.values.shape[1]

    def without(network, columns):
        return replace(network, hidden_weights=np.delete(network.hidden_weights, columns, axis=1))

    weighers = without(ranker.weighers[0], [-1]), without(ranker.weighers[1], [-2, -1])
    stored = Ranker(weighers, without(ranker.judge, np.r_[width - 10 : width]), relative=True)
    assert logits(stored, features) == pytest.approx(logits(ranker, features), abs=1e-4)


def test_scores_are_not_called_chances_on_a_small_graph_or_by_hvgae(model, small_model):
    assert not score(small_model, Query(papers_of(1)), "best").calibrated
    assert not score(model, Query(papers_of(1)), "hvgae").calibrated


def test_a_use_added_since_training_lifts_its_dataset_and_unlinked_hides_it(any_model):
    papers, foreign = papers_of(1)[:1], 14
    live = Query(papers, uses=WeighedUses(np.array([0]), np.array([foreign]), np.ones(1, np.float32)))
    assert GRAPH.dataset_ids[foreign] not in top(
        any_model.view, score(any_model, Query(papers), "best").values, 3
    )
    assert GRAPH.dataset_ids[foreign] in top(any_model.view, score(any_model, live, "best").values, 4)
    hidden = np.isinf(score(any_model, live, "best", unlinked=True).values)
    assert np.flatnonzero(hidden).tolist() == [foreign]


@pytest.mark.parametrize("method", ["best", "hvgae"])
def test_a_text_of_unknown_words_ranks_nothing(model, method):
    assert np.isinf(score(model, Query(NO_PAPERS, text="chocolate tempering"), method).values).all()


def test_a_text_that_only_a_datasets_description_matches_finds_that_dataset_alone(small_model):
    described = extend(small_model, replace(planted(160), descriptions=["Photos of cocoa beans", *[""] * 23]))
    scores = score(described, Query(NO_PAPERS, text="cocoa"), "best")
    assert np.flatnonzero(np.isfinite(scores.values)).tolist() == [0] and not scores.calibrated


def test_the_stored_encoder_places_new_papers_and_a_new_dataset_and_moves_nothing_else(model):
    users = range(621, 720, FIELDS)  # of field 5
    grown = replace(
        GRAPH,
        dataset_ids=[*GRAPH.dataset_ids, "new"],
        dataset_names=[*GRAPH.dataset_names, ("New",)],
        descriptions=[*GRAPH.descriptions, ""],
        uses=edges([*map(tuple, GRAPH.uses.T), *((user, 24) for user in users)]),
    )
    extended = extend(model, grown)
    assert np.array_equal(extended.papers.mu[: len(model.papers.mu)], model.papers.mu)
    assert np.array_equal(extended.datasets.sigma2[:24], model.datasets.sigma2)
    for method in ("best", "hvgae"):
        found = top(extended.view, score(extended, Query(np.array(users[-2:])), method).values, 4)
        assert set(found) == datasets_of(5) | {"new"}


def test_the_published_preset_has_the_papers_shape_and_recovers_the_planted_fields_by_kl():
    model, _ = fit_recommender(planted(160), "paper", Run(), with_ranker=False)
    assert model.pooling == "mean" and model.papers.mu.shape == (160, 16) and model.papers.sigma2.min() >= 1
    for field in range(FIELDS):
        (first,) = top(model.view, score(model, Query(papers_of(field)), "hvgae").values, 1)
        assert first in datasets_of(field)


@pytest.mark.usefixtures("brief_training")
def test_a_seed_decides_the_model():
    first, again, other = (
        pack(fit_recommender(planted(60), "default", Run(seed))[0])[1] for seed in (3, 3, 4)
    )
    assert all(map(np.array_equal, first, again)) and not all(map(np.array_equal, first, other))


SMALL = planted(20)
ODD_GRAPHS = {
    "twenty papers": SMALL,
    "no citations": replace(planted(60), citations=edges([])),
    "no years": replace(planted(60), years=np.zeros(60, np.int32)),
    "no words": replace(SMALL, titles=["?"] * 20, abstracts=[""] * 20, dataset_names=[("",)] * 24),
    "one use": replace(SMALL, uses=edges([(1, 3)])),
    "one paper": replace(planted(1), uses=edges([(0, 3)])),
}


@pytest.mark.usefixtures("brief_training")
@pytest.mark.parametrize("preset", ["default", "paper"])
@pytest.mark.parametrize("name", ODD_GRAPHS)
def test_any_graph_trains_and_answers_a_paper_with_its_own_dataset(name, preset):
    graph = ODD_GRAPHS[name]
    model = extend(fit_recommender(graph, preset, Run())[0], graph)
    for paper in range(len(graph.paper_ids)):
        query = Query(np.array([paper]), text="neural")
        assert np.isfinite(score(model, query, "hvgae").values).all()
        assert not np.isnan(score(model, query, "best").values).any()
    paper, dataset = graph.uses[:, -1]
    assert graph.dataset_ids[dataset] in top(
        model.view, score(model, Query(np.array([paper])), "best").values, 3
    )


def test_a_vague_answer_leans_towards_the_field_that_the_paper_cites(model, monkeypatch):
    hub, size = Query(np.array([0])), len(model.view.papers)
    cites = Adjacency.from_edges(np.zeros(4, int), 3 + FIELDS * np.arange(4), size, size)
    model = replace(model, view=replace(model.view, cites=cites))
    firsts = []
    for vague in (0, 1):
        monkeypatch.setattr("citescout.datasets.scoring.recommender.VAGUE", vague)
        firsts += top(model.view, score(model, hub, "best").values, 1)
    assert firsts[0] != "d3-0" == firsts[1]


def test_a_rehearsal_holds_out_whole_years_if_it_can_and_random_papers_otherwise():
    mistyped = replace(GRAPH, years=np.append(GRAPH.years[:-1], 2999))
    newest, drawn = Rehearsal.of(mistyped, 0), Rehearsal.of(replace(GRAPH, years=GRAPH.years * 0), 0)
    assert (newest.since, drawn.since) == (2019, None) and len(drawn.askers) > 100
    assert np.delete(mistyped.years, newest.hidden).max() == 2018
    assert all(np.isin(rehearsal.askers, rehearsal.hidden).all() for rehearsal in (newest, drawn))


def test_adapting_starts_from_the_shipped_ranker_which_reads_every_feature(model, monkeypatch):
    cases = protocol_cases(GRAPH, model.view, np.flatnonzero(GRAPH.years == 2020)[:20], seed=0)
    monkeypatch.setattr("trainer.ranker.ADAPTING", (1, 1e-9))
    unmoved = fit_networks(Practice.of(model, cases).examples, Run(), shipped())
    assert [layers[0].shape for layers in unmoved] == [layers[0].shape for layers in shipped()]
    features = weigh(model, cases[0].query)[1]
    expected = logits(as_ranker(shipped()), features)
    assert logits(as_ranker(unmoved), features) == pytest.approx(expected, abs=0.02)
