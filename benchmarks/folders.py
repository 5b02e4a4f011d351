"""How fast a folder of PDFs is imported, and what one more paper costs as a library grows.

The folder holds the PDFs of ../shared/pdfs, over and over. Each copy is read anew, but the graph stays small.
`--references` therefore times apart a library of made-up papers, 25 references each, a quarter of which are
other spellings of earlier ones.
"""

import random
import shutil
import string
import tempfile
import time
from collections.abc import Iterator
from itertools import accumulate, cycle, islice
from pathlib import Path

import click
import loky
import psutil
import pypdfium2

from benchmarks.harness import CITESCOUT, SHARED, fresh_home, measure
from citescout.bibliography.freeform import parse_reference
from citescout.sources.origin import FOLDER, Origin
from citescout.sources.own.descriptions import Description, Remarks
from citescout.sources.own.keeping import opened
from citescout.sources.own.readings import packed
from citescout.sources.own.store import Store

STYLES = ("{a}. {title}. In Proceedings of Seeds, {year}.", "{b} ({year}). {title}. Seeds, 4, 1-9.")


def extract(path: Path) -> int:
    return sum(len(page.get_textpage().get_text_range()) for page in pypdfium2.PdfDocument(path))


def bare_seconds(paths: list[Path]) -> float:
    """Like an import, it has to start its processes."""
    start = time.perf_counter()
    with loky.ProcessPoolExecutor(loky.cpu_count()) as pool:
        sum(pool.map(extract, paths, chunksize=2))
        return time.perf_counter() - start


def time_import(count: int) -> None:
    *pdfs, held_back = sorted(SHARED.glob("pdfs/*/*.pdf"), key=lambda pdf: pdf.name == "fader11.pdf")
    with tempfile.TemporaryDirectory() as folder, fresh_home() as scout:
        copies = enumerate(islice(cycle(pdfs), count))
        paths = [shutil.copyfile(pdf, Path(folder, f"{number}.pdf")) for number, pdf in copies]
        for server in ("has never imported", "has imported before"):
            if scout.cypher("MATCH (p:Paper) RETURN p.id LIMIT 1"):
                scout.remove(Path(folder).name)  # with all that was read
            bare, cost = bare_seconds(paths), measure(CITESCOUT, "import", folder)
            click.echo(
                f"{count:,} PDFs on {loky.cpu_count()} cores, into a server that {server}: {cost}; "
                f"{count / cost.seconds:.1f} a second, {bare / cost.seconds:.2f} of bare text's "
                f"{count / bare:.1f}"
            )
        click.echo(f"again, with nothing changed: {measure(CITESCOUT, 'import', folder)}")
        shutil.copy(held_back, folder)
        click.echo(f"again, with one new PDF: {measure(CITESCOUT, 'import', folder)}")


def made_up_papers(references: int) -> Iterator[Description]:
    words = ["".join(random.Random(n).choices(string.ascii_lowercase, k=4 + n % 6)) for n in range(5000)]
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))  # as skewed as real words
    chance = random.Random(0)

    def printed(number: int) -> str:
        work = random.Random(chance.randrange(number + 1) if number % 4 == 3 else number)
        names = [name.title() for name in work.choices(words, cum_weights=weights, k=3)]
        title = " ".join(work.choices(words, cum_weights=weights, k=8)).capitalize()
        return chance.choice(STYLES).format(
            a=", ".join(f"J. {name}" for name in names),
            b=", ".join(f"{name}, J." for name in names),
            title=chance.choice([title, title.title(), title + "s"]),
            year=work.randint(1990, 2025) - chance.randint(0, 1),
        )

    for first in range(0, references, 25):
        own, *cited = (packed(parse_reference(printed(number))) for number in range(first, first + 25))
        yield Description(Remarks(), own, tuple(cited))


def time_joining(count: int) -> None:
    with tempfile.TemporaryDirectory() as home, opened(Origin("", FOLDER), Path(home)) as database:
        store, papers = Store(database), enumerate(made_up_papers(count + 25))
        for what, some in ((f"{count:,} references", count // 25), ("one more paper", 1)):
            start = time.process_time()
            for number, paper in islice(papers, some):
                store.add(str(number), paper)
            store.settle()
            click.echo(f"{what}: parsed and joined in {time.process_time() - start:.3f} CPU seconds")
        start, facts = time.process_time(), sum(1 for _ in store.facts())
        click.echo(
            f"{store.counts()[0]:,} papers, {facts:,} facts listed in {time.process_time() - start:.2f} CPU "
            f"seconds; {psutil.Process().memory_info().rss / 1e6:,.0f} MB"
        )


@click.command()
@click.option("--pdfs", default=500, help="0 leaves the import out.")
@click.option("--references", multiple=True, type=int, default=(10_000, 100_000))
def main(pdfs: int, references: tuple[int, ...]) -> None:
    if pdfs:
        time_import(pdfs)
    for count in references:
        time_joining(count)


if __name__ == "__main__":
    main()
