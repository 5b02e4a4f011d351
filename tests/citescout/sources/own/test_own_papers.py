import random
import shutil
from dataclasses import replace

import pytest

from citescout import InputError
from citescout.sources.origin import FOLDER, ZOTERO, Origin
from citescout.sources.own import keeping, store, workers
from citescout.sources.own.facts import own_papers
from graphdb.records import Link, Paper, TextNames
from tests.citescout.documents.test_latex import zipped
from tests.citescout.documents.test_pdf import FIRST_PAGE, drawn, heading, listed
from tests.citescout.sources.own.test_works import SPELLINGS, TITLE
from tests.citescout.sources.test_zotero import Zotero
from tests.support.documents import FERNS, KEY, MOSSES, in_this_process, lab, paper

SPORES = "A key to the spores of temperate plants"
PDF = drawn([FIRST_PAGE, [*heading(700, "References"), *listed(680, [1, 2, 3, 4])]])


@pytest.fixture(autouse=True)
def read(monkeypatch):
    return in_this_process(monkeypatch)


@pytest.fixture
def own(tmp_path):
    def imported(path, kind=FOLDER, home="home"):
        with own_papers(Origin("", kind, str(path)), tmp_path / home) as source:
            return replace(source, facts=list(source.facts))

    return imported


def papers(source):
    return {fact.id: fact for fact in source.facts if isinstance(fact, Paper)}


def citations(source):
    titles = {name: each.title for name, each in papers(source).items()}
    return {(titles[fact.start], titles[fact.end]) for fact in source.facts if isinstance(fact, Link)}


def test_a_folder_gives_its_papers_what_they_cite_and_their_names(own, tmp_path):
    shutil.copy(lab(tmp_path / "lab") / "2021/mosses.md", tmp_path / "lab/copy.md")
    (tmp_path / "lab/broken.pdf").write_bytes(b"%PDF-1.4 and no more")
    source = own(tmp_path / "lab")
    assert citations(source) == {(FERNS, SPORES), (MOSSES, SPORES), (MOSSES, FERNS)}
    assert papers(source)["arxiv:2101.00001"].abstract.startswith("We study counting")
    assert [each.paper for each in source.facts if isinstance(each, TextNames)] == [*source.survey.papers]
    assert [each.file for each in source.survey.skipped] == [str(tmp_path / "lab/broken.pdf")]
    assert source.survey.summary == (
        "Read 4 files (1 skipped, 1 repeated): 2 papers, citing 1 other work. "
        "Left out 1 reference with no title or id."
    )


def test_only_what_changed_is_read_again_and_no_text_is_kept(own, read, tmp_path, monkeypatch):
    facts = list(own(folder := lab(tmp_path / "lab")).facts)
    read.clear()
    assert list(own(folder).facts) == facts and not read
    (folder / "2101.00001.md").write_text(paper(FERNS, KEY) + "\n## Thanks\n\nNobody may see this.\n")
    (folder / "2021/mosses.md").unlink()
    assert own(folder).survey.papers == ("arxiv:2101.00001",) and read == ["2101.00001.md"]
    [kept] = (tmp_path / "home").rglob("*.sqlite")
    assert b"Nobody" not in kept.read_bytes()
    kept.write_bytes(b"damaged")
    assert not own(folder).survey.unchanged
    monkeypatch.setattr(keeping, "_code", lambda: "a new reader")
    assert not own(folder).survey.unchanged


def test_a_new_paper_has_only_the_references_near_its_own_settled_again(own, tmp_path, monkeypatch):
    own(folder := lab(tmp_path / "lab"))
    (folder / "new.md").write_text(paper("Lichens of the coast", KEY, byline="Ana Poe and Kim Lee"))
    settled, add = [], store.Works.add
    monkeypatch.setattr(store.Works, "add", lambda *given: settled.append(given[1]) or add(*given))
    assert ("Lichens of the coast", SPORES) in citations(own(folder))
    assert sorted(each.reference.title for each in settled) == [*[SPORES] * 3, "Lichens of the coast"]


