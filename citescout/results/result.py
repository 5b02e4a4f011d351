"""What all results can do."""

from dataclasses import fields, is_dataclass
from pathlib import Path

Json = str | int | float | bool | None | list["Json"] | dict[str, "Json"]


class Result:
    """The base of the frozen dataclasses that calls return."""

    def to_json(self) -> Json:
        """What `--json` prints."""
        return as_json(self)


def as_json(value: object) -> Json:
    """A dataclass becomes an object of its fields, less those declared with `repr=False`."""
    if is_dataclass(value):
        return {field.name: as_json(getattr(value, field.name)) for field in fields(value) if field.repr}
    if isinstance(value, dict):
        return {str(key): as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(item) for item in value]
    if isinstance(value, Path):
        return str(value)
    if value is None or isinstance(value, str | int | float):
        return value
    raise TypeError(f"{type(value).__name__} has no JSON form")
