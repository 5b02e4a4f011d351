"""A model as plain arrays and a JSON layout, and back. No pickles: a stored model is data, never code.

A model is a frozen dataclass of arrays, scalars, tuples, dictionaries and more such dataclasses. Field names
are part of the stored format; a field added later needs a default.
"""

import math
import mmap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields, is_dataclass
from functools import cache, partial
from typing import ClassVar, Generic, TypeVar, cast, get_args, get_type_hints

import numpy as np
from numpy.typing import NDArray

Layout = str | int | float | bool | None | list["Layout"] | dict[str, "Layout"]
Array = NDArray[np.generic]
M = TypeVar("M")
ALIGNMENT = 64
# A cold query notices the milliseconds that these take.
_hints = cache(partial(get_type_hints, include_extras=True))


class Layer(Generic[M]):
    """Stands in a model for the value `base`, with the ascending `rows` replaced or added from `top`.

    The name of a subclass is part of the stored format.
    """

    kinds: ClassVar[dict[str, type["Layer[object]"]]] = {}

    def __init_subclass__(cls) -> None:
        Layer.kinds[cls.__name__] = cast(type[Layer[object]], cls)

    def __init__(self, base: M, rows: NDArray[np.integer], top: M) -> None:
        self.base, self.replaced, self.top = base, rows, top

    def loaded(self) -> object:
        """What a reader of the model is given."""
        return self


def pack(model: object, inherited: Sequence[Array] = ()) -> tuple[Layout, list[Array]]:
    """An array that several fields share is stored once. The first arrays are those `inherited`."""
    arrays = list(inherited)
    numbers = {id(array): number for number, array in enumerate(arrays)}
    return _lay_out(arrays, numbers, model), arrays


def _lay_out(arrays: list[Array], numbers: dict[int, int], value: object) -> Layout:
    """No closure, since one that calls itself would hold the arrays until garbage is next collected."""
    lay_out = partial(_lay_out, arrays, numbers)
    if isinstance(value, Layer):
        parts = value.base, value.replaced, value.top
        return {"layer": type(value).__name__, "parts": lay_out(parts)}
    if isinstance(value, np.ndarray):
        if value.dtype.hasobject:
            raise TypeError("An array of objects cannot be stored")
        if numbers.setdefault(id(value), len(arrays)) == len(arrays):
            arrays.append(np.asarray(value, dtype=value.dtype.newbyteorder("<"), order="C"))
        return {"array": numbers[id(value)]}
    if is_dataclass(value):
        return {"fields": {field.name: lay_out(getattr(value, field.name)) for field in fields(value)}}
    if isinstance(value, dict):
        return {"items": {key: lay_out(item) for key, item in value.items()}}
    if isinstance(value, tuple):
        return [lay_out(item) for item in value]
    if isinstance(value, np.generic):
        return lay_out(value.item())
    if value is None or isinstance(value, str | int | float):
        return value
    raise TypeError(f"{type(value).__name__} cannot be stored in a model")


def arrays_in(memory: mmap.mmap, shapes: Iterable[tuple[str, Sequence[int]]]) -> list[Array]:
    """From the file's position on, one for each type and shape, each at a multiple of `ALIGNMENT`."""
    arrays, offset = [], memory.tell()
    for dtype, shape in shapes:
        count = math.prod(shape)
        offset += -offset % ALIGNMENT if count else 0
        arrays.append(np.frombuffer(memory, np.dtype(dtype), count, offset).reshape(shape))
        offset += arrays[-1].nbytes
    return arrays


def unpack(kind: type[M], layout: Layout, arrays: Sequence[Array]) -> M:
    return cast(M, _build(arrays, kind, layout))


def _build(arrays: Sequence[Array], hint: object, part: Layout) -> object:
    build = partial(_build, arrays)
    match part:
        case {"array": int(number)}:
            return arrays[number]
        case {"layer": str(name), "parts": [base, {"array": int(rows)}, top]}:
            replaced = cast(NDArray[np.integer], arrays[rows])
            return Layer.kinds[name](build(hint, base), replaced, build(hint, top)).loaded()
        case {"fields": dict(parts)}:
            (dataclass,) = set(_dataclasses(hint))
            hints = _hints(dataclass)
            return dataclass(**{name: build(hints[name], item) for name, item in parts.items()})
        case {"items": dict(parts)}:
            return {key: build(hint, item) for key, item in parts.items()}
        case list(parts):
            return tuple(build(hint, item) for item in parts)
    return part


def _dataclasses(hint: object) -> Iterator[type]:
    """The dataclasses named in a type such as `tuple[Tree, ...] | None`."""
    if isinstance(hint, type) and is_dataclass(hint):
        yield hint
    for argument in get_args(hint):
        yield from _dataclasses(argument)
