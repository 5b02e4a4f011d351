import json

import click

import citescout
from citescout.results.result import as_json as to_json
from cli.terminal import json_option, say


@click.command("import")
@click.argument("what", metavar="FOLDER")
@click.option("--name", help="The name that the facts go under. A source of that name is replaced.")
@click.option("--restore-deleted", is_flag=True, help="Bring back facts that a curator deleted.")
@json_option
def command(what: str, name: str | None, restore_deleted: bool, as_json: bool) -> None:
    """Import a corpus folder.

    \b
    Example:
      citescout import my-corpus/
    """
    with citescout.connect() as scout:
        report = scout.load(what, name=name, restore_deleted=restore_deleted)
    if as_json:
        click.echo(json.dumps(to_json(report), indent=2))
    else:
        say(str(report))
