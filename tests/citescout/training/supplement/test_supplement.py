"""A supplement, beside the model that is built anew in torch from the same graph."""

from dataclasses import fields, is_dataclass, replace

import numpy as np
import pytest

from citescout.arrays.names import Names
from citescout.arrays.sparse import Adjacency
from citescout.datasets.scoring.query import Query
from citescout.datasets.scoring.recommender import score
from citescout.models.seen import Seen
from citescout.models.usage import Table
from citescout.text.phrases import Phrases
from citescout.text.words import TextIndex
from citescout.training.citations import extend_citation_model, fit_citation_model
from citescout.training.fitting.extending import extend
from citescout.training.fitting.pipeline import fit_recommender
from citescout.training.supplement import citations, datasets
from citescout.training.supplement.change import Change, NoSupplement, Today
from graphdb.models.packing import pack, unpack
from graphdb.records import Paper
from tests.support.planted import chanced, edges, planted
from trainer.citations.settings import DirectedSettings
from trainer.hvgae.settings import PRESETS
from trainer.run import Run

pytestmark = pytest.mark.slow

PAPERS, KNOWN = 400, 388
PLANTED = planted(PAPERS)
THEN = PLANTED.restrict(hidden=range(KNOWN, PAPERS))
IDLE = next(paper for paper in range(100, KNOWN) if paper not in PLANTED.uses[0])
NEW_DATASET = len(PLANTED.dataset_ids)


def today():
    """Twelve more papers and a dataset. One old paper gains a use and words, and one loses a link."""
    uses = [*map(tuple, PLANTED.uses.T), (IDLE, 0), (PAPERS - 1, NEW_DATASET), (PAPERS - 9, NEW_DATASET)]
    abstracts = PLANTED.abstracts.copy()
    abstracts[IDLE], abstracts[-1] = "A sequel on zebrafish.", "We run it on Zebra Bench."
    return replace(
        PLANTED,
        abstracts=abstracts,
        dataset_ids=[*PLANTED.dataset_ids, "zebra"],
        dataset_names=[*PLANTED.dataset_names, ("Zebra Bench",)],
        descriptions=[*PLANTED.descriptions, "Stripes."],
        citations=np.delete(PLANTED.citations, 500, axis=1),
        uses=edges(uses),
        mined=chanced({(PAPERS - 1, NEW_DATASET): 0.8}),
        mentions=chanced({(PAPERS - 2, NEW_DATASET): 0.3}),
    )


TODAY = today()


def change(model, snapshot=TODAY, fetch=None):
    names = (model.view.papers, model.view.datasets) if hasattr(model, "view") else (model.known_papers, None)
    return Change.of(Today(snapshot, None), model.seen, *names, fetch)


def stored(model):
    return unpack(type(model), *pack(model))


@pytest.fixture(scope="module")
def base():
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(PRESETS, "default", replace(PRESETS["default"], steps=20))
        model = fit_recommender(THEN, "default", Run(), with_ranker=False)[0]
    return replace(model, seen=Seen.of(THEN))


@pytest.fixture(scope="module")
def quick(base):
    return stored(datasets.supplemented(base, base, change(base), None))


@pytest.fixture(scope="module")
def full(base):
    return extend(base, TODAY)


def cosines(a, b):
    a, b = np.asarray(a, float), np.asarray(b, float)
    return (a * b).sum(axis=1) / np.linalg.norm(a, axis=1) / np.linalg.norm(b, axis=1)


def dense(table):
    grid = np.zeros((len(table.links), table.links.width, *table.values.shape[1:]))
    owners, columns, values = table.gather(np.arange(len(table.links)))
    grid[owners, columns] = values
    return grid


def shapes(value, path=""):
    match value:
        case Adjacency():
            yield path, (len(value), value.width)
        case Table():
            yield from shapes(value.links, path)
        case Names():
            yield path, len(value)
        case TextIndex():
            yield path, value.scores("").shape
        case _ if hasattr(value, "shape"):
            yield path, value.shape
        case _ if is_dataclass(value):
            for field in fields(value):
                yield from shapes(getattr(value, field.name), f"{path}.{field.name}")


