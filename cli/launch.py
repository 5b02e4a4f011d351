"""What the `citescout` script runs."""

import gc


def launch() -> None:
    # Imports make many objects and no garbage. Sweeping them, at start-up and again at exit, is a tenth
    # of a cold query's time.
    gc.disable()
    from cli.main import main

    gc.freeze()
    gc.enable()
    main()
