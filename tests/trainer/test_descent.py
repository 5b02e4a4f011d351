import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

from tests.support.line_fitting import LineFitting, weights_of
from trainer import descent
from trainer.checkpoints import Checkpoints
from trainer.descent import descend
from trainer.launching import loopback_store
from trainer.run import Run

RANK = """
import json, pathlib, sys
import numpy as np
from tests.support.line_fitting import LineFitting, weights_of
from trainer.checkpoints import Checkpoints
from trainer.descent import descend, dismiss, follow
from trainer.ranks import joined
from trainer.run import Run

with joined("cpu") as ranks:
    for folder in (None, pathlib.Path(sys.argv[1])):
        run = Run(checkpoints=Checkpoints(folder if ranks.leads else None), ranks=ranks)
        slope = run.shared(LineFitting, lambda: LineFitting(np.array([2.0 + ranks.rank]))).slope
        is_mapped = not slope.flags.writeable
        assert slope.tolist() == [2] and is_mapped == bool(folder)

for dying_rank in (None, 1):
    with joined("cpu") as ranks:
        run = Run(ranks=ranks)
        if ranks.leads:
            task = LineFitting(np.array([2.0]), dying_rank=dying_rank)
            print(json.dumps(weights_of(descend(task, run, "")[0])), flush=True)
            dismiss(run)
        else:
            follow(run)
"""


class Interrupting(Checkpoints):
    def save(self, name, value):
        super().save(name, value)
        raise KeyboardInterrupt


def test_a_descent_interrupted_after_every_step_ends_where_an_unbroken_one_does(tmp_path, monkeypatch):
    monkeypatch.setattr(descent, "SECONDS_BETWEEN_CHECKPOINTS", 0)
    task = LineFitting(np.array([2.0]), dropout=0.2)
    unbroken, losses = descend(task, Run(), "")
    for _ in losses:
        with pytest.raises(KeyboardInterrupt):
            descend(task, Run(checkpoints=Interrupting(tmp_path)), "")
    resumed, resumed_losses = descend(task, Run(checkpoints=Interrupting(tmp_path)), "")
    assert weights_of(resumed) == weights_of(unbroken) and resumed_losses == losses
    assert weights_of(unbroken)[0] == pytest.approx(2, abs=0.7)


def test_a_descent_does_not_resume_from_another_tasks_steps(tmp_path):
    with suppress(KeyboardInterrupt):
        descend(LineFitting(np.array([2.0])), Run(checkpoints=Interrupting(tmp_path)), "")
    other = LineFitting(np.array([-2.0]))
    assert descend(other, Run(checkpoints=Checkpoints(tmp_path)), "")[1] == descend(other, Run(), "")[1]


@pytest.mark.slow
def test_two_ranks_share_one_file_take_the_steps_of_one_and_stop_together(tmp_path):
    """Without torchrun, which would itself end the survivor, as it cannot on another machine."""
    store = loopback_store()
    shared = os.environ | {
        "MASTER_ADDR": "127.0.0.1",
        "MASTER_PORT": str(store.port),
        "WORLD_SIZE": "2",
        "LOCAL_WORLD_SIZE": "2",
        "TORCHELASTIC_RUN_ID": "test",
        "TORCHELASTIC_RESTART_COUNT": "0",
        "TORCHELASTIC_USE_AGENT_STORE": "True",
    }
    ranks = [
        subprocess.Popen(
            [sys.executable, "-c", RANK, tmp_path],
            cwd=Path(__file__).parents[2],
            env=shared | {"RANK": rank, "LOCAL_RANK": rank},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        for rank in "01"
    ]
    try:
        weights, errors = ranks[0].communicate(timeout=60)
    finally:
        for rank in ranks:
            rank.kill()
        ranks[1].communicate()
    assert "Rank 0 stops, because another rank failed" in errors and not any(tmp_path.iterdir())
    alone = descend(LineFitting(np.array([2.0])), Run(), "")[0]
    assert json.loads(weights) == pytest.approx(weights_of(alone), abs=1e-4)
