"""Where the boxes of a layered diagram go, so that its lines are short and miss the boxes."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

# A box and its layer. With any other layer, it is the gap there through which that box's lines pass.
Slot = tuple[int, int]

GAP = 12
LINE = 2
SWEEPS = 6


def route(layers: Sequence[int], start: int, end: int) -> list[Slot]:
    """The slots that a line passes, from a box to one in a later layer. One box's lines share their gaps."""
    return [*((start, layer) for layer in range(layers[start], layers[end])), (end, layers[end])]


def arrange(
    layers: Sequence[int], lines: Sequence[tuple[int, int]], sizes: Sequence[float], ranked: int | None = None
) -> dict[Slot, float]:
    """The centre of each slot within its layer, from 0 up. Box `i` is in `layers[i]` and takes `sizes[i]`.

    Each sweep moves a slot towards the mean of its neighbours. The layer `ranked` keeps its boxes in order.
    """
    neighbours: dict[Slot, list[Slot]] = {slot: [] for slot in enumerate(layers)}
    for start, end in lines:
        for one, other in pairwise(route(layers, start, end)):
            neighbours.setdefault(one, []).append(other)
            neighbours.setdefault(other, []).append(one)
    members = defaultdict(list)
    for slot in neighbours:
        members[slot[1]].append(slot)
    room = {(box, layer): GAP + (sizes[box] if layers[box] == layer else LINE) for box, layer in neighbours}
    extent = max(sum(room[slot] for slot in slots) for slots in members.values())
    centres = dict.fromkeys(neighbours, extent / 2)

    def settle(layer: int, side: int) -> None:
        wishes = {}
        for slot in members[layer]:
            near = [centres[other] for other in neighbours[slot] if (other[1] - layer) * side >= 0]
            wishes[slot] = sum(near) / len(near) if near else centres[slot]
        slots = members[layer] if layer == ranked else sorted(wishes, key=wishes.__getitem__)
        packed = _pack([wishes[slot] for slot in slots], [room[slot] for slot in slots], extent)
        centres.update(zip(slots, packed, strict=True))

    order = sorted(members)
    for side in (-1, 1) * SWEEPS + (0,):
        for layer in order[::-1] if side > 0 else order:
            settle(layer, side)
    return centres


def _pack(wishes: list[float], rooms: list[float], extent: float) -> list[float]:
    """Centres near `wishes` that keep their order and do not overlap: the mean of pushing both ways."""
    tight = np.cumsum(rooms) - np.array(rooms) / 2
    slack = np.array(wishes) - tight
    even = (np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]) / 2
    centres: list[float] = (tight + even.clip(0, extent - sum(rooms))).tolist()
    return centres
