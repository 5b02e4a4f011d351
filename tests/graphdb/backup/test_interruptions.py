import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress

import psutil
import pytest

import citescout
from citescout import GraphError
from graphdb.backup.archive import Archive
from graphdb.backup.saving import back_up
from graphdb.server import LocalServer
from tests.support.databases import everything

# The real command, made to wait just before a given query, so that a kill lands where it is aimed.
PAUSING = """
import sys, cypher
from cli.main import main
from graphdb import connection

load, connection.RETRY_SECONDS = cypher.load, 0
def pausing_load(name):
    if name == sys.argv[1]:
        cypher.load = load
        print("paused", flush=True)
        sys.stdin.readline()
    return load(name)
cypher.load = pausing_load
main(sys.argv[2:])
"""


@contextmanager
def paused_at(query, *arguments):
    command = [sys.executable, "-c", PAUSING, f"internal/backup/{query}", "db", *map(str, arguments)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, text=True) as child:
        try:
            assert child.stdout.readline() == "paused\n", child.stderr.read()
            yield child
        finally:
            child.kill()


@pytest.fixture
def states(scout, lab, file):
    """The graph in the backup, and the graph now, which has an edit that no backup has."""
    scout.backup(file)
    backed_up = everything(lab)
    lab.run_text("CREATE (:Dataset {id: 'late', name: 'Added after the backup'})")
    return backed_up, everything(lab)


def assert_noticed_and_nothing_lost(run, file, states):
    for command in (["db", "status"], ["db", "backup", file.with_name("half.backup")]):
        assert "db restore" in run(*command, exit_code=1).stderr
    with citescout.connect() as scout:
        with pytest.raises(GraphError, match="interrupted"):
            scout.cypher("RETURN 1")
        saved = scout.restore(file).saved
        assert everything(scout.graph) == states[0]
        scout.restore(saved)
        assert everything(scout.graph) == states[1]


@pytest.mark.parametrize("query", ["delete_nodes", "create_relationships", "finish"])
def test_a_killed_restore_is_noticed_and_loses_nothing(run, file, states, query):
    with paused_at(query, "restore", file):
        pass
    assert_noticed_and_nothing_lost(run, file, states)


def test_a_server_killed_during_a_restore_loses_nothing(run, scout, file, states):
    server = LocalServer(scout.settings)
    with paused_at("create_relationships", "restore", file) as child:
        psutil.Process(server.folder.read_launch().pid).kill()
        _, errors = child.communicate("\n")
    assert child.returncode == 1
    assert "Traceback" not in errors
    run("db", "start")
    assert_noticed_and_nothing_lost(run, file, states)


def test_a_killed_backup_keeps_the_last_one(file, states):
    last = file.read_bytes()
    with paused_at("nodes", "backup", file):
        pass
    assert file.read_bytes() == last


def test_of_two_restores_at_once_the_later_wins_whole(scout, lab, file, states):
    with paused_at("delete_nodes", "restore", file) as first:
        scout.restore(file)
        _, errors = first.communicate("\n")
    assert "Another restore" in errors
    assert everything(lab) == states[0]


def test_an_edit_just_after_the_graph_is_saved_stops_the_restore(scout, lab, file, states, monkeypatch):
    def back_up_then_edit(*arguments, **options):
        back_up(*arguments, **options)
        lab.run_text("CREATE (:Dataset {id: 'later still'})")

    monkeypatch.setattr("graphdb.backup.restoring.back_up", back_up_then_edit)
    with pytest.raises(GraphError, match="not replaced"):
        scout.restore(file)
    assert scout.status().datasets == 3


def test_a_write_during_a_restore_is_reported_and_saved_by_the_next(scout, lab, file, states):
    with paused_at("create_relationships", "restore", file) as child:
        lab.run_text("CREATE (:Note {text: 'typed in Browser meanwhile'})")
        _, errors = child.communicate("\n")
    assert "Something else wrote" in errors
    scout.restore(file)
    assert everything(lab) == states[0]
    newest = max((scout.settings.home / "backups").iterdir(), key=lambda path: path.stat().st_mtime_ns)
    assert any("Note" in node.labels for node in nodes_of(newest))


def test_backups_that_race_a_writer_are_whole_or_fail(scout, lab, file, monkeypatch):
    monkeypatch.setattr("graphdb.backup.saving.PAUSES", (0,))
    lab.run_text("UNWIND range(1, 500) AS n CREATE (:Tally {round: 0})")

    def write():
        with citescout.connect() as colleague:
            for round in range(1, 30):
                colleague.cypher("MATCH (t:Tally) SET t.round = $round", round=round)
                time.sleep(0.01 * (round % 10))

    writer = threading.Thread(target=write)
    writer.start()
    rounds, finished = [], False
    while not finished:
        finished = not writer.is_alive()
        with suppress(GraphError):
            scout.backup(file)
            rounds.append({node.properties["round"] for node in nodes_of(file) if "Tally" in node.labels})
    assert rounds[-1] == {29}
    assert all(len(seen) == 1 for seen in rounds)


def nodes_of(file):
    with file.open("rb") as opened:
        return [node for batch in Archive(opened).batches(1000, 10**6) for node in batch]