def test_every_part_of_the_model_has_a_row_for_each_new_paper_user_and_dataset(quick, full):
    assert dict(shapes(replace(quick, seen=None))) == dict(shapes(full))


def test_the_links_are_exactly_those_of_today(quick, full):
    every = np.arange(PAPERS)
    for name in ("cites", "cited_by", "uses", "used_by", "introduces"):
        ours, theirs = getattr(quick.view, name), getattr(full.view, name)
        assert np.array_equal(ours.indptr, theirs.indptr) and np.array_equal(ours.indices, theirs.indices)
    for ours, theirs in zip(
        *(vars(each.view.weighed_uses(every)).values() for each in (quick, full)), strict=False
    ):
        assert np.array_equal(ours, theirs)
    for paper in every:
        ours, theirs = (each.usage.users[each.usage.citing_users[paper]] for each in (quick, full))
        assert sorted(ours) == sorted(theirs)


def test_the_evidence_near_the_change_is_that_of_the_whole_graph(quick, full):
    ours, theirs, new = quick.usage, full.usage, np.arange(KNOWN, PAPERS)
    near = np.unique([IDLE, *new, *quick.view.cites.gather(new)[1]])
    assert np.allclose(dense(ours.ties)[near], dense(theirs.ties)[near], atol=0.02)
    used = np.unique(quick.view.uses.gather(np.append(new, IDLE))[1])
    assert np.allclose(dense(ours.companions)[used], dense(theirs.companions)[used], atol=1e-3)
    assert np.allclose(ours.facts[used], theirs.facts[used], atol=0.02)
    assert np.allclose(ours.dataset_topics[used], theirs.dataset_topics[used], atol=0.02)
    joined = ours.users[np.isin(ours.users, [IDLE, *new])]
    for name in ("user_norms", "user_topics", "user_subjects"):
        values = (getattr(each, name)[each.places_of(joined)] for each in (ours, theirs))
        assert np.allclose(*values, atol=0.02, rtol=0.02)


def test_new_words_find_their_papers_and_datasets(quick):
    usage = quick.usage
    assert usage.users[usage.user_text.scores(Phrases.of("zebrafish")).argmax()] == IDLE
    assert quick.view.paper_text.scores("zebrafish", 100).argmax() == IDLE
    assert usage.mentions.find("on zebra-bench") == [
        usage.dataset_text.scores(Phrases.of("stripes")).argmax()
    ]


def test_new_papers_get_the_gaussians_that_torch_gives_and_known_ones_keep_theirs(base, quick, full):
    assert np.array_equal(quick.papers.mu[:KNOWN], base.papers.mu)
    # The new dataset's own direction is drawn at random.
    plain = np.setdiff1d(np.arange(KNOWN, PAPERS), [PAPERS - 1, PAPERS - 2, PAPERS - 9])
    assert cosines(quick.papers.mu[plain], full.papers.mu[plain]).min() > 0.995
    assert np.allclose(quick.papers.sigma2[KNOWN:], full.papers.sigma2[KNOWN:], rtol=0.01)
    assert np.allclose(quick.datasets.sigma2[NEW_DATASET], full.datasets.sigma2[NEW_DATASET], rtol=0.01)
    ours, theirs = (
        m.datasets.mu[NEW_DATASET] - m.encoder.weights["dataset_vectors"][NEW_DATASET] for m in (quick, full)
    )
    assert np.allclose(ours, theirs, atol=0.01)


def test_both_give_the_same_answers(quick, full):
    queries = [np.array([paper]) for paper in (IDLE, *range(KNOWN, PAPERS - 1))]
    queries += [full.view.cites[paper] for paper in range(KNOWN, PAPERS)]
    for query in map(Query, queries):
        ours, theirs = (score(model, query, "best").values for model in (quick, full))
        assert ours.argmax() == theirs.argmax() and np.abs(ours - theirs)[:NEW_DATASET].max() < 0.03


