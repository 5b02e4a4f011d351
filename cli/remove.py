"""`citescout remove`."""

import click

import citescout
from cli.terminal import json_option, say, say_json


@click.command()
@click.argument("source")
@json_option
def command(source: str, as_json: bool) -> None:
    """Take one source's facts out of the graph. Your own edits, and what other sources say, stay.

    \b
    Example:
      citescout remove openalex
    """
    with citescout.connect() as scout:
        report = scout.remove(source)
    if as_json:
        say_json(report)
    elif report.changed:
        say(f"{report.summary} Run `citescout train` to bring the models up to date.")
    else:
        say(f"Removed {source}. The graph is as it was: all that it said is held by other sources or by you.")
