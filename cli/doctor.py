"""`citescout doctor`."""

import click

import citescout
from cli.terminal import json_option, say, say_json


@click.command()
@json_option
@click.pass_context
def command(context: click.Context, as_json: bool) -> None:
    """Check the server, the graph and the models.

    It says how to mend what is wrong, rebuilds missing indexes and finishes an interrupted write-back by
    itself, and exits with 1 if a problem remains.

    \b
    Example:
      citescout doctor
    """
    with citescout.connect() as scout:
        diagnosis = scout.doctor()
    if as_json:
        say_json(diagnosis)
    else:
        for check in diagnosis.checks:
            say(f"{check.status:8} {check.topic:9} {check.message}", bold=check.status == "problem")
            if check.cypher:
                say(f"{'':19}{check.cypher};")
        if any(check.cypher for check in diagnosis.checks):
            say("\nRun the Cypher above in `citescout db browser`, then run doctor again.")
    context.exit(1 if diagnosis.problems else 0)