def test_a_second_supplement_replaces_the_first_and_keeps_its_gaussians(base):
    first = datasets.supplemented(base, base, change(base, TODAY.restrict(hidden=[KNOWN, KNOWN + 3])), None)
    second = datasets.supplemented(base, first, change(base), None)
    ids = [TODAY.paper_ids[-1]]
    assert np.array_equal(*(each.papers.mu[each.view.papers.rows(ids)] for each in (first, second)))
    assert len(second.view.papers) == PAPERS


def test_a_change_of_nothing_that_the_model_reads_changes_no_answer(base):
    same = stored(datasets.supplemented(base, base, change(base, THEN), None))
    query = Query(base.view.cites[KNOWN - 1])
    assert np.array_equal(*(score(model, query, "best").values for model in (same, base)))


def test_a_model_can_be_built_anew_from_a_supplement(quick):
    anew, ids = stored(extend(quick, TODAY)), TODAY.paper_ids
    assert np.array_equal(*(each.papers.mu[each.view.papers.rows(ids)] for each in (quick, anew)))


def test_a_paper_keeps_its_row_under_a_better_id_and_any_other_loss_takes_a_new_model(base):
    old = THEN.paper_ids[-1]
    renamed = replace(THEN, paper_ids=[*THEN.paper_ids[:-1], "z"])
    found = change(base, renamed, lambda ids: {"z": Paper("z", "", other_ids=(old,))})
    assert found.papers.rows(["z", old]).tolist() == [KNOWN - 1, -1] and len(found.papers) == KNOWN
    for snapshot in (renamed, replace(THEN, descriptions=["Other."] * NEW_DATASET), planted(2 * PAPERS)):
        with pytest.raises(NoSupplement):
            change(base, snapshot, lambda ids: {})


@pytest.fixture(scope="module")
def linking():
    return replace(fit_citation_model(THEN, DirectedSettings(rounds=3), Run())[0], seen=Seen.of(THEN))


@pytest.mark.parametrize(
    "snapshot",
    [
        THEN,
        replace(THEN, titles=["Another title", *THEN.titles[1:]]),
        replace(THEN, uses=THEN.uses[:, THEN.uses[0] != THEN.uses[0, -1]]),
        replace(
            THEN,
            paper_ids=[*THEN.paper_ids, "z"],
            titles=[*THEN.titles, ""],
            abstracts=[*THEN.abstracts, ""],
            years=np.append(THEN.years, 0),
        ),
    ],
    ids=["nothing", "a hub's title", "a paper's last use", "a bare id"],
)
def test_the_least_changes_leave_models_that_answer(base, linking, snapshot):
    using = stored(datasets.supplemented(base, base, change(base, snapshot), None))
    citing = stored(citations.supplemented(linking, linking, change(linking, snapshot), None))
    for row in (0, THEN.uses[0, -1], len(snapshot.paper_ids) - 1):
        assert np.isfinite(score(using, Query(np.array([row, 9])), "best").values).all()
        assert np.isfinite(citing.logits(np.array([row]))).all()
    assert using.view.uses.degrees().sum() == snapshot.uses.shape[1]
    assert citing.literature.titles[0] == snapshot.titles[0]


def test_the_citation_model_places_changed_papers_as_torch_does(linking):
    base = linking
    quick = stored(citations.supplemented(base, base, change(base), None))
    full = extend_citation_model(base, base.encoder, TODAY)
    for paper in (IDLE, *range(KNOWN, PAPERS)):
        for logits in ("logits", "reverse_logits"):
            assert (
                np.corrcoef(*(getattr(each, logits)(np.array([paper])) for each in (quick, full)))[0, 1]
                > 0.99
            )
    for text in ("zebrafish sequel", PLANTED.titles[IDLE]):
        ours, theirs = (each.literature.match(text) for each in (quick, full))
        assert np.array_equal(ours.rows, theirs.rows) and np.allclose(ours.values, theirs.values)
    assert np.array_equal(quick.literature.citations, full.literature.citations)
