"""`citescout db`: the database itself."""

import click

import citescout
from citescout.results.status import Status
from cli.terminal import harmless, json_option, say, say_json


@click.group("db")
def command() -> None:
    """Start, stop, look at, back up and restore the database.

    \b
    Example:
      citescout db status
    """


@command.command()
def start() -> None:
    """Start the local Neo4j. Any other command does so too when it is down.

    \b
    Example:
      citescout db start
    """
    with citescout.connect() as scout:
        say(f"Neo4j is up at {scout.start()}")


@command.command()
def stop() -> None:
    """Stop the local Neo4j. The graph stays on disk.

    \b
    Example:
      citescout db stop
    """
    with citescout.connect() as scout:
        say("Neo4j is stopped." if scout.stop() else "Neo4j was not running.")


@command.command()
@json_option
def status(as_json: bool) -> None:
    """Say whether Neo4j is up and what it holds, without starting it.

    \b
    Example:
      citescout db status --json
    """
    with citescout.connect() as scout:
        found = scout.status()
    (say_json if as_json else _print_status)(found)
    if found.problem:
        raise click.ClickException(harmless(found.problem))


def _print_status(found: Status) -> None:
    if not found.running:
        if not found.problem:
            say("Neo4j is not running. Any command starts it, and so does `citescout db start`.")
        return
    say(f"Neo4j is up at {found.uri}", bold=True)
    if found.browser:
        say(f"Browser  {found.browser}")
    if found.problem:
        return
    say(
        f"Graph    {found.papers:,} papers, {found.datasets:,} datasets, "
        f"{found.citations:,} citations, {found.uses:,} uses"
    )
    models = {"datasets": found.model, "reading paths": found.citation_model}
    trained = [f"{purpose} (trained {model.created})" for purpose, model in models.items() if model]
    say(f"Models   {', '.join(trained) or 'none yet; run `citescout train`'}")
