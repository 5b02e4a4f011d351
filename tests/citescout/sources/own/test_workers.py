import os
import subprocess
import sys
import time

import pytest

from citescout.sources.own import workers
from citescout.sources.own.workers import Lost, in_workers


def test_a_crash_and_a_hang_cost_only_their_own_items(monkeypatch):
    def work(item):
        if item == "crash":
            os._exit(1)
        time.sleep(600 * (item == "hang"))
        return item.upper()

    monkeypatch.setattr(workers.loky, "cpu_count", lambda: 1)
    assert dict(in_workers(work, ["a", "crash", "b"], 600)) == {"a": "A", "crash": Lost(False), "b": "B"}
    assert dict(in_workers(work, ["hang"], 0.5)) == {"hang": Lost(True)}


@pytest.mark.slow
def test_a_script_needs_no_guard_and_may_use_a_thread_and_the_working_folder_is_not_run(tmp_path):
    (tmp_path / "project").mkdir()
    (tmp_path / "project/loky.py").write_text("raise SystemExit(1)")
    (tmp_path / "script.py").write_text(
        "from citescout.sources.own.workers import in_workers\nprint('once')\n"
        "from concurrent.futures import ThreadPoolExecutor\n"
        "print(ThreadPoolExecutor().submit(list, in_workers(abs, [-2], 600)).result())\n"
    )
    done = subprocess.run(
        [sys.executable, tmp_path / "script.py"], cwd=tmp_path / "project", capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == ("once\n[(-2, 2)]\n", "")


@pytest.mark.slow
@pytest.mark.parametrize(
    "start",
    [
        "from citescout.sources.own.workers import in_workers; list(in_workers(work, [[]], 600))",
        "from citescout.documents.mining import streaming as s; s._names = work; s._submit([])[0].result()",
    ],
)
def test_busy_workers_end_when_their_parent_is_killed(start):
    script = f"import time\ndef work(_): print('busy', flush=True); time.sleep(60)\n{start}"
    quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", script], **quiet) as parent:
        assert parent.stdout.readline() == b"busy\n"
        parent.kill()
        parent.wait()
        assert parent.communicate(timeout=30)[0] == b""  # the pipe closes once no child holds it
