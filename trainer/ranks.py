"""The processes that `torchrun` starts. The first leads; the others need no database."""

import itertools
import os
import socket
import sys
import textwrap
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import TypeVar, cast

import numpy as np
import torch
from torch import distributed
from torch.distributed.rendezvous import rendezvous

from graphdb.errors import CitescoutError
from trainer.array_files import as_bytes, from_bytes, mapped, write

T = TypeVar("T")
LOOPBACK = 1  # the index of that interface
# A rank that dies is noticed at once. These bound the wait for one that falls silent.
WAIT_FOR_A_RANK = timedelta(minutes=30)
WAIT_FOR_LEADER = timedelta(hours=12)
_trainings, _files = itertools.count(), itertools.count()


@dataclass(frozen=True)
class _Place:
    """Of a file that holds a value. Without one, the value itself follows."""

    path: str = ""


@dataclass(frozen=True)
class Ranks:
    """This process's place among `count`. `orders` carries what the leader sends, always on the CPU."""

    rank: int = 0
    count: int = 1
    orders: "distributed.ProcessGroup | None" = None
    on_one_machine: bool = True

    @property
    def leads(self) -> bool:
        return self.rank == 0

    def send(self, value: object) -> None:
        """From the leader to all: a frozen dataclass of arrays. It travels as data, never as a pickle."""
        if self.count > 1:
            line, *arrays = as_bytes(value)
            for part in (np.array([len(line)], np.int64).data, line, *arrays):
                self._broadcast(part)

    def receive(self, kind: type[T]) -> T:
        length = np.zeros(1, np.int64)
        self._broadcast(length.data)
        line = bytearray(length[0])
        self._broadcast(memoryview(line))
        return from_bytes(kind, bytes(line), self._broadcast)

    def share(self, value: T, folder: Path | None) -> T:
        """From the leader to all, for a large value: on one machine, all map one file in `folder`."""
        if self.count == 1 or not (folder and self.on_one_machine):
            self.send(_Place())
            self.send(value)
            return value
        # The next training removes a file of such a name, if this one is killed.
        file = folder.absolute() / f"shared.partial-{next(_files)}"
        write(file, value)
        self.send(_Place(str(file)))
        value = self._map(file, type(value))
        with suppress(PermissionError):  # Windows keeps a mapped file
            file.unlink()
        return value

    def receive_shared(self, kind: type[T]) -> T:
        path = self.receive(_Place).path
        return self._map(Path(path), kind) if path else self.receive(kind)

    def _map(self, path: Path, kind: type[T]) -> T:
        value = mapped(path, kind)
        distributed.barrier(self.orders)
        return value

    def _broadcast(self, memory: memoryview) -> None:
        if memory.nbytes:
            with warnings.catch_warnings(action="ignore", category=UserWarning):  # the line is read-only
                distributed.broadcast(torch.frombuffer(memory, dtype=torch.uint8), 0, self.orders)


def local_rank() -> int | None:
    """This process's number on its machine, if `torchrun` started it as one of several."""
    is_one_of_several = "TORCHELASTIC_RUN_ID" in os.environ and os.environ["WORLD_SIZE"] != "1"
    return int(os.environ["LOCAL_RANK"]) if is_one_of_several else None


@contextmanager
def joined(device: str) -> Iterator[Ranks]:
    if local_rank() is None:
        yield Ranks()
        return
    if device != "cpu":
        torch.cuda.set_device(device)
    on_one_machine = os.environ["LOCAL_WORLD_SIZE"] == os.environ["WORLD_SIZE"]
    # Left alone, gloo listens on the address of the host's name, which one machine's ranks have no need of.
    if on_one_machine and sys.platform != "win32":
        os.environ.setdefault("GLOO_SOCKET_IFNAME", socket.if_indextoname(LOOPBACK))
    store, rank, count = next(rendezvous("env://", timeout=WAIT_FOR_A_RANK))
    # torchrun's store still holds the addresses of a script's earlier trainings, and of earlier attempts.
    prefix = f"citescout/{os.environ.get('TORCHELASTIC_RESTART_COUNT')}/{next(_trainings)}"
    distributed.init_process_group(
        "gloo" if device == "cpu" else "nccl",
        timeout=WAIT_FOR_A_RANK,
        world_size=count,
        rank=rank,
        store=distributed.PrefixStore(prefix, store),  # type: ignore[attr-defined]
    )
    try:
        orders = distributed.new_group(backend="gloo", timeout=WAIT_FOR_LEADER)
        yield Ranks(rank, count, cast(distributed.ProcessGroup, orders), on_one_machine)
    except RuntimeError as error:
        if not isinstance(error, distributed.DistError) and "gloo" not in str(error):
            raise
        raise CitescoutError(
            f"Rank {rank} stops, because another rank failed or fell silent. "
            "Mend the cause that it gives, and run the same command to resume. "
            f"({textwrap.shorten(str(error), 200)})"
        ) from error
    finally:
        distributed.destroy_process_group()
