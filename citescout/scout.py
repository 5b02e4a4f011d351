"""The public API: one method for each command."""

import importlib
import pkgutil
from types import MethodType
from typing import TYPE_CHECKING

from citescout import calls
from citescout.session import Session
from graphdb.settings import Settings


class Scout(Session):
    """Each method is the function of its name in `citescout.calls`.

    A method's module is imported when it is first used, so a query never pays for torch or a parser.
    """

    if TYPE_CHECKING:
        from citescout.calls.cypher import cypher

    else:

        def __getattr__(self, name):
            if name not in _call_names():
                raise AttributeError(f"Scout has no call {name!r}")
            call = MethodType(getattr(importlib.import_module(f"{calls.__name__}.{name}"), name), self)
            setattr(self, name, call)
            return call

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *_call_names()]


def connect() -> Scout:
    """Open Citescout with the settings that the command line uses. Use it in a `with` block."""
    return Scout(Settings.from_environment())


def _call_names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(calls.__path__)]
