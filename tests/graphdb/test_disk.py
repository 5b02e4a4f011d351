import re
from types import SimpleNamespace

import psutil
import pytest

from graphdb import disk
from graphdb.errors import DiskError
from graphdb.records import Paper
from tests.support.contents import load, nodes


@pytest.fixture
def free(monkeypatch):
    """Set the free space of every disk, in megabytes."""
    return lambda size: monkeypatch.setattr(
        psutil, "disk_usage", lambda _: SimpleNamespace(free=size * 10**6)
    )


def test_needs_on_one_disk_add_up_and_the_refusal_names_them(free, tmp_path):
    free(1500)
    needs = (tmp_path / "not" / "yet", 10**9), (tmp_path, 8 * 10**8)
    disk.require("Training", needs[0], (None, 10**12))
    with pytest.raises(
        DiskError, match=rf"1\.9 GB on the disk of {re.escape(str(tmp_path))}.*1\.5 GB.*Free 400 MB"
    ):
        disk.require("Training", *needs)


def test_a_full_disk_stops_each_command_before_it_writes(scout, free, tmp_path):
    load(scout.graph, "lab", Paper("a", "A paper"))
    scout.backup(backup := tmp_path / "graph.backup")
    before, files = nodes(scout.graph), set(tmp_path.rglob("*"))
    free(1)
    for work in (
        lambda: load(scout.graph, "lab", Paper("b", "Another paper")),
        lambda: scout.backup(tmp_path / "another.backup"),
        lambda: scout.restore(backup),
        lambda: scout.export(tmp_path / "corpus"),
        lambda: disk.require_for_training(scout.graph, scout.settings.home, 10),
    ):
        with pytest.raises(DiskError, match="1 MB free"):
            work()
    assert (nodes(scout.graph), set(tmp_path.rglob("*"))) == (before, files)
