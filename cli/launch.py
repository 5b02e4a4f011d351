"""What the `citescout` script runs."""

import atexit
import gc
import io
import os
import sys
from contextlib import suppress

# The driver imports these if they are installed, in case a query is given their values. No command's is, and
# pandas takes as long as the rest of a cold query.
UNNEEDED_BY_DRIVER = ("pandas", "pyarrow")


def launch() -> None:
    codes: list[object] = []
    # Being the first to be registered, it is the last to run.
    atexit.register(_leave, codes)
    # Imports make many objects and no garbage. Sweeping them is a tenth of a cold query's time.
    gc.disable()
    _import_driver()
    from cli.main import main

    gc.freeze()
    gc.enable()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Windows would encode a redirected stream in a code page that lacks most letters.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
    try:
        main()
    except SystemExit as ending:
        codes.append(ending.code)
        raise


def _import_driver() -> None:
    hidden = [name for name in UNNEEDED_BY_DRIVER if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    import citescout.scout  # noqa: F401 (nearly every command needs it)

    for name in hidden:
        del sys.modules[name]


def _leave(codes: list[object]) -> None:
    """Once threads have ended and libraries have tidied up, Python would only free each object in turn."""
    for code in codes:
        # Python reports output that it cannot write.
        with suppress(OSError, ValueError, AttributeError):
            sys.stdout.flush()
            sys.stderr.flush()
            if isinstance(code, int):
                os._exit(code)
