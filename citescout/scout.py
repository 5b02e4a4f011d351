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

if TYPE_CHECKING:
    from citescout.calls import (
        add,
        backup,
        browser,
        curate,
        cypher,
        demo,
        doctor,
        embed,
        enrich,
        evaluate,
        export,
        load,
        map,
        match,
        push,
        reading_path,
        recommend,
        remove,
        restore,
        search,
        setup,
        show,
        start,
        status,
        stop,
        train,
        update,
        write,
    )


class Scout(Session):
    """Each method is the function of its name in `citescout.calls`.

    A method's module is imported when it is first used, so a query never pays for torch or a parser.
    """

    if TYPE_CHECKING:
        add = add.add
        backup = backup.backup
        browser = browser.browser
        curate = curate.curate
        cypher = cypher.cypher
        demo = demo.demo
        doctor = doctor.doctor
        embed = embed.embed
        enrich = enrich.enrich
        evaluate = evaluate.evaluate
        export = export.export
        load = load.load
        map = map.map
        match = match.match
        push = push.push
        reading_path = reading_path.reading_path
        recommend = recommend.recommend
        remove = remove.remove
        restore = restore.restore
        search = search.search
        setup = setup.setup
        show = show.show
        start = start.start
        status = status.status
        stop = stop.stop
        train = train.train
        update = update.update
        write = write.write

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
