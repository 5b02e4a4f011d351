"""How a training runs: interrupted, on two ranks, on a neighbourhood, and again by `update`."""

import json
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import psutil
import pytest

from citescout import CitescoutError
from citescout.models.around import Neighbourhood
from citescout.models.citations import CitationModel
from citescout.models.datasets import Recommender
from citescout.training import citations as citation_training
from citescout.training import stages as training
from graphdb.models.manifest import published
from tests.support.fields import load_fields
from tests.support.planted import brief_training  # noqa: F401
from trainer.array_files import digest
from trainer.checkpoints import Checkpoints

pytestmark = pytest.mark.usefixtures("brief")
ROOT = Path(__file__).parents[3]
# What the `brief` fixture does, for a process of its own.
BRIEF = """
import dataclasses
from citescout.training import citations as citation_training, stages as training
from trainer.hvgae.settings import PRESETS
PRESETS["default"] = dataclasses.replace(PRESETS["default"], steps=20)
training.citation_settings = lambda *_: citation_training.DirectedSettings(rounds=5)
"""
STALLING = """
import sys
import citescout
from trainer import checkpoints, descent

def save_then_stall(self, name, value, save=checkpoints.Checkpoints.save):
    save(self, name, value)
    if name.startswith("steps"):
        print(len(value.losses), flush=True)
        sys.stdin.read()

checkpoints.Checkpoints.save, descent.SECONDS_BETWEEN_CHECKPOINTS = save_then_stall, 0
citescout.connect().train()
"""


@pytest.fixture
def brief(scout, brief_training, monkeypatch):  # noqa: F811
    def settings(preset, weight):
        full = citation_training.citation_settings(preset, weight)
        return replace(full, epochs=5) if preset == "paper" else replace(full, rounds=5)

    monkeypatch.setattr(training, "citation_settings", settings)
    load_fields(scout.graph)
    yield
    shutil.rmtree(scout.settings.home / "checkpoints", ignore_errors=True)


def models(scout):
    return scout.model("datasets", Recommender), scout.model("citations", CitationModel)


def checkpoints(scout):
    return list(scout.settings.home.glob("checkpoints/*/"))


def interrupt_after(monkeypatch, is_last):
    """Ctrl-C just after each checkpoint whose name passes. The list fills with the paths of all."""
    saved, save = [], Checkpoints.save

    def interrupting(self, name, value):
        save(self, name, value)
        saved.append(self.folder / name)
        if is_last(name):
            raise KeyboardInterrupt

    monkeypatch.setattr(Checkpoints, "save", interrupting)
    return saved


def test_a_training_killed_and_then_interrupted_at_every_stage_gives_the_unbroken_models(
    scout, monkeypatch, caplog
):
    caplog.set_level("INFO", "citescout")
    command, pipe = [sys.executable, "-c", BRIEF + STALLING], subprocess.PIPE
    with subprocess.Popen(command, cwd=ROOT, stdin=pipe, stdout=pipe, text=True) as process:
        steps = process.stdout.readline()
        process.kill()
    assert steps == "1\n" and not published(scout.graph)

    with monkeypatch.context() as patch:
        saved, result = interrupt_after(patch, lambda name: True), None
        while not result and len(saved) == len(set(saved)):
            with suppress(KeyboardInterrupt):
                result = scout.train()
    assert result, f"{saved[-1].name} was computed twice"
    assert caplog.text.count("Resuming") == len(saved) + 1 > 4 and not checkpoints(scout)
    resumed = list(map(digest, models(scout)))
    assert scout.train().datasets == result.datasets
    assert list(map(digest, models(scout))) == resumed


@pytest.mark.parametrize(
    "change",
    ["MATCH (p:Paper {id: 'hub'}) SET p.abstract = 'New'", "MATCH (m:Citescout) REMOVE m.model_citations"],
)
def test_a_checkpoint_is_not_trusted_once_the_graph_or_the_published_model_changed(
    scout, monkeypatch, change
):
    saved = interrupt_after(monkeypatch, lambda name: name == "citations")
    for _ in range(2):
        with pytest.raises(KeyboardInterrupt):
            scout.train(only="citations")
        assert "citations" in published(scout.graph) and len(checkpoints(scout)) == 1
        scout.cypher(change)
    assert [path.name for path in saved].count("citations") == 2


