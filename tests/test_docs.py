"""The manual names every command, and its examples work."""

import re
import shlex
from itertools import pairwise
from pathlib import Path

import click
import pytest

from cli.main import main
from tests.support.served import DRAFT

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TEXTS = [page.read_text(encoding="utf-8") for page in PAGES]
MANUAL = "\n".join(TEXTS)
QUERIES = {"recommend", "read", "match", "search", "show"}


def commands(group=main, path=()):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield (*path, name), command
        if isinstance(command, click.Group):
            yield from commands(command, (*path, name))


COMMANDS = dict(commands())


def examples():
    """The arguments of each example in the manual and in `--help`."""
    text = "\n".join([MANUAL, *(command.help for command in COMMANDS.values())])
    for line in dict.fromkeys(re.findall(r"^ *(?:\$ )?citescout (.+)$", text, re.MULTILINE)):
        yield shlex.split(re.split(r" [|>&]", line)[0], comments=True)


@pytest.mark.parametrize("path", COMMANDS, ids=" ".join)
def test_each_command_has_an_example_and_is_in_the_manual(path):
    assert f"citescout {' '.join(path)}" in COMMANDS[path].help
    # A page's table may list a group's commands without the group's name, each in code of its own.
    pages = [text for text in TEXTS if f"citescout {path[0]}" in text]
    written = rf"(citescout |`){' '.join(path)}(?![\w-])|^\| (`[\w-]+`, )*`{path[-1]}[ `]"
    assert any(re.search(written, text, re.MULTILINE) for text in pages)


def test_each_example_uses_commands_and_options_that_exist():
    for arguments in examples():
        path = tuple(arguments[:2]) if tuple(arguments[:2]) in COMMANDS else tuple(arguments[:1])
        known = {name for option in COMMANDS[path].params for name in (*option.opts, *option.secondary_opts)}
        assert {word for word in arguments if re.fullmatch(r"--?[a-z-]+", word)} <= known | {"--help"}, (
            arguments
        )


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_links_between_pages_lead_somewhere():
    for page in PAGES:
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text(encoding="utf-8")):
            target = page.parent / file if file else page
            assert target.exists(), (page.name, file)
            assert not anchor or anchor in anchors(target), (page.name, file, anchor)


def test_the_examples_of_queries_answer_on_the_starter_graph(trained, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    queries = [arguments for arguments in examples() if arguments[0] in QUERIES]
    titles = ["Attention is all you need", "Deep residual learning for image recognition"]
    Path("my-draft").mkdir()
    for draft in ("main.tex", "my-draft/main.tex"):
        Path(draft).write_bytes(DRAFT)
    for arguments in queries:
        for before, word in pairwise(arguments):
            if before not in ("-o", "--html") and re.fullmatch(
                r"[\w-]+\.(bib|ris|txt|md|pdf|csv|json)", word
            ):
                Path(word).write_text("\n".join(titles), encoding="utf-8")
        assert run(*arguments, input=titles[0]).output, arguments
    assert {arguments[0] for arguments in queries} == QUERIES
    for line in re.findall(r"^citescout (curate.*)$", (ROOT / "docs/curation.md").read_text("utf-8"), re.M):
        run(*shlex.split(line, comments=True))
    for name in ("README", "docs/python", "docs/bibliographies", "docs/matching", "docs/curation"):
        blocks = re.findall(r"```python\n(.*?)```", (ROOT / f"{name}.md").read_text("utf-8"), re.DOTALL)
        exec("\n".join(blocks), {})
