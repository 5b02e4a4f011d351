"""What `push` wrote."""

from dataclasses import dataclass

from citescout.results.result import Result


@dataclass(frozen=True)
class Change:
    """`what` names a node or a link, and `fields` the properties and `:Labels` that were written."""

    action: str
    what: str
    fields: tuple[str, ...] = ()


@dataclass(frozen=True)
class Pushed(Result):
    """An `action` is `created`, `updated` or `deleted`. There are no `changes` if nothing was edited."""

    changes: tuple[Change, ...]
