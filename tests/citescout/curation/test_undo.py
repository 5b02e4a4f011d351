"""Every edit can be taken back exactly, whatever made the nodes."""

import json
import random
from contextlib import suppress

import pytest

import cypher
from citescout.curation import unmerging
from graphdb.errors import InputError
from graphdb.records import Dataset, Link, MinedUse, Paper
from tests.support.contents import contents, links, load, nodes
from tests.support.databases import everything
from tests.support.seeds import SEEDS

PAPERS, DATASETS = ["a", "b", "c", "e"], ["glue", "mnli", "coco"]
RELEASE = (
    Paper("a", "Amber", "About amber.", 2015),
    Paper("b", "Birch", "About birch.", doi="10.1000/b"),
    Paper("c", "Cedar"),
    Paper("e", "Estuary"),
    Dataset("glue", "GLUE"),
    Dataset("mnli", "MultiNLI", ("MNLI",), "Pairs of sentences."),
    Dataset("coco", "COCO", description="Pictures."),
    *(Link("CITES", *pair) for pair in ("ab", "ca", "cb", "eb")),
    *(Link("USES", *pair) for pair in (("a", "glue"), ("a", "mnli"), ("b", "mnli"), ("c", "coco"))),
)
BY_HAND = """MATCH (a {id: 'a'}), (b {id: 'b'}), (mnli {id: 'mnli'}), (b)-[use:USES]->(mnli)
SET a.note = 'one', b.note = 'two', b:Read, b.seen = date('+12000-01-01'), b.odd = [0.0 / 0.0], b.mu = [1.0],
    mnli.description = 'Our words.', use.chance = 0.9, use.quote = 'We use MNLI.'
CREATE (:Project {since: duration('P1M')})-[:NEEDS {by: 2026}]->(mnli), (b)-[:LIKE]->(b), (b)-[:LIKE]->(a),
       (a)-[:USES {page: 3}]->(:Dataset:Private {id: 'ours', name: 'Ours', description: 'Made here.'})
"""


@pytest.fixture
def curator(scout):
    load(scout.graph, "lab", *RELEASE)
    return scout.curate()


@pytest.mark.parametrize("seed", SEEDS)
def test_undoing_random_edits_gives_the_identical_database_at_each_step(curator, graph, seed):
    graph.run_text(BY_HAND)
    chance, papers, datasets = random.Random(seed), [*PAPERS], [*DATASETS, "ours"]
    pick = chance.choice

    def merge_in_browser():
        keep, drop = chance.sample(papers, 2)
        graph.run_text(cypher.load("curation/merge_papers"), {"keep": keep, "drop": drop})

    edits = [
        lambda: papers.append(curator.add_paper(f"Paper {chance.random()}", year=2020).id),
        lambda: datasets.append(curator.add_dataset(f"Set {chance.random()}", tasks="x; y").id),
        lambda: curator.accept(pick(papers), pick(papers + datasets)),
        lambda: curator.reject(pick(papers), pick(papers + datasets)),
        lambda: curator.rename(pick(papers + datasets), f"Name {chance.random()}"),
        lambda: curator.set(pick(datasets), "description", pick(["", "New."])),
        lambda: curator.delete(pick(papers + datasets)),
        lambda: curator.merge(*chance.sample(datasets, 2)),
        lambda: curator.unmerge(pick([row[0] for row in graph.run_text(survivors)] or ["none"])),
        merge_in_browser,
    ]
    survivors = "MATCH (n:Paper|Dataset) WHERE n.merged_ids IS NOT NULL RETURN n.id ORDER BY n.id"
    states = [everything(graph)]
    for edit in chance.sample(edits * 3, 30):
        with suppress(InputError):
            edit()
        if len(curator.history(100).history) == len(states):
            states.append(everything(graph))
    assert len(states) > 15 and states.pop() == everything(graph)
    while states:
        curator.undo()
        assert everything(graph) == states.pop()
    with pytest.raises(InputError, match="no edit to undo"):
        curator.undo()


def test_a_merge_keeps_what_was_made_by_hand_and_unmerge_parts_it_again(curator, graph):
    graph.run_text(BY_HAND)
    before = everything(graph)
    curator.merge("coco", "mnli")
    curator.merge("coco", "ours")
    coco = nodes(graph, "Private")["coco"]
    assert (coco["description of mnli"], coco["description of ours"]) == ("Our words.", "Made here.")
    moved = [row[0] for row in graph.run_text("MATCH ()-[r]->({id: 'coco'}) RETURN properties(r)")]
    assert {"imported": True, "chance": 0.9, "quote": "We use MNLI."} in moved and {"by": 2026} in moved
    assert "Ours [ours]" in curator.unmerge("coco").message
    graph.run_text("MATCH (n:CitescoutEdit|CitescoutCopy) DETACH DELETE n")
    assert everything(graph) == before


