"""`citescout read`."""

import click

import citescout
from citescout.options import METHOD
from citescout.reading.reading_path import METHODS
from citescout.reading.results import ReadingPath, ReadingStep
from cli.match import say_coverage, say_matched
from cli.output import Output, output_options
from cli.terminal import say, say_wrapped

INDENT = 5
MOST_DATASETS = 5


@click.command()
@click.argument("papers", nargs=-1, metavar="[PAPER | FILE]...")
@click.option("--topic", metavar="TEXT", help="A field to find a way into. Name the subject first.")
@click.option("--further", is_flag=True, help="What built on it, in place of what it builds on.")
@click.option("-k", type=int, help="The most papers you will read.  [default: 12; 10 with --method links]")
@click.option(
    "--known", multiple=True, metavar="FILE", help="Skip these papers, which you have read. Repeatable."
)
@click.option("--before", type=int, metavar="YEAR", help="Use only papers from before YEAR.")
@click.option(
    "--method",
    type=click.Choice(list(METHODS), case_sensitive=False),
    default=METHOD,
    show_default=True,
    help="links is the published method: the citation model's likeliest links.",
)
@output_options
def command(papers: tuple[str, ...], output: Output, **options: object) -> None:
    """Show what to read, and in which order.

    For one PAPER: its prerequisites, and then the paper. For a bibliography FILE or several papers: what they
    lack. A PAPER is an id, a DOI, an arXiv id, a link or a title; - is standard input.

    \b
    Examples:
      citescout read "Attention is all you need"
      citescout read 1706.03762 --further -k 8
      citescout read refs.bib --known read.bib
      citescout read --topic "question answering"
    """
    with citescout.connect() as scout:
        path = scout.reading_path(papers, **options)  # type: ignore[arg-type]
    output.show(path, say_path)


def say_path(path: ReadingPath) -> None:
    if len(path.records) > 1 or any(not record.paper for record in path.records):
        say_matched(path.records)
        say()
    numbers = {step.id: number for number, step in enumerate(path.papers, 1)}
    for step in path.papers:
        _say_step(step, numbers)
    for note in path.notes:
        say_wrapped(note)
    say_coverage(path.coverage)


def _say_step(step: ReadingStep, numbers: dict[str, int]) -> None:
    marks = f"{f' ({step.year})' if step.year else ''}{'  [predicted]' if step.predicted else ''}"
    say(f"{numbers[step.id]:>3}  {' '.join(step.title.split())}{marks}", bold=True)
    say_wrapped(step.why, INDENT)
    hidden = len(step.datasets) - MOST_DATASETS
    others = f" and {hidden:,} more" if hidden > 0 else ""
    facts = [
        f"Builds on {', '.join(str(numbers[one]) for one in step.builds_on)}" if step.builds_on else "",
        f"Datasets: {', '.join(step.datasets[:MOST_DATASETS])}{others}" if step.datasets else "",
        step.url or step.id,
    ]
    say_wrapped(" · ".join(filter(None, facts)), INDENT, dim=True)
    say()
