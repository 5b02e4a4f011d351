"""Each pair of commands waits, or refuses with a reason."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

import pytest

import citescout
from citescout import GraphError, InputError
from citescout.ingest.origins import list_origins
from citescout.models.coverage import coverage
from citescout.models.seen import Seen
from graphdb import locking
from graphdb.connection import Transaction
from graphdb.progress import listening
from graphdb.records import Link, Paper
from graphdb.sources import STARTER
from tests.support.contents import links, load, nodes
from tests.support.databases import everything

FACTS = Paper("a", "Alpha"), Paper("b", "Beta"), Link("CITES", "a", "b")


@dataclass(frozen=True)
class Fitted:
    around: str | None = None
    seen: Seen | None = None


def corpus(folder, *rows):
    folder.mkdir(parents=True)
    (folder / "papers.csv").write_text("\n".join(["id,title", *rows]))
    return folder


@contextmanager
def half_imported(monkeypatch, graph, then=lambda: None):
    """An import, in a thread, that has written its papers and none of its links until the block ends."""
    run, reached, go = Transaction.run, threading.Event(), threading.Event()

    def pausing(tx, name, /, **parameters):
        if name.endswith("create_links"):
            reached.set()
            go.wait(60)
            then()
        return run(tx, name, **parameters)

    with monkeypatch.context() as patch, ThreadPoolExecutor(1) as pool:
        patch.setattr(Transaction, "run", pausing)
        patch.setattr(locking, "PATIENCE_SECONDS", 0.2)
        importing = pool.submit(load, graph, "new", *FACTS)
        assert reached.wait(60)
        try:
            yield go, importing
        finally:
            go.set()


@pytest.mark.parametrize("command", ["restore", "backup", "export", "merge"])
def test_a_command_waits_for_an_import_and_says_so(scout, graph, monkeypatch, tmp_path, command):
    load(graph, "old", Paper("x", "Old"), Paper("y", "Older"))
    scout.backup(file := tmp_path / "old.backup")
    work = {
        "restore": lambda: scout.restore(file).saved and nodes(graph).keys() == {"x", "y"},
        "backup": lambda: scout.backup(file).relationships == len(graph.run_text("MATCH ()-->() RETURN 1")),
        "export": lambda: scout.export(tmp_path / "corpus").citations == 1,
        "merge": lambda: scout.curate().merge("x", "y") and links(graph) == [("CITES", "a", "b")],
    }[command]
    heard = []
    with half_imported(monkeypatch, graph) as (go, importing):

        def hear(note):
            heard.append(note)
            if "Waiting" in note:
                go.set()

        with listening(hear):
            assert work()
    assert importing.result().papers == 2
    assert "An import is under way. Waiting for it to finish." in heard


def test_readers_are_told_of_an_interrupted_import_and_do_not_credit_it(scout, graph, monkeypatch, tmp_path):
    load(graph, STARTER, Paper("x", "Old"))
    with half_imported(monkeypatch, graph, then=lambda: 1 / 0):
        pass
    for read in (
        lambda: scout.search("old"),
        lambda: scout.show("x"),
        lambda: scout.match("x"),
        scout.status,
    ):
        heard = []
        with listening(heard.append):
            read()
        assert sum("half-imported" in note and "new" in note for note in heard) == 1
    assert scout.status().unfinished == "new"
    assert [source.name for source in coverage(scout).sources] == [STARTER]
    with pytest.raises(GraphError, match="needs the whole graph"):
        scout.export(tmp_path / "corpus")
    assert not (tmp_path / "corpus").exists()

    load(graph, "new", *FACTS)
    assert [source.name for source in coverage(scout).sources] == ["new"]
    assert scout.status().unfinished is None


@pytest.mark.parametrize("change", ["restore", "first import", "addition"])
def test_a_training_is_published_unless_its_graph_was_replaced(scout, graph, monkeypatch, tmp_path, change):
    load(graph, STARTER, *FACTS)
    scout.backup(file := tmp_path / "graph.backup")

    def fit(*arguments):
        with citescout.connect() as colleague:
            if change == "restore":
                colleague.restore(file)
            else:
                load(colleague.graph, "lab", Paper("c", "Gamma"), additive=change == "addition")
        return Fitted(), None

    monkeypatch.setattr("citescout.training.stages.fit_citation_model", fit)
    monkeypatch.setattr("citescout.training.stages.with_titles", lambda model, meanings: model)
    if change == "addition":
        scout.train(only="citations")
    else:
        with pytest.raises(GraphError, match="has since replaced"):
            scout.train(only="citations")
    assert (scout.model("citations", Fitted) is not None) == (change == "addition")


def test_two_folders_of_one_name_that_are_imported_at_once_are_both_kept(scout, graph, monkeypatch, tmp_path):
    folders = [corpus(tmp_path / name / "corpus", f"{name}:1,Paper of {name}") for name in "AB"]
    together, writing = threading.Barrier(2, timeout=60), locking.writing

    def meeting(*arguments):
        together.wait()
        return writing(*arguments)

    monkeypatch.setattr(locking, "writing", meeting)
    with ThreadPoolExecutor() as pool:
        assert {done.source for done in pool.map(scout.load, folders)} == {"corpus", "corpus-2"}
    assert nodes(graph).keys() == {"A:1", "B:1"}


def test_a_refused_import_changes_nothing(scout, graph, tmp_path):
    fruits, metals = ("apple", "pear", "plum", "cherry", "fig"), ("iron", "copper", "zinc", "tin", "lead")
    scout.load(corpus(tmp_path / "n1", *(f"{n},Growing the {word}" for n, word in enumerate(fruits))))
    scout.load(second := corpus(tmp_path / "n2", "own:1,Another paper"))
    before = everything(graph)
    clashing = corpus(tmp_path / "n3", *(f"{n},Smelting {word} ores" for n, word in enumerate(metals)))
    with pytest.raises(InputError):
        scout.load(clashing, name="n2")
    assert everything(graph) == before
    assert list_origins(graph)[1].path == str(second)
