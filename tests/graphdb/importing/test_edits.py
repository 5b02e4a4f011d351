"""Edits that the random histories leave out."""

import pytest

from graphdb.connection import Graph
from graphdb.importing import Counts, remove_source
from graphdb.importing.links import read_rejections
from graphdb.records import Dataset, Link, Paper
from tests.support.contents import links, load, nodes

A, B, C = (Paper(name, f"A study of {name * 12}", year=2020) for name in "abc")
D = Dataset("d", "Delta")
RELEASE = (A, B, D, Link("CITES", "a", "b"), Link("USES", "a", "d"))


@pytest.fixture(autouse=True)
def imported(graph):
    load(graph, "lab", *RELEASE)


def test_deleted_facts_are_reported_and_restored_on_request(graph):
    graph.run_text("MATCH (b {id: 'b'}), ()-[use:USES]->() DELETE use DETACH DELETE b")
    report = load(graph, "lab", *RELEASE)
    assert (report.skipped_deleted, report.changed) == (Counts(papers=1, citations=1, uses=1), False)
    assert load(graph, "lab", *RELEASE, restore_deleted=True).added == report.skipped_deleted
    assert links(graph) == [("CITES", "a", "b"), ("USES", "a", "d")]


def test_a_field_stays_the_curators_when_the_source_passes_through_their_value(graph):
    graph.run_text("MATCH (p {id: 'a'}) SET p.year = 2018")
    for year in (2018, 2017):
        load(graph, "lab", Paper("a", A.title, year=year))
    assert nodes(graph)["a"]["year"] == 2018


def test_changing_an_id_is_a_delete_and_a_create(graph):
    graph.run_text("MATCH (p {id: 'a'}) SET p.id = 'mine'")
    report = load(graph, "lab", *RELEASE, C, Link("CITES", "c", "a"))
    assert (sorted(nodes(graph)), report.skipped_deleted.papers) == (["b", "c", "d", "mine"], 1)
    remove_source(graph, "lab")
    assert links(graph) == [("CITES", "mine", "b"), ("USES", "mine", "d")]


def test_a_link_made_again_or_annotated_outlasts_its_source(graph):
    graph.run_text(
        "MATCH (a)-[r:CITES]->(b), ()-[use:USES]->() DELETE r CREATE (a)-[:CITES]->(b) SET use.page = 3"
    )
    assert remove_source(graph, "lab").kept == 3
    assert links(graph) == [("CITES", "a", "b"), ("USES", "a", "d")]


def test_mistyped_values_survive_an_update(graph):
    graph.run_text(
        "MATCH (p {id: 'a'}) SET p.year = date('+12000-01-01'), p.doi = 7, p.other_ids = 1.5, p.title = [1]"
    )
    graph.run_text("CREATE (:Paper {id: 5}), (:Paper), (:Dataset {id: 'x', merged_ids: 3, aliases: 'y'})")
    load(graph, "lab", Paper("a", "New", "An abstract", 2021), B)
    (row,) = graph.run_text("MATCH (p {id: 'a'}) RETURN p.year.year, p.doi, p.other_ids, p.title, p.abstract")
    assert tuple(row) == (12000, 7, 1.5, [1], "An abstract")


def test_an_id_that_a_curator_gave_a_paper_attracts_a_later_source(graph):
    graph.run_text("MATCH (p {id: 'a'}) SET p.doi = '10.1000/a'")
    for _ in range(2):
        load(graph, "pwc", Paper("doi:10.1000/a", "Under its published title", "An abstract"))
        assert sorted(nodes(graph)) == ["a", "b", "d"]
        assert (nodes(graph)["a"]["title"], nodes(graph)["a"]["abstract"]) == (A.title, "An abstract")


def test_a_deleted_survivor_takes_what_was_merged_into_it_along(graph):
    graph.write("curation/merge_papers", keep="a", drop="b")
    load(graph, "lab", *RELEASE)
    graph.run_text("MATCH (p {id: 'a'}) DETACH DELETE p")
    for _ in range(2):
        load(graph, "lab", *RELEASE)
        assert list(nodes(graph)) == ["d"]


@pytest.mark.parametrize(
    ("edit", "check"),
    [
        ("MATCH (p {id: 'a'}) SET p.title = 'Mine'", lambda found: found["a"]["title"] == "Mine"),
        ("MATCH (p {id: 'a'}) DETACH DELETE p", lambda found: "a" not in found),
        ("MERGE (p:Paper {id: 'c'}) SET p.title = 'Mine'", lambda found: found["c"]["title"] == "Mine"),
    ],
    ids=["set", "delete", "create"],
)
def test_an_edit_between_any_two_transactions_of_an_import_holds(graph, monkeypatch, edit, check):
    release = (Paper("a", "Newer"), B, C, D, Link("CITES", "a", "c"), Link("CITES", "c", "b"))
    transaction = Graph.transaction
    for moment in range(4, 9):
        graph.run_text("MATCH (n) DETACH DELETE n")
        load(graph, "lab", *RELEASE)
        edits = iter([*[None] * moment, edit])

        def interleaved(graph, work, edits=edits):
            if text := next(edits, None):
                graph.run_text(text)
            return transaction(graph, work)

        with monkeypatch.context() as patch:
            patch.setattr(Graph, "transaction", interleaved)
            load(graph, "lab", *release)
        assert next(edits, "done") == "done"
        assert check(nodes(graph)) and ("CITES", "c", "b") in links(graph)


def test_a_link_rejected_while_the_import_runs_is_not_written(graph, monkeypatch):
    def rejecting(graph):
        rejections = read_rejections(graph)
        graph.write("curation/reject_link", paper="b", kind="CITES", end="a")
        return rejections

    monkeypatch.setattr("graphdb.importing.reconciling.read_rejections", rejecting)
    load(graph, "lab", *RELEASE, Link("CITES", "b", "a"), Link("USES", "b", "d"))
    assert links(graph) == [("CITES", "a", "b"), ("USES", "a", "d"), ("USES", "b", "d")]
