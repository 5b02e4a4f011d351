"""The formats of reference managers and search services, other than BibTeX."""

import json

import pytest

TITLE, DOI = "Coral reefs, then and now", "10.1000/reef.1"
CSL = {"id": "x", "title": TITLE, "DOI": DOI, "issued": {"date-parts": [["2019", 5]]}}
CSL["author"] = [{"family": "Doe", "given": "Jane"}, {"literal": "Rui Roe"}]
ZOTERO = {"title": TITLE, "DOI": DOI, "date": "May 2019"}
ZOTERO["creators"] = [{"firstName": "Jane", "lastName": "Doe"}, {"name": "Rui Roe"}]
XML = (
    "<record><contributors><authors><author><style>Doe, Jane</style></author><author>Roe, Rui</author>"
    "</authors></contributors><titles><title><style>Coral </style>"
    "<style>reefs, then and now</style></title></titles>"
    f"<dates><year>2019</year></dates><electronic-resource-num>{DOI}</electronic-resource-num>"
    "<abstract>R&D \x0c&nbsp;</abstract></record>"
)
RIS = f"TY  - JOUR\nTI  - {TITLE}\nAU  - Doe, Jane\nAU  - Roe, Rui\nPY  - 2019///\nDO  - {DOI}\nER  - \n"
ONE_WORK = {
    "RIS": RIS,
    "RIS with a heading": f"Provider: JSTOR\nContent: text/plain\n\n1.\n{RIS}\nLink to the full text",
    "RIS with single spaces": RIS.replace("  - ", " - "),
    "RIS without its end": RIS.removesuffix("ER  - \n"),
    "RIS with older tags": RIS.replace("TI", "T1")
    .replace("AU", "A1")
    .replace("PY", "Y1")
    .replace("DO  - ", "UR  - https://doi.org/"),
    "RIS with a wrapped title": RIS.replace("then and", "then\n  and"),
    "RIS with cited works": RIS.replace(
        "ER", "N1  - References: Poe, arXiv:1706.03762;\nCR  - DOI 10.1000/x\nER"
    ),
    "Ovid's RIS with cited works": RIS.replace(
        "ER", "M1  - Poe, E. (2001). Moss, counted. Hedge Sci., 4 https://dx.doi.org/10.1000/x\nER"
    ),
    "PubMed": "PMID- 1\nDP  - 2019 May\nTI  - Coral reefs,\n      then and now\nFAU - Doe, Jane\n"
    f"AU  - Doe J\nFAU - Roe, Rui\nAID - S01 [pii]\nAID - {DOI} [doi]\nEIN - doi: 10.1000/erratum\n",
    "PubMed from a word processor": f"PMID– 1\nDP  – 2019\nTI  – {TITLE}\nFAU – Doe, Jane\nFAU – Roe, Rui\n"
    f"AID – {DOI} [doi]\n",
    "EndNote tagged": f"%0 Journal Article\n%T {TITLE}\n%A Doe, Jane\n%A Roe, Rui\n%D 2019\n%R {DOI}\n",
    "RefWorks": f"RT Journal Article\nSR Electronic\nA1 Doe,Jane\nA1 Roe,Rui\nT1 {TITLE}\n"
    f"YR 2019\nDO {DOI}\n",
    "RefWorks with a whole name": "RT Journal Article\nSR Electronic\nA1 Doe,Jane\nA1 Rui Roe,null\n"
    f"T1 {TITLE}\nYR 2019\nDO {DOI}\n",
    "Web of Science": "FN Clarivate\nVR 1.0\nPT J\nAU Doe, J\n   Roe, R\nAF Doe, Jane\n   Roe, Rui\n"
    f"TI Coral reefs,\n   then and now\nCR Poe E, DOI 10.1000/cited\nPY 2019\nDI {DOI}\nER\n\nEF",
    "Web of Science tabs": "PT\tAU\tAB\tTI\tPY\tDI\n"
    f'J\tDoe, Jane; Roe, Rui\t"Open quote\t{TITLE}\t2019\t{DOI}\t\n',
    "Web of Science Excel": "Authors;Article Title;Publication Year;DOI\n"
    f'"Doe, Jane; Roe, Rui";{TITLE};2019;{DOI}\n',
    "IEEE": f'"Document Title",Authors,"Publication Year",DOI\n"{TITLE}",Jane Doe; Rui Roe,2019.0,{DOI}\n',
    "Scholar": f'Authors,Title,Year,Link\n"Doe, Jane; Roe, Rui; ","{TITLE}",2019,https://doi.org/{DOI}\n',
    "Embase": f'"SEARCH QUERY","reef:ti"\n-----\n\n"Title","Author Names","Source","DOI"\n"{TITLE}",'
    f'"Doe, Jane; Roe, Rui","Reefs (2019) 4:2 (1601-1609). Date of Publication: 1 May 2019",{DOI}\n',
    "Ovid's sheet": f'UI,AU,TI,DO,YR\n1,"Doe, Jane; Roe, Rui","{TITLE}",{DOI},2019\n',
    "EBSCO": f'title,publicationDate,contributors,doi\n"{TITLE}",20190501,"Doe, Jane ; Roe, Rui",{DOI}\n',
    "ProQuest": "Title,Authors,digitalObjectIdentifier,entryDate,pubdate\n"
    f'"{TITLE}","Doe, Jane;Roe, Rui",{DOI},2021-01-01,May 2019\n',
    "OpenAlex": "doi,title,publication_year,authorships.author_position,authorships.raw_author_name\n"
    f'https://doi.org/{DOI},"{TITLE}",2019,first|last,Jane Doe|Rui Roe\n',
    "a sheet": "sep=,\nPaper,Who cares,Authors,Date,DOI\n"
    f'"{TITLE}",me,"Jane Doe, Rui Roe",1/5/2019,{DOI}\n,,,,\n',
    "a sheet that says what led to it": "Title,Authors,Year,DOI,Source\n"
    f'"{TITLE}","Jane Doe, Rui Roe",2019,{DOI},cited by arXiv:1706.03762\n',
    "Markdown table": "| Title | Authors | Year |\n|---|---|---|\n"
    f"| [{TITLE}](https://doi.org/{DOI}) | Jane Doe, Rui Roe | 2019 |",
    "CSL": json.dumps([CSL]),
    "CSL alone": json.dumps(CSL),
    "CSL in a chat": f"```json\n// exported\n{json.dumps([CSL], indent=2)}\n```",
    "Crossref": json.dumps(
        {"message": {"items": [CSL | {"title": [TITLE], "reference": [{"DOI": "10.1000/x"}]}]}}
    ),
    "Better BibTeX JSON": json.dumps({"config": {}, "items": [ZOTERO, {"itemType": "note"}]}),
    "Zotero's API": json.dumps([{"key": "A", "data": ZOTERO}]),
    "EndNote XML": f'<?xml version="1.0" encoding="UTF-16"?><xml><records>{XML}</records></xml>',
    "PubMed XML": '<?xml version="1.0"?><PubmedArticleSet><PubmedArticle><MedlineCitation><Article><Journal>'
    "<JournalIssue><PubDate><Year>2019</Year></PubDate></JournalIssue></Journal>"
    f"<ArticleTitle>{TITLE}</ArticleTitle><AuthorList><Author><LastName>Doe</LastName><ForeName>Jane</ForeName>"
    "</Author><Author><CollectiveName>Rui Roe</CollectiveName></Author></AuthorList></Article>"
    "</MedlineCitation>"
    f'<PubmedData><ArticleIdList><ArticleId IdType="doi">{DOI}</ArticleId></ArticleIdList>'
    "</PubmedData></PubmedArticle>",
}


