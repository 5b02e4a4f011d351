"""What all results can do."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Protocol, cast

from graphdb.settings import Settings

if TYPE_CHECKING:
    import pandas
    import py2neo

Json = str | int | float | bool | None | list["Json"] | dict[str, "Json"]


class Notebook(Protocol):
    """The views of a result that need templates or the graph, which lie above this module."""

    def data_frame(self, result: "Result") -> "pandas.DataFrame": ...
    def subgraph(self, result: "Result", settings: Settings | None) -> "py2neo.Subgraph": ...
    def html_table(self, result: "Result") -> str: ...


class Result:
    """The base of the frozen dataclasses that calls return."""

    # How results show in a notebook, set by the package; and which graph this one came from, set by `Scout`.
    _notebook: ClassVar[Callable[[], Notebook]]
    _settings: Settings | None = None

    def to_json(self) -> dict[str, Json]:
        """What `--json` prints."""
        return cast(dict[str, Json], as_json(self))

    def to_pandas(self) -> "pandas.DataFrame":
        """The result's table. pandas is an optional extra."""
        return Result._notebook().data_frame(self)

    def subgraph(self) -> "py2neo.Subgraph":
        """Today's nodes and links behind the result, to explore, edit and give to `scout.push`."""
        return Result._notebook().subgraph(self, self._settings)

    def __getstate__(self) -> dict[str, object]:
        """A pickle or a copy gets passed on, so it leaves the settings and their password behind."""
        return {name: value for name, value in vars(self).items() if name != "_settings"}

    def _repr_html_(self) -> str:
        return Result._notebook().html_table(self)


def as_json(value: object) -> Json:
    if value is None or isinstance(value, (str, int, float)):
        return value
    if isinstance(value, (tuple, list)):
        return list(map(as_json, value))
    if isinstance(value, Path):
        return str(value)
    items = value if isinstance(value, dict) else json_form(value)
    return {str(key): as_json(item) for key, item in items.items()}


def json_form(value: object) -> dict[str, object]:
    """A dataclass becomes an object of its fields, less those declared with `repr=False`."""
    return {name: getattr(value, name) for name in _shown_fields(type(value))}  # type: ignore[arg-type]


@cache
def _shown_fields(kind: type) -> list[str]:
    if not is_dataclass(kind):
        raise TypeError(f"{kind.__name__} has no JSON form")
    return [field.name for field in fields(kind) if field.repr]