def test_merges_that_moved_the_same_link_come_apart_in_any_order(curator, graph):
    before = contents(graph)
    curator.merge("c", "b")
    second = curator.merge("coco", "mnli").edit
    merged = everything(graph)
    curator.undo(curator.unmerge("c").edit)
    assert everything(graph) == merged
    curator.unmerge("c")
    assert {("USES", "b", "coco"), ("USES", "c", "coco")} <= set(links(graph))
    curator.unmerge("coco")
    assert contents(graph) == before and second in [past.edit for past in curator.history().history]


@pytest.mark.parametrize(
    ("pair", "quotes"),
    [
        (("glue", "mnli"), {"a glue": "On a mnli.", "b glue": "On b glue.", "b coco": "On b coco."}),
        (("mnli", "glue"), {"a mnli": "On a mnli.", "b mnli": "On b glue.", "b coco": "On b coco."}),
        (("a", "b"), {"a glue": "On b glue.", "a mnli": "On a mnli.", "c mnli": "On c mnli."}),
    ],
)
def test_a_merge_over_mined_links_is_undone_with_every_chance_and_quote(scout, graph, pair, quotes):
    """Stated, likely and doubtful uses meet, on either end of the links."""
    chances = {"a glue": 0.6, "a mnli": 0.9, "b glue": 0.8, "b mnli": 0.2, "c mnli": 0.7}
    chances |= {"e glue": 0.3, "e mnli": 0.4, "b coco": 0.7}
    mined = [MinedUse(*ends.split(), chance, f"On {ends}.", "Data") for ends, chance in chances.items()]
    release = (*RELEASE[:7], Link("USES", "c", "glue"), Link("USES", "a", "coco"), *mined)
    query = "MATCH (p:Paper)-[r]->(d:Dataset) RETURN p.id + ' ' + d.id AS ends, type(r), properties(r)"

    def found():
        return sorted(map(tuple, graph.run_text(query)), key=lambda row: row[:2])

    load(graph, "lab", *release)
    curator, before, whole = scout.curate(), found(), everything(graph)
    curator.merge(*pair)
    uses = {ends: link.get("quote") for ends, kind, link in found() if kind == "USES"}
    assert uses == {"a coco": None, "c mnli" if pair[0] == "mnli" else "c glue": None} | quotes
    assert len({ends for ends, _, _ in found()}) == len(found())
    curator.undo()
    assert everything(graph) == whole

    curator.merge(*pair)
    load(graph, "lab", *release)
    curator.undo()
    assert found() == before
    load(graph, "lab", *release)
    assert found() == before


def test_a_merge_revives_no_rejected_use(curator, graph):
    curator.reject("a", "glue")
    curator.merge("glue", "mnli")
    load(graph, "lab", *RELEASE)
    assert ("USES", "a", "glue") not in links(graph) and ("USES", "b", "glue") in links(graph)
    curator.unmerge("glue")
    assert ("USES", "a", "mnli") in links(graph)


def test_edits_are_undone_after_imports_and_a_restore_and_sources_count_again(
    scout, curator, graph, tmp_path
):
    curator.add_dataset("Ours", id="ours")
    graph.run_text("MATCH ({id: 'e'})-[link]->() DELETE link")
    before = contents(graph)
    edits = [
        curator.merge("a", "b"),
        curator.merge("ours", "mnli"),
        curator.rename("c", "Mine"),
        curator.reject("e", "glue"),
        curator.delete("coco"),
    ]
    load(graph, "lab", *RELEASE[:2], Paper("c", "Cedar", year=2001), *RELEASE[3:])
    load(graph, "lab", *RELEASE)
    scout.backup(tmp_path / "graph.backup")
    scout.restore(tmp_path / "graph.backup")
    for edit in reversed(edits):
        curator.undo(edit.edit)
    assert contents(graph) == before
    for _ in range(2):
        load(graph, "lab", *RELEASE)
        assert contents(graph) == before
    newer = (Paper("a", "Amber", doi="10.1000/a"), Paper("b", "Birch, revised"), Paper("c", "Cedar, revised"))
    load(graph, "lab", *newer, *RELEASE[3:], Link("USES", "e", "glue"))
    assert [nodes(graph)[id].get("doi") or nodes(graph)[id]["title"] for id in "abc"] == [
        "10.1000/a",
        "Birch, revised",
        "Cedar, revised",
    ]
    assert ("USES", "e", "glue") in links(graph)