@pytest.mark.parametrize("exporter", ONE_WORK)
def test_every_exporter_gives_the_same_reference(read, exporter):
    bibliography = read(ONE_WORK[exporter], "misleading.bib")
    facts = [(each.title, each.year, each.authors, each.ids) for each in bibliography.references]
    assert facts == [(TITLE, 2019, ("Jane Doe", "Rui Roe"), (f"doi:{DOI}",))]
    assert bibliography.problems == ()


ROW = f'"{TITLE}",2019\n'
ITEM = json.dumps(CSL)
WITH_A_BROKEN_ONE = {
    "RIS": (f"{RIS}TY  - JOUR\nER  - \n{RIS}", "line 8"),
    "CSV, open quote": (f'Title,Year\n{ROW}"Never closed,2019\n{ROW}', "line 3"),
    "CSV, extra cell": (f"Title,Year\n{ROW}One, two,2019\n{ROW}", "line 3"),
    "CSV, total": (f"Title,Authors\n{ROW}{ROW},Total\n", "line 4"),
    "JSON, syntax": (f'[{ITEM},\n{{"id": "y", "title": "Never closed}},\n{ITEM}]', "line 2"),
    "JSON, cut short": (f"[{ITEM},{ITEM},\n{ITEM[:30]}", "line 2"),
    "JSON, no entry": (f"[{ITEM}, null, {ITEM}]", "entry 2"),
    "JSON Lines": (f"{ITEM}\n{ITEM[:-9]}\n{ITEM}\n", "line 2"),
    "XML": (f"<xml><records>{XML}\n<record><titles></record>{XML}", "line 2"),
}


