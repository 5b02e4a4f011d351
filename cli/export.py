"""`citescout export`."""

from pathlib import Path

import click

import citescout
from cli.terminal import json_option, say, say_json
from graphdb.counting import counted


@click.command("export")
@click.argument("folder", type=Path)
@click.option("--force", is_flag=True, help="Replace the corpus that FOLDER already holds.")
@json_option
def command(folder: Path, force: bool, as_json: bool) -> None:
    """Write the graph as a corpus folder of CSV files.

    It imports to the same papers, datasets and links, your edits included. For a copy that also holds the
    models and each source's history, use `citescout db backup`.

    \b
    Example:
      citescout export my-corpus/
    """
    with citescout.connect() as scout:
        corpus = scout.export(folder, force=force)
    if as_json:
        say_json(corpus)
    else:
        say(
            f"Wrote {counted(corpus.papers, 'paper')}, {counted(corpus.datasets, 'dataset')}, "
            f"{counted(corpus.citations, 'citation')} and {counted(corpus.uses, 'use')} to {corpus.folder}."
        )
