"""The output options, through `match`."""

import json

import pytest

BIBTEX = "@misc{a, title = {Coral reefs after a warm summer}, author = {Doe, Jane}, year = 2019}\n"


@pytest.fixture
def bibliography(tmp_path):
    path = tmp_path / "refs.bib"
    path.write_text(BIBTEX + "@misc{b, title = {A work that the graph lacks}}\n")
    return path


def test_every_format_reads_back_to_the_same_papers(scout, run, bibliography, tmp_path):
    (tmp_path / "papers.csv").write_text(
        "id,title,year,authors\np1,Coral reefs after a warm summer,2019,Jane Doe\n"
    )
    scout.load(tmp_path)
    openings = {"json": "{", "csv": "\ufeffrecord,", "bib": "@misc{", "ris": "TY  - ", "md": "# "}
    for ending, opening in openings.items():
        path = tmp_path / f"out.{ending}"
        assert run("match", bibliography, "-o", path).stdout == ""
        assert path.read_text("utf-8").startswith(opening)
        records = json.loads(run("match", path, "--json").stdout)["records"]
        assert [record["paper"] and record["paper"]["id"] for record in records] == ["p1", None], ending

    assert run("match", "-", "--format", "ris", input=BIBTEX).stdout.startswith("TY  - ")
    run("match", bibliography, "-o", tmp_path / "table.txt", "--html", tmp_path / "page.html")
    assert (tmp_path / "table.txt").read_text("utf-8") == run("match", bibliography).stdout
    assert "Coral reefs" in (tmp_path / "page.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["-o", "refs.bib"], "is also an input"),
        (["--html", "./refs.bib"], "is also an input"),
        (["-o", "out.xlsx"], "names no format"),
        (["-o", "absent/out.csv"], "there is no folder"),
        (["-o", "out.md", "--html", "out.md"], "the same file"),
        (["--json", "--format", "csv"], "Give one"),
    ],
)
def test_a_bad_destination_is_refused_before_any_work(run, bibliography, monkeypatch, options, cause):
    monkeypatch.chdir(bibliography.parent)
    exit_code = 1 if "format" in cause or "folder" in cause else 2
    assert cause in run("match", bibliography, *options, exit_code=exit_code).stderr
    assert [path.name for path in bibliography.parent.iterdir()] == ["refs.bib"]
    assert bibliography.read_text().startswith(BIBTEX)