@pytest.mark.parametrize("keeps_old_id", [True, False])
def test_rejections_follow_a_paper_to_its_new_id(curator, graph, keeps_old_id):
    new, namesake = "arxiv:1901.00001", Dataset("b", "Bees")
    load(graph, "lab", *RELEASE, namesake)
    edits = [curator.reject(*pair) for pair in (("c", "Birch"), ("Birch", "glue"), ("Birch", "coco"))]
    curator.reject("a", "Bees")
    load(graph, "better", Paper(new, "Birch", doi="10.1000/b"))
    if not keeps_old_id:
        load(graph, "lab", *(fact for fact in RELEASE if fact != RELEASE[1]), namesake)
    assert ("b" in nodes(graph, "Paper")[new].get("other_ids", ())) == keeps_old_id
    names = {(one.title, one.end_name) for one in curator.rejected().rejected}
    assert names == {("Cedar", "Birch"), ("Birch", "GLUE"), ("Birch", "COCO"), ("Amber", "Bees")}
    curator.undo(edits[0].edit)
    curator.undo(edits[1].edit)
    curator.accept(new, "coco")
    assert [(one.paper, one.end, one.end_name) for one in curator.rejected().rejected] == [("a", "b", "Bees")]
    assert ("CITES", "c", new) in links(graph)
    load(graph, "later", Link("USES", new, "glue"), additive=True)
    assert ("USES", new, "glue") in links(graph)


def test_a_rejection_stays_with_its_paper_when_one_work_becomes_two(curator, graph):
    load(graph, "more", Paper('z "1\\', "Yew", doi="10.1000/y"), Link("USES", 'z "1\\', "glue"))
    curator.reject("Yew", "glue")
    load(graph, "better", Paper("arxiv:1901.00001", "Yew", doi="10.1000/y"))
    assert [one.title for one in curator.rejected().rejected] == ["Yew"]
    load(graph, "more", Paper('z "1\\', "Zinnia", doi="10.1000/z"), Link("USES", 'z "1\\', "glue"))
    assert [(one.paper, one.title) for one in curator.rejected().rejected] == [('z "1\\', "Zinnia")]
    assert ("USES", 'z "1\\', "glue") not in links(graph)


def test_an_earlier_edit_is_undone_unless_a_later_one_builds_on_it(run, curator, graph):
    added = json.loads(run("curate", "--json", "add-dataset", "Ours").stdout)["edit"]
    renamed, used = curator.rename("a", "Mine").edit, curator.add_use("a", "Ours").edit
    assert used in run("curate", "undo", added, exit_code=1).output
    graph.run_text("MATCH (p {id: 'a'}) SET p.title = 'Theirs'")
    assert "title of Paper a has been set again" in run("curate", "undo", renamed, exit_code=1).output
    graph.run_text("MATCH (p {id: 'a'}) SET p.title = 'Mine'")
    run("curate", "undo", renamed)
    assert nodes(graph)["a"]["title"] == "Amber" and ("USES", "a", "lab:ours") in links(graph)
    listed = run("curate", "history").stdout
    assert renamed not in listed and listed.index(used) < listed.index(added)
    assert "No edit has the id" in run("curate", "undo", renamed, exit_code=1).output


def test_a_merge_without_a_record_is_rebuilt_from_the_sources_even_after_a_kill(curator, graph, monkeypatch):
    curator.merge("glue", "mnli")
    curator.merge("coco", curator.add_dataset("Ours").id)
    graph.run_text("MATCH (n:CitescoutEdit|CitescoutCopy) DETACH DELETE n")
    load(graph, "lab", *RELEASE)
    before = nodes(graph)
    with pytest.raises(InputError, match="No source describes lab:ours"):
        curator.unmerge("coco")
    assert nodes(graph) == before

    def killed(graph):
        if "merged_ids" not in nodes(graph)["glue"]:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(unmerging, "_import_nothing", killed)
        curator.unmerge("glue")
    assert "[mnli]" in curator.unmerge("glue").message
    assert ("USES", "b", "mnli") in links(graph) and ("USES", "b", "glue") not in links(graph)


def test_a_node_with_an_empty_id_stops_no_unmerge(curator, graph):
    graph.run_text("MATCH (d {id: 'mnli'}) CREATE (:Paper {id: '', title: 'Nameless'})-[:USES]->(d)")
    before = contents(graph)
    curator.merge("glue", "mnli")
    curator.unmerge("glue")
    assert contents(graph) == before
    curator.merge("glue", "mnli")
    graph.run_text("MATCH (n:CitescoutEdit|CitescoutCopy) DETACH DELETE n")
    assert "[mnli]" in curator.unmerge("glue").message
