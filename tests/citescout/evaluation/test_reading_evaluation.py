import json

import pytest

from citescout.evaluation.reading_lists import later_bibliographies, read_lists
from graphdb.errors import GraphError, InputError
from tests.support.lineages import lineages, load_lineages, snapshot_of

LISTS = [
    {
        "kind": "topic",
        "source": "a",
        "query": "translation",
        "year": 2016,
        "relevant": ["root", "survey", "absent"],
    },
    {"kind": "paper", "source": "b", "query": "goal", "year": 2015, "relevant": ["subwords"]},
    {"kind": "paper", "source": "b", "query": "absent", "year": 2015, "relevant": ["subwords"]},
]


@pytest.fixture
def lists(tmp_path):
    path = tmp_path / "lists.jsonl"
    path.write_text("".join(f"{json.dumps(entry)}\r\n\r\n" for entry in LISTS), encoding="utf-8-sig")
    return path


def test_the_figures_are_those_of_read_and_later_papers_do_not_move_them(scout, lists):
    load_lineages(scout.graph)
    result = scout.evaluate(task="reading", lists=lists, test_from=2019)
    best = {one.task: one.metrics for one in result.figures if one.method == "best"}
    # The survey is from after the list's year, and the absent paper is no part of the truth.
    assert best["topic"]["recall@20"].mean == 0.5
    path = scout.reading_path("goal", k=100, before=2016).papers
    references = sorted(
        (step for step in path if step.id in path[-1].builds_on), key=lambda step: -step.score
    )
    assert best["paper"]["map"].mean == 1 / (1 + [step.id for step in references].index("subwords"))
    assert 0.5 < best["bibliography"]["recall@20"].mean <= 1
    assert result.notes == ("Left out 1 of 3 lists: the graph lacks their papers.",)

    scout.cypher(
        "MATCH (old:Paper) WHERE old.id IN ['goal', 'attention-3'] WITH collect(old) AS cited "
        "UNWIND range(1, 30) AS n "
        "CREATE (new:Paper {id: 'z' + n, title: 'Subword translation', year: 2022}) "
        "FOREACH (old IN cited | CREATE (new)-[:CITES]->(old))"
    )
    again = scout.evaluate(task="reading", lists=lists, test_from=2019)
    assert [one for one in again.figures if one.method != "random"] == [
        one for one in result.figures if one.method != "random"
    ]


def test_the_commands_print_every_method(scout, run, lists):
    with pytest.raises(GraphError, match="nothing to measure"):
        scout.evaluate(task="reading")
    with pytest.raises(GraphError, match="0 citations"):
        scout.evaluate(task="citations")
    load_lineages(scout.graph)
    printed = run("evaluate", "--task", "reading", "--lists", lists).stdout
    assert all(
        method in printed for method in ("TF-IDF", "BM25 × log citations", "personalised PageRank", "best")
    )
    printed = run("evaluate", "--task", "citations", "--preset", "paper").stdout
    assert all(f"published, similarity {weight}" in printed for weight in ("0 ", "0.5", "0.9"))
    text, directed = json.loads(run("evaluate", "--task", "citations", "--json").stdout)["methods"]
    assert text["direction"] == 0.5 < 0.8 < directed["direction"] and text["auc"] < directed["auc"] < 1
    assert "no gradient" in run("train", "--only", "citations", "--preset", "paper").stdout


def test_a_later_bibliography_hides_a_fifth_of_its_earlier_references():
    papers, citations = lineages()
    years = {paper.id: paper.year for paper in papers}
    later = later_bibliographies(snapshot_of(papers, citations), 2019, seed=0)
    assert len(later) > 10
    for entry in later:
        assert len(entry.relevant) == round(len({*entry.papers, *entry.relevant}) / 5)
        assert not set(entry.papers) & set(entry.relevant)
        assert all(years[id] < 2019 for id in (*entry.papers, *entry.relevant))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "holds no reading lists"),
        ("[1]", "line 1: this is not a JSON object"),
        ('{"kind": "book"}', '"kind" must be'),
        ('{"kind": "topic", "query": "x"}', '"relevant"'),
        ('{"kind": "topic", "query": "x", "relevant": ["a"], "year": "soon"}', "four digits"),
    ],
)
def test_a_faulty_list_is_named(tmp_path, line, message):
    (tmp_path / "lists.jsonl").write_text(line)
    with pytest.raises(InputError, match=message):
        read_lists(tmp_path / "lists.jsonl")
