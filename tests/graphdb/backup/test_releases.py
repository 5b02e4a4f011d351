"""Backups written by each release. Every later one must open them, so never regenerate one to pass."""

from pathlib import Path

import pytest

from citescout.ingest.importing import import_facts
from citescout.sources.corpus import read_corpus
from citescout.sources.starter_graph import FOLDER, SOURCE
from graphdb import schema
from graphdb.importing import import_release
from graphdb.records import Paper, Source

FIXTURES = sorted(Path(__file__).parent.glob("format-*.backup"))
FORMAT_1 = [path for path in FIXTURES if path.name.startswith("format-1")]
BERT = "arxiv:1810.04805"


@pytest.fixture(params=FIXTURES, ids=lambda path: path.stem)
def restored(request, scout):
    assert scout.restore(request.param).problems == ()
    return scout


def assert_edits_hold(scout):
    datasets = {dataset.id: dataset for dataset in scout.recommend([BERT], k=300, method="vote").datasets}
    assert datasets["squad"].name == "SQuAD, as the lab calls it"
    assert datasets["lab:interviews"].linked
    assert "glue" not in datasets or not datasets["glue"].linked
    assert (
        scout.cypher("MATCH (n:Paper|Dataset) WHERE n.id IN ['cifar-100', 'arxiv:1406.2661'] RETURN n") == []
    )
    assert scout.cypher("MATCH (s:Seminar)-[:DISCUSSED]->(p) RETURN s.held.year AS year, p.id AS id") == [
        {"year": 2024, "id": "arxiv:1706.03762"}
    ]


def test_it_answers_from_its_own_models(restored):
    status = restored.status()
    assert status.model and status.citation_model and status.papers > 150
    assert schema.missing_indexes(restored.graph) == []
    for method in ("best", "hvgae"):
        answer = restored.recommend(["Attention is all you need", BERT], method=method)
        assert (answer.method, len(answer.datasets)) == (method, 10)
    in_cypher = restored.graph.read("retrieval/kl_ranking", papers=["arxiv:1706.03762", BERT], k=1)
    assert in_cypher[0]["id"] == answer.datasets[0].id
    assert len(restored.reading_path(BERT, k=5).papers) >= 5


def test_its_edits_are_there_and_its_ledger_guards_them_from_an_import(restored):
    assert_edits_hold(restored)
    import_release(restored.graph, SOURCE, read_corpus(FOLDER))
    assert_edits_hold(restored)


@pytest.mark.parametrize("restored", FORMAT_1, indirect=True)
def test_only_what_an_earlier_release_would_misread_raises_the_format(restored):
    import_release(restored.graph, SOURCE, read_corpus(FOLDER))
    marker = "MATCH (m:Citescout) RETURN m.format AS format"
    assert restored.cypher(marker) == [{"format": 1}]
    paper = Paper("new", "Reading", "We train and evaluate on the TriviaQA dataset.")
    assert import_facts(restored.graph, Source("added"), [paper], additive=True).mined == 1
    assert restored.cypher(marker) == [{"format": 2}]
    assert_edits_hold(restored)


@pytest.mark.parametrize("restored", sorted({*FIXTURES} - {*FORMAT_1}), indirect=True)
def test_a_mined_use_keeps_its_sentence_and_a_supplement_its_paper(restored):
    (use,) = restored.cypher("MATCH (:Paper {id: 'lab:memo'})-[use:USES]->() RETURN use.quote AS quote")
    assert "TriviaQA" in use["quote"]
    assert len(restored.recommend(["lab:memo"], method="hvgae").datasets) == 10


def test_its_stored_encoder_places_a_new_paper_and_moves_no_other(restored):
    vector = "MATCH (p:Paper {id: $id}) RETURN p.mu AS mu"
    before = restored.cypher(vector, id=BERT)
    restored.cypher(
        "MATCH (b:Paper {id: $id}) CREATE (:Paper {id: 'new', title: 'Reading'})-[:CITES]->(b)",
        id=BERT,
    )
    assert restored.embed().papers >= 1
    assert restored.cypher(vector, id=BERT) == before
    assert len(restored.cypher(vector, id="new")[0]["mu"]) == len(before[0]["mu"])
    assert len(restored.recommend(["new"]).datasets) == 10