def test_any_history_of_a_folder_ends_as_one_import_of_it(own, tmp_path, monkeypatch):
    chance, folder = random.Random(0), lab(tmp_path / "lab")
    misread = f"Doe J., Roe. R, Wu L. and Poe, {TITLE}. Seeds, 2019."
    texts = [*SPELLINGS, KEY, misread, "J. Doe, Seeds 4, 1 (2019), doi:10.1234/seeds.19"]
    for step in range(12):
        file = folder / f"{chance.randrange(4)}.md"
        if file.exists() and chance.random() < 0.5:
            file.unlink()
        else:
            file.write_text(paper(chance.choice([TITLE, FERNS, f"Study {step}"]), *chance.sample(texts, 2)))
        monkeypatch.setattr(store, "SETTLED_AT_ONCE", 1)
        grown = own(folder)
        monkeypatch.setattr(store, "SETTLED_AT_ONCE", 1000)
        fresh = own(folder, home=f"home {step}")
        assert (grown.facts, replace(grown.survey, unchanged=0)) == (fresh.facts, fresh.survey)


def test_an_entrys_abstract_is_mined_once(own, tmp_path, monkeypatch):
    (file := tmp_path / "lab.bib").write_text(
        f"@article{{a, title={{{FERNS}}}, abstract={{We evaluate on the HedgeBank dataset.}}}}"
    )
    facts = own(file).facts
    monkeypatch.delattr("citescout.documents.mining.names.find_names")
    assert own(file).facts == facts and isinstance(facts[-1], TextNames)


def test_a_file_that_hangs_its_reader_is_named_and_tried_once_more(own, tmp_path, monkeypatch):
    own(folder := lab(tmp_path / "lab"))
    (folder / "endless.pdf").write_bytes(PDF)
    monkeypatch.setattr(workers, "in_workers", lambda _, paths, __: [(p, workers.Lost(True)) for p in paths])
    surveys = [own(folder).survey for _ in range(3)]
    assert [each.unchanged for each in surveys] == [2, 2, 3]
    assert "endless.pdf was not read within" in surveys[-1].skipped[0].why


@pytest.mark.parametrize("damage", [b"", b"\0" * 300, b"%PDF-1.4 and no more"])
def test_a_file_that_becomes_unreadable_keeps_its_paper_until_it_is_mended_or_deleted(own, tmp_path, damage):
    without = own(folder := lab(tmp_path / "lab"))
    (file := folder / "third.pdf").write_bytes(PDF)
    whole = own(folder)
    for times in (1, 1, 2):
        file.write_bytes(damage * times)
        damaged = own(folder)
        [skipped] = damaged.survey.skipped
        assert damaged.facts == whole.facts and skipped.why.count("before is kept") == 1
    file.write_bytes(PDF)
    assert own(folder).facts == whole.facts and not own(folder).survey.skipped
    file.write_bytes(damage)
    own(folder)
    file.unlink()
    assert own(folder).facts == without.facts != whole.facts


def test_a_download_that_failed_and_a_link_that_leads_nowhere_are_named(own, tmp_path):
    (lab(tmp_path / "lab") / "a.pdf").write_text("<!DOCTYPE html><title>Log in</title>")
    (tmp_path / "lab/b.pdf").symlink_to(tmp_path / "unplugged/b.pdf")
    page, link = own(tmp_path / "lab").survey.skipped
    assert "a.pdf is a web page" in page.why and "b.pdf" in link.why