def test_a_training_that_would_fill_the_disk_is_not_begun(scout, monkeypatch):
    monkeypatch.setattr(training, "CHECKPOINT_BYTES_PER_NODE", 10**15)
    with pytest.raises(CitescoutError, match="Training needs about"):
        scout.train()
    assert not published(scout.graph)


def test_two_ranks_train_as_well_as_one_and_one_of_them_publishes_and_prints(scout, tmp_path):
    script = tmp_path / "brief_citescout.py"
    script.write_text(BRIEF + "from cli.launch import launch\nlaunch()")
    command = [sys.executable, script, "train", "--processes", "2", "--json"]
    listening = set()
    with psutil.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                sockets = [
                    s for p in (process, *process.children(recursive=True)) for s in p.net_connections()
                ]
                listening |= {socket.laddr.ip for socket in sockets if socket.status == psutil.CONN_LISTEN}
            time.sleep(0.2)
        output, errors = process.communicate()
    assert process.returncode == 0, errors
    assert listening == {"127.0.0.1"} and "leaked" not in errors
    report = json.loads(output)
    assert report["ranks"] == 2 and published(scout.graph).keys() == {"datasets", "citations"}
    together, alone = digest(models(scout)[0]), scout.train(only="datasets").datasets.held_out
    assert together != digest(models(scout)[0])
    assert (
        report["datasets"]["held_out"]["hvgae"] == pytest.approx(alone.hvgae, abs=0.05) and alone.hvgae > 0.9
    )


def test_a_neighbourhoods_model_replaces_every_vector_and_says_what_it_knows(scout, run, tmp_path):
    scout.cypher("MATCH (hub:Paper {id: 'hub'}) DETACH DELETE hub")
    scout.train(only="datasets")
    titles = scout.cypher("MATCH (p:Paper) WHERE p.id IN ['speech-8', 'speech-9'] RETURN p.title AS title")
    (tmp_path / "mine.txt").write_text("\n".join(row["title"] for row in titles))
    assert (
        "within 3 hops of 2 chosen papers"
        in run("train", "--around", tmp_path / "mine.txt", "--hops", 3).stdout
    )
    assert {model.around for model in models(scout)} == {Neighbourhood(("speech-8", "speech-9"), 3)}

    scout.embed()
    with_vectors = scout.cypher(
        "MATCH (n) WHERE n.mu IS NOT NULL RETURN DISTINCT split(n.id, '-')[0] AS field"
    )
    assert with_vectors == [{"field": "speech"}]
    for paper, method in (("speech-8", "best"), ("vision-8", "vote")):
        answer = scout.recommend(paper)
        assert answer.method == method and answer.datasets[0].id.startswith(paper[:6])
        for notes in (answer.notes, scout.reading_path(paper).notes):
            assert any("The model knows only" in note for note in notes)
    assert "lags" not in run("doctor").stdout and "within 3 hops" in run("db", "status").stdout


def test_update_trains_each_model_as_it_was_last_trained(scout, tmp_path):
    (tmp_path / "papers.csv").write_text("id,title,year\nnew,A paper of a source that can be updated,2020\n")
    scout.load(tmp_path)
    train = partial(scout.train, preset="paper", hops=1)
    train(only="citations", around="vision-8", similarity_weight=0.9)
    train(only="datasets", around="speech-8", preset="default")
    earlier = published(scout.graph)
    assert scout.update().trained
    assert all(manifest.id != earlier[name].id for name, manifest in published(scout.graph).items())
    datasets, citations = models(scout)
    assert (datasets.encoder.preset, datasets.around) == ("default", Neighbourhood(("speech-8",), 1))
    assert (citations.preset, citations.similarity_weight) == ("paper", 0.9)
    assert citations.around == Neighbourhood(("vision-8",), 1)
