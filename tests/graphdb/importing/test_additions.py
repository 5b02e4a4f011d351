"""A small import compares only what it can affect, and leaves the graph as comparing all of it would."""

import shutil

import pytest

from graphdb.connection import Graph
from graphdb.importing import namesakes
from graphdb.importing.roster import Roster
from graphdb.ledger import releases
from graphdb.ledger.store import Ledger
from graphdb.records import Dataset, Link, MinedUse, Paper
from tests.graphdb.importing.test_histories import PAPERS, WORDS, History, caption_of, id_in, record
from tests.support.contents import contents, links, load, nodes
from tests.support.seeds import SEEDS

AUTHORS = ("Ada Example", "Bo Sample")


def assert_in_line(graph):
    """An empty addition compares the whole graph."""
    before = contents(graph)
    assert not load(graph, "nothing", additive=True).changed and contents(graph) == before


@pytest.fixture
def rosters(monkeypatch):
    """How many nodes each reading of the papers has found."""
    found, enter = [], Roster._enter

    def entering(roster, block, row_of):
        found.extend([len(block["ids"])] * (roster._kind.label == "Paper"))
        enter(roster, block, row_of)

    monkeypatch.setattr(Roster, "_enter", entering)
    return found


@pytest.mark.parametrize("additive", [True, False])
def test_one_more_paper_reads_only_the_nodes_links_and_entries_that_it_concerns(
    graph, monkeypatch, rosters, additive
):
    monkeypatch.setattr(releases, "RECORD_BYTES_PER_ENTRY", 1)
    papers = [Paper(name, f"On {name}") for name in PAPERS]
    cited = [Link("CITES", paper.id, "amber") for paper in papers[1:]]
    load(graph, "lab", *papers, *cited, Link("CITES", "birch", "doi:10.1000/late"))
    pages, read, linking, entries = Graph.pages, Ledger.read, set(), set()
    monkeypatch.setattr(Graph, "pages", lambda *given: linking.update(given[2]) or pages(*given))
    monkeypatch.setattr(Ledger, "read", lambda *given: entries.add(given[1]) or read(*given))

    late = Paper("late", "A late arrival", doi="10.1000/late")
    report = load(graph, "added", late, Link("CITES", "late", "amber"), additive=additive)

    assert len(linking) == 1 and max(rosters) == 2 and sum(key.startswith("papers") for key in entries) == 2
    assert report.added.citations == 2
    assert links(graph) == sorted([*cited, ("CITES", "birch", "late"), ("CITES", "late", "amber")])


def test_a_paper_that_a_curator_made_meanwhile_is_found_with_or_without_the_index(scout, graph):
    load(graph, "lab", *(Paper(name, f"On {name}") for name in PAPERS))
    graph.run_text("CREATE (:Paper {id: 'mine', title: $title})", {"title": caption_of("cedar")})
    load(graph, "first", Paper("first", "An unrelated paper"))
    shutil.rmtree(scout.settings.home / "ledger")
    report = load(
        graph, "second", Paper("new", caption_of("cedar"), "Its abstract."), Link("CITES", "new", "amber")
    )
    assert not report.added.papers and nodes(graph)["mine"]["abstract"] == "Its abstract."
    assert links(graph) == [("CITES", "mine", "amber")]


@pytest.mark.parametrize(("others", "crowd", "merged"), [(3, 300, True), (40, 300, False), (40, 35, False)])
def test_a_near_title_joins_unless_too_many_share_its_start(graph, monkeypatch, others, crowd, merged):
    monkeypatch.setattr(namesakes, "CROWD", crowd)
    title = "Learning to forget old citations in a growing graph"
    alike = [Paper(f"lab:{n}", f"Learning to forget old habit number {n}") for n in range(others)]
    load(graph, "lab", Paper("lab:own", title, year=2020, authors=AUTHORS), *alike)
    longer = Paper("new", f"{title}: a case study", year=2021, authors=AUTHORS)
    assert load(graph, "added", longer, Link("CITES", "new", "lab:own")).added.papers == (not merged)
    assert_in_line(graph)


def test_a_dataset_that_arrives_later_gains_the_uses_that_other_sources_named(graph):
    papers = [Paper(name, f"On {name}") for name in PAPERS]
    load(graph, "lab", *papers, Link("USES", "amber", "kelp"), MinedUse("birch", "kelp", 0.8, "We use it."))
    assert load(graph, "sets", Dataset("kelp", "Kelp")).added.uses == 2
    assert_in_line(graph)
    assert load(graph, "sets").removed.uses == 2 and links(graph) == []


@pytest.mark.parametrize("seed", SEEDS)
def test_comparing_the_whole_graph_after_a_small_import_finds_nothing_left_to_do(graph, seed, monkeypatch):
    load(graph, "lab")
    history = History(graph, seed, monkeypatch)
    history.play(steps=3)
    chance = history.chance
    for work in chance.sample(WORDS, 5):
        new = record(work, id_in(chance.choice(["pwc", "added"]), work), caption_of(work), "")
        starts = [id_in("lab", start) for start in chance.sample(PAPERS, chance.randint(0, 2))]
        said = [Link("CITES" if work in PAPERS else "USES", start, new.id) for start in starts]
        load(graph, "added", new, *said, additive=chance.random() < 0.5)
        assert_in_line(graph)
