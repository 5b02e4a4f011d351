"""The public API: one method for each command."""

import importlib
import pkgutil
from functools import wraps
from types import MethodType
from typing import TYPE_CHECKING

from citescout import calls
from citescout.results.result import Result
from citescout.session import Session
from graphdb.settings import Settings


class Scout(Session):
    """Each method is the function of its name in `citescout.calls`.

    A method's module is imported when it is first used, so a query never pays for torch or a parser.
    """

    if TYPE_CHECKING:
        from citescout.calls.add import add
        from citescout.calls.backup import backup
        from citescout.calls.browser import browser
        from citescout.calls.curate import curate
        from citescout.calls.cypher import cypher
        from citescout.calls.demo import demo
        from citescout.calls.doctor import doctor
        from citescout.calls.embed import embed
        from citescout.calls.enrich import enrich
        from citescout.calls.evaluate import evaluate
        from citescout.calls.export import export
        from citescout.calls.load import load
        from citescout.calls.map import map
        from citescout.calls.match import match
        from citescout.calls.push import push
        from citescout.calls.reading_path import reading_path
        from citescout.calls.recommend import recommend
        from citescout.calls.remove import remove
        from citescout.calls.restore import restore
        from citescout.calls.search import search
        from citescout.calls.setup import setup
        from citescout.calls.show import show
        from citescout.calls.start import start
        from citescout.calls.status import status
        from citescout.calls.stop import stop
        from citescout.calls.train import train
        from citescout.calls.update import update
        from citescout.calls.write import write

    else:

        def __getattr__(self, name):
            if name not in _call_names():
                raise AttributeError(f"Scout has no call {name!r}")
            function = getattr(importlib.import_module(f"{calls.__name__}.{name}"), name)

            @wraps(function)
            def call(*arguments, **options):
                self.refresh()
                result = function(*arguments, **options)
                if isinstance(result, Result):
                    object.__setattr__(result, "_settings", self.settings)
                return result

            setattr(self, name, MethodType(call, self))
            return getattr(self, name)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *_call_names()]


def connect() -> Scout:
    """Open Citescout with the settings that the command line uses. Use it in a `with` block."""
    return Scout(Settings.from_environment())


def _call_names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(calls.__path__)]