@pytest.mark.parametrize("case", WITH_A_BROKEN_ONE)
def test_a_broken_entry_costs_itself_alone_and_is_reported(read, case):
    content, place = WITH_A_BROKEN_ONE[case]
    bibliography = read(content)
    assert [reference.title for reference in bibliography.references] == [TITLE, TITLE]
    assert [f"references, {place}: " in problem for problem in bibliography.problems] == [True]


@pytest.mark.parametrize("lost", ["ER  - \n", "TY  - JOUR\n"])
def test_a_ris_record_that_lacks_a_boundary_is_not_merged_with_its_neighbour(titles, lost):
    assert titles(RIS + RIS.replace(lost, "") + RIS) == [TITLE] * 3


def test_exports_joined_end_to_end_are_read_whole(titles):
    for exporter in ("RIS", "Web of Science", "IEEE", "EndNote XML", "CSL", "PubMed"):
        assert titles(f"\ufeff{ONE_WORK[exporter]}\n" * 2) == [TITLE] * 2, exporter


@pytest.mark.parametrize(
    ("cell", "authors"),
    [
        ("Traag, V.A., van Eck, N.J.", ("V.A. Traag", "N.J. van Eck")),
        ("Traag V.A., van Eck N.J.", ("V.A. Traag", "N.J. van Eck")),
        ("McGuinness LA, Higgins JPT.", ("LA McGuinness", "JPT. Higgins")),
        ("Doe, Jane (123); King, Jr., M. L. (4)", ("Jane Doe", "M. L. King Jr.")),
        ("Doe, Jane", ("Jane Doe",)),
        ("Jane Doe, Rui Roe and Li Wu", ("Jane Doe", "Rui Roe", "Li Wu")),
        ("[No author name available]", ()),
    ],
)
def test_a_cell_of_authors_is_split_into_names(read, cell, authors):
    assert read(f'Title,Authors\nA title,"{cell}"').references[0].authors == authors


def test_an_arxiv_id_that_a_spreadsheet_took_for_a_number_is_restored(read):
    references = read("title;arXiv\nOne;1706,0376\nTwo;704.001\n").references
    assert [reference.ids for reference in references] == [("arxiv:1706.03760",), ("arxiv:0704.0010",)]


def test_xml_entities_are_never_expanded(titles):
    declaration = '<?xml version="1.0"?><!DOCTYPE xml [<!ENTITY big "secret">]>'
    assert titles(f"{declaration}<xml><record><titles><title>A &big;</title></titles></record></xml>") == [
        "A &big;"
    ]
