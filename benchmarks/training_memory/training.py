"""Fit both models to a pickled graph with whichever version is on the path, and print the cost as JSON.

Steps are few, since each takes the memory of the last. Every batch, round and rehearsal has its full size.
"""

import json
import pickle
import sys
import threading
import time
import traceback
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import psutil
import torch

from graphdb.models import publishing
from graphdb.models.cache import ModelCache
from graphdb.snapshot import Snapshot
from trainer import ranker
from trainer.citations.settings import DirectedSettings
from trainer.hvgae.settings import PRESETS
from trainer.run import Run

MEGABYTE = 1e6
STEPS = 3
SECONDS_BETWEEN_LOOKS = 0.01
CODE = str(Path(ranker.__file__).parents[1])
stages = import_module(
    "citescout.training" if find_spec("citescout.fitting") else "citescout.training.stages"
)


def megabytes() -> tuple[float, float]:
    """What is resident, and what of that is no file's, so that the system can neither drop nor share it."""
    memory = psutil.Process().memory_info()
    return memory.rss / MEGABYTE, (memory.rss - memory.shared) / MEGABYTE


def watch(peaks: dict[str, tuple[float, ...]], imports: tuple[float, float]) -> None:
    """Keep the highest memory above the imports by the two innermost functions of ours."""
    while True:
        frames = traceback.walk_stack(sys._current_frames()[threading.main_thread().ident])
        ours = [frame.f_code.co_qualname for frame, _ in frames if frame.f_code.co_filename.startswith(CODE)]
        place = " < ".join([name for name in ours if not name.endswith(">") and "stage" not in name][:2])
        added = [now - before for now, before in zip(megabytes(), imports, strict=True)]
        peaks[place] = tuple(map(max, added, peaks.get(place, added)))
        time.sleep(SECONDS_BETWEEN_LOOKS)


def publisher(home: Path) -> Callable[[str, object], str]:
    """Publishes as usual, with a copy in the home, to a graph that keeps nothing."""
    vars(publishing).update({name: MagicMock() for name in ("locking", "trail", "disk", "schema")})
    vars(publishing).update(
        _stored_keys=lambda *_: set(), _Claim=lambda *_: MagicMock(found=set(), store=len)
    )
    graph = SimpleNamespace(write=lambda *_, **__: None)
    return partial(publishing.publish, graph, cache=ModelCache(home / "models"))


def train(graph: Path) -> None:
    def pull(*_: object) -> Snapshot:
        with graph.open("rb") as file:
            return Snapshot(**{name: part for name, part in pickle.load(file).items() if part is not None})

    PRESETS["default"] = replace(PRESETS["default"], steps=STEPS)
    ranker.FEWEST_STEPS = ranker.MOST_STEPS = 10 * STEPS
    session = MagicMock(publish=publisher(graph.parent), settings=MagicMock(home=graph.parent))
    unused = ("locking", "write_back", "_check_disk", "fetched", "trail")
    vars(stages).update({name: MagicMock(return_value=None, now=lambda _: None) for name in unused})
    vars(stages).update(pull_within=pull, citation_settings=lambda *_: DirectedSettings(rounds=1))
    stages.train_models(session, stages.Options("default", None, None, None, None), Run())


def main() -> None:
    # An optimizer imports much of torch when it is first used.
    torch.optim.AdamW([torch.zeros(1)]).step()
    imports, peaks = megabytes(), {}
    threading.Thread(target=watch, args=(peaks, imports), daemon=True).start()
    train(Path(sys.argv[1]))
    # The kernel's own peak, which misses nothing. That of `getrusage` would start from the parent's.
    highest = int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / MEGABYTE
    places = sorted(peaks.copy().items(), key=lambda item: item[1], reverse=True)
    cost = {
        "resident": highest - imports[0],
        "private": max(private for _, (_, private) in places),
        "imports": imports[0],
        "places": places,
    }
    sys.stdout.write(json.dumps(cost))


if __name__ == "__main__":
    main()
