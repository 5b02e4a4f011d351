import tracemalloc
from dataclasses import dataclass

import numpy as np
import pytest

from graphdb.errors import DiskError
from trainer.checkpoints import Checkpoints, kept_in


@dataclass(frozen=True)
class Numbers:
    values: np.ndarray
    name: str = "é\n"


def numbers():
    return Numbers(np.arange(1000))


def interrupt():
    raise KeyboardInterrupt


def leave_a_stage(folder, key):
    with pytest.raises(KeyboardInterrupt), kept_in(folder, key) as checkpoints:
        checkpoints.stage("first", Numbers, numbers)
        checkpoints.stage("second", Numbers, interrupt)


def files(folder):
    return sorted(path.name for path in folder.rglob("*.arrays"))


def test_a_finished_stage_is_not_computed_again_and_success_leaves_nothing(tmp_path, caplog):
    caplog.set_level("INFO", "citescout")
    leave_a_stage(tmp_path, "key")
    assert "Resuming" not in caplog.text
    with kept_in(tmp_path, "key") as checkpoints:
        kept = checkpoints.stage("first", Numbers, lambda: pytest.fail("computed again"))
    assert np.array_equal(kept.values, numbers().values) and kept.name == "é\n"
    assert "Resuming" in caplog.text and not files(tmp_path)


def test_a_finished_stage_replaces_those_inside_it(tmp_path):
    checkpoints = Checkpoints(tmp_path)
    checkpoints.stage("outer", Numbers, lambda: checkpoints.stage("inner", Numbers, numbers))
    assert files(tmp_path) == ["outer.arrays"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-100],
        lambda data: data[:-100] + b"\xff" + data[-99:],
        lambda data: bytes(len(data)),
        lambda data: data.replace(b"<i8", b"|O8"),
        lambda data: data.replace(b"[1000]", b"[100000000000000000]"),
        lambda data: data.replace(b'"array": 0', b'"array": 7'),
    ],
)
def test_a_damaged_checkpoint_is_removed_and_not_used(tmp_path, damage):
    checkpoints, file = Checkpoints(tmp_path), tmp_path / "stage.arrays"
    checkpoints.save("stage", numbers())
    file.write_bytes(damage(file.read_bytes()))
    assert checkpoints.load("stage", Numbers) is None and not file.exists()


def test_another_trainings_checkpoint_is_removed_and_not_used(tmp_path):
    leave_a_stage(tmp_path, "old")
    with kept_in(tmp_path, "new") as checkpoints:
        assert not files(tmp_path) and checkpoints.load("first", Numbers) is None


@pytest.mark.parametrize("key", ["same", "other"])
def test_a_second_training_leaves_a_running_ones_checkpoints_alone(tmp_path, key):
    with kept_in(tmp_path, "same") as first:
        first.save("stage", numbers())
        with kept_in(tmp_path, key) as second:
            assert second.stage("stage", Numbers, lambda: Numbers(np.zeros(1))).values.size == 1
        assert first.load("stage", Numbers).values.size == 1000


def test_a_finished_stage_is_mapped_read_only_and_leaves_the_trainings_memory(tmp_path):
    checkpoints = Checkpoints(tmp_path)
    tracemalloc.start()
    computed = checkpoints.stage("stage", Numbers, lambda: Numbers(np.ones(10**7, np.uint8)))
    resumed = checkpoints.load("stage", Numbers)
    held, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 10**6 and peak < 1.1 * 10**7
    for stage in (computed, resumed):
        assert stage.values.sum() == 10**7 and not stage.values.flags.writeable


def test_what_a_kill_left_half_written_is_removed_when_the_training_resumes(tmp_path):
    leave_a_stage(tmp_path, "key")
    (tmp_path / "key" / "second.arrays.partial-0a").write_bytes(b"half")
    with kept_in(tmp_path, "key"):
        assert [path.name for path in (tmp_path / "key").iterdir()] == ["first.arrays"]


def test_a_stage_that_would_fill_the_disk_says_so_and_keeps_the_earlier_ones(tmp_path, monkeypatch):
    with pytest.raises(DiskError, match="Saving a stage"), kept_in(tmp_path, "key") as checkpoints:
        checkpoints.stage("first", Numbers, numbers)
        monkeypatch.setattr("graphdb.disk.SPARE_BYTES", 10**18)
        checkpoints.stage("second", Numbers, numbers)
    assert files(tmp_path) == ["first.arrays"]
