"""Abstracts, attached files and cited works, for imports."""

import json

import pytest

from citescout.bibliography.works import read_works
from citescout.documents.cited import read_cited

ABRIDGED = ["Poe E, 2001, J HEDGE SCI, V4, P12, DOI 10.1000/a", "Moe M., 1999, FERNS"]
OLD = [
    "Poe, E., Loe, L.-K., Moss, counted (2001) Hedge Sci., 4, DOI 10.1000/a",
    "Moe, M., (1999) Ferns, , Leeds",
]
NEW = ["Poe E., Loe L.-K., Moss counted, Hedge Sci., 4, 10.1000/a, (2001)", "Moe M., Ferns, (1999)"]
EXPORTS = {
    "Web of Science": "PT J\nTI Hedges\nAB They\n   grow.\nCR {}\n   {}\nER\n".format(*ABRIDGED),
    "Web of Science tabs": f"PT\tTI\tAB\tCR\nJ\tHedges\tThey grow.\t{'; '.join(ABRIDGED)}\n",
    "Web of Science BibTeX": "@article{{a, Title={{Hedges}}, Abstract={{They {{grow}}.}},\n"
    "Cited-References={{{}.\n   {}.}}}}".format(*ABRIDGED),
    "Scopus RIS": "TY  - JOUR\nTI  - Hedges\nAB  - They grow.\nN1  - Export Date: 1 May\n"
    "N1  - References: {}; \n{}\nER  - \n".format(*OLD),
    "PsycInfo by Ovid": "1.\nTY  - JOUR\nT1  - Hedges\n"
    "N2  - They grow. (PsycInfo Database Record (c) 2021 APA, all rights reserved)\n"
    "M1  - Poe, E. (2001). Moss, counted. Hedge Sci., 4 https://dx.doi.org/10.1000/a 2001-23315-001.\n"
    "M1  - Moe, M. (1999). Ferns. Leeds: Frond\nER  - \n",
    "Scopus CSV": f'Title,Abstract,References\nHedges,They grow.,"{"; ".join(OLD)}"\n',
    "Scopus CSV, lately": f'Title,Abstract,References\nHedges,They grow.,"{"; ".join(NEW)}"\n',
    "Crossref": json.dumps(
        {"title": ["Hedges"], "DOI": "10.1000/own", "abstract": "<jats:p>They grow.</jats:p>"}
        | {
            "reference": [
                {"unstructured": "Poe, E. (2001). Moss.", "DOI": "10.1000/a"},
                {"unstructured": NEW[1]},
            ]
        }
    ),
}


def works(content):
    return list(read_works(content.encode(), "export", []))


@pytest.mark.parametrize("exporter", EXPORTS)
def test_an_export_gives_its_abstract_and_cited_works(exporter):
    (work,) = works(EXPORTS[exporter])
    assert (work.reference.title, work.abstract) == ("Hedges", "They grow.")
    assert "doi:10.1000/a" not in work.reference.ids
    assert [(each.authors[0].split()[-1], each.year, each.ids) for each in work.cited] == [
        ("Poe", 2001, ("doi:10.1000/a",)),
        ("Moe", 1999, ()),
    ]


@pytest.mark.parametrize(
    "export",
    [
        "id,title,description,publicationdateyear\nEJ1,Hedges,They grow.,2019\n",
        '[{"id": "EJ1", "title": "Hedges", "description": "They grow."}]',
        "Title,Description,Abstract\nHedges,Read this first.,They grow.\n",
    ],
)
def test_a_description_stands_in_for_an_abstract(export):
    assert [work.abstract for work in works(export)] == ["They grow."]


def test_a_publishers_notice_is_neither_abstract_nor_cited_work():
    (work,) = works(
        "<1. >\nVN  - Ovid Technologies\nTI  - Hedges\nCR  - Copyright 2018 Frond, All rights reserved.\n"
        "AB  - They grow. [ABSTRACT FROM AUTHOR]\nAB  - Copyright of Hedge is the property of Frond.\n"
    )
    assert (work.abstract, work.cited) == ("They grow.", ())


def test_a_number_in_the_field_of_ovids_cited_works_is_the_works_own():
    (work,) = works("TY  - JOUR\nTI  - Hedges\nM1  - arXiv:1706.03762\nER  - \n")
    assert (work.reference.ids, work.cited) == (("arxiv:1706.03762",), ())


def test_a_cited_work_has_a_title_only_where_the_export_gives_one():
    assert works(EXPORTS["Scopus CSV"])[0].cited[0].title == "Moss, counted"
    assert works(EXPORTS["Web of Science"])[0].cited[0].title == ""


@pytest.mark.parametrize(
    ("content", "files"),
    [
        (
            "@misc{a, title={T}, file={Full Text:files/1/a b.pdf:application/pdf;:c.pdf:PDF}}",
            ("files/1/a b.pdf", "c.pdf"),
        ),
        (r"@misc{a, title={T}, file={:C\:\\lab\\a.pdf:PDF}}", (r"C:\lab\a.pdf",)),
        ("@misc{a, title={T}, file={/lab/a.pdf;/lab/b.pdf}}", ("/lab/a.pdf", "/lab/b.pdf")),
        (
            "TY  - JOUR\nTI  - T\nL1  - file:///lab/a%20b.pdf\nL1  - https://example.org/a.pdf\n",
            ("/lab/a b.pdf",),
        ),
        ("Title,File Attachments\nT,/lab/a.pdf; /lab/b.pdf\n", ("/lab/a.pdf", "/lab/b.pdf")),
    ],
)
def test_attached_files_are_given_as_paths(content, files):
    assert works(content)[0].files == files


@pytest.mark.parametrize("name", ["scopus.ris", "wos-tab.txt", "zotero.csv", "endnote-xml-from-mendeley.xml"])
def test_real_exports_give_the_same_references_with_abstracts(shared, name):
    path = shared / "bibliographies" / name
    found = list(read_works(path.read_bytes(), name, []))
    assert tuple(work.reference for work in found) == read_cited(path)[0].references
    assert sum(len(work.abstract) > 200 for work in found) > len(found) / 2