def test_a_document_that_is_not_read_is_named_from_the_folder_with_the_next_step(own, tmp_path):
    (folder := lab(tmp_path / "lab")).joinpath("talk").mkdir()
    unread = {
        "2021/thesis.docx": (zipped({"word/document.xml": ""}), "Save it as a PDF"),
        "draft.odt": (zipped({"mimetype": "application/vnd.oasis.opendocument.text"}), "Save it as a PDF"),
        "library.ris": (b"TY  - JOUR", "Name it alone"),
        "more.zip": (zipped({"a.pdf": PDF, "b.pdf": PDF}), "Unpack it"),
        "saved.html": (b"<h2>Abstract</h2>", "Give the paper's PDF"),
        "talk/main.tex": (rb"\documentclass{beamer}\begin{document}\end{document}", "Give the paper itself"),
    }
    quiet = ("notes.txt", "~$thesis.docx", "counts.csv", "Makefile", "2021/mosses.docx")
    for name, data in (dict.fromkeys(quiet, b"Mine") | {n: data for n, (data, _) in unread.items()}).items():
        (folder / name).write_bytes(data)
    (folder / "2203.05557v2").write_bytes(PDF)
    survey = own(folder).survey
    said = {each.why.partition(" is ")[0]: each.why for each in survey.skipped}
    assert said.keys() == unread.keys() and all(step in said[name] for name, (_, step) in unread.items())
    assert "arxiv:2203.05557" in survey.papers


def test_two_supplements_are_not_one_paper(own, tmp_path):
    for name in ("ferns", "mosses"):
        (tmp_path / f"{name}.md").write_text(paper("Supplementary Material", KEY))
    assert len(own(tmp_path).survey.papers) == 2


def test_a_folder_with_no_paper_says_why(own, tmp_path):
    with pytest.raises(InputError, match=r"no papers\.csv, and no paper as PDF"):
        own(tmp_path)
    (tmp_path / "empty.pdf").touch()
    with pytest.raises(InputError, match=r"empty\.pdf"):
        own(tmp_path)


def test_an_entry_gains_its_pdf_also_if_the_path_is_another_computers(own, tmp_path):
    (tmp_path / "files").mkdir()
    (tmp_path / "files/doe.pdf").write_bytes(PDF)
    (tmp_path / "lab.bib").write_text(
        f"@article{{a, title={{{FERNS}}}, author={{Doe, Jane}}, year=2022, file={{/doe/files/doe.pdf}}}}\n"
        f"@article{{b, title={{{MOSSES}}}, abstract={{Green.}}, file={{gone.pdf}}}}\n"
    )
    source = own(tmp_path / "lab.bib")
    found = papers(source)["doi:10.1234/studies.2021.7"]
    assert (found.title, found.year, found.abstract[:8]) == (FERNS, 2022, "We count")
    assert (len(source.survey.papers), len(citations(source))) == (2, 4)
    assert source.survey.problems == ("gone.pdf is attached to an entry, but not on this machine.",)


def test_an_export_gives_the_references_that_it_lists(own, tmp_path):
    (tmp_path / "scopus.csv").write_text(
        "Authors,Title,Year,DOI,Abstract,References\n"
        f'Doe J.,{FERNS},2021,10.1234/f1,Ferns.,"Roe, R., Wu, L., {SPORES} (2010) Spores, 4"\n'
        f'Wu L.,{MOSSES},2022,,Mosses.,"Doe, J., {FERNS} (2021) Hedges; Roe R., {SPORES}, Spores, (2010)"\n'
    )
    assert citations(own(tmp_path / "scopus.csv")) == {(FERNS, SPORES), (MOSSES, SPORES), (MOSSES, FERNS)}


def test_zotero_gives_its_items_and_the_pdfs_that_have_no_entry(own, tmp_path):
    zotero = Zotero(tmp_path / "Zotero")
    zotero.item("MOSS", title=MOSSES)
    zotero.store("FERN", None, "doe.pdf")
    (tmp_path / "Zotero/storage/FERN/doe.pdf").write_bytes(PDF)
    assert own(zotero.folder, ZOTERO).survey.papers == ("doi:10.1234/studies.2021.7", "zotero:MOSS")
    zotero.database.close()
