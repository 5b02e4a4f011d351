import numpy as np
import pytest

from citescout.models.literature import Literature, is_expository
from citescout.reading.scoring.planning import ReadingQuestion, rank
from citescout.text.words import TextIndex, text_of
from graphdb.records import Paper
from tests.support.lineages import lineages, snapshot_of

PAPERS, CITATIONS = lineages()
BY_ID = {paper.id: paper for paper in PAPERS}
QUESTIONS = [
    ReadingQuestion((BY_ID["goal"],), single=True),
    ReadingQuestion((BY_ID["encoder"],), single=True, further=True),
    ReadingQuestion((BY_ID["goal"], BY_ID["translation-9"])),
    ReadingQuestion(topic="translation, attention"),
]


def worth_by_id(literature, question):
    ranking = rank(literature, question, None)
    worth = {literature.papers[row]: ranking.worth[row] for row in ranking.candidates()}
    assert len(worth) > 5
    return worth


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_cut_off_leaves_no_trace_of_later_papers(question):
    snapshot = snapshot_of(PAPERS, CITATIONS)
    never_seen = worth_by_id(Literature.of(snapshot.restrict(2017)), question)
    assert worth_by_id(Literature.of(snapshot).before(2017), question) == pytest.approx(never_seen)
    assert worth_by_id(Literature.of(snapshot), question) != pytest.approx(never_seen)


@pytest.mark.parametrize("question", QUESTIONS)
def test_an_updated_literature_ranks_as_one_built_anew(question):
    then = [pair for pair in CITATIONS if "goal" not in pair] + [("encoder", "vision-0")]
    old = Literature.of(snapshot_of([paper for paper in PAPERS if paper.id != "goal"], then))
    cites = {one: [cited for citing, cited in CITATIONS if citing == one] for one in ("goal", "encoder")}
    cited_by = {"goal": [citing for citing, cited in CITATIONS if cited == "goal"]}
    updated = old.updated([BY_ID["goal"]], cites, cited_by)
    anew = Literature.of(snapshot_of(PAPERS, CITATIONS))
    assert worth_by_id(updated, question) == pytest.approx(worth_by_id(anew, question))


def test_new_papers_can_be_laid_over_a_supplement():
    literature = Literature.of(snapshot_of(PAPERS[:-2], []))
    for paper in PAPERS[-2:]:
        literature = literature.updated([paper], {}, {})
    anew = Literature.of(snapshot_of(PAPERS, []))
    for paper in PAPERS[-3:]:
        ours, theirs = (each.match(paper.title)[each.rows([paper.id])] for each in (literature, anew))
        assert ours == pytest.approx(theirs)


def test_matching_is_bm25():
    papers = [Paper("a", "cats and dogs", "dogs bark"), Paper("b", "dogs"), Paper("c", "birds", "cats")]
    expected = TextIndex.of(text_of(paper.title, paper.abstract) for paper in papers).scores("dogs cats dogs")
    np.testing.assert_allclose(
        Literature.of(snapshot_of(papers, [])).match("dogs cats dogs")[[0, 1, 2]], expected, rtol=1e-6
    )


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("A Comprehensive Survey on Graph Neural Networks", True),
        ("Graph neural networks: A review of methods and applications", True),
        ("Reinforcement learning: An introduction", True),
        ("Tutorial on Variational Autoencoders", True),
        ("Introduction to information retrieval", True),
        ("Mining product review sentiment", False),
        ("Automatic survey generation", False),
        ("Introduction to the CoNLL-2003 Shared Task", False),
    ],
)
def test_expository_titles(title, expected):
    assert is_expository(title) == expected
