"""`citescout embed`."""

import click

import citescout
from cli.terminal import json_option, say, say_json


@click.command()
@json_option
def command(as_json: bool) -> None:
    """Place new papers and datasets in the trained models.

    Nothing is trained again. New and deleted links count from then on too. After a large import, train
    instead.

    \b
    Example:
      citescout import my-new-papers/ && citescout embed
    """
    with citescout.connect() as scout:
        result = scout.embed()
    if as_json:
        say_json(result)
    else:
        say(f"The model is up to date. New papers: {result.papers:,}. New datasets: {result.datasets:,}.")
