from dataclasses import replace

import pytest

from graphdb.identity.authors import shared_authors
from graphdb.identity.works import same_work
from graphdb.records import Paper, Reference

TITLE = "Neural word senses: a study of embeddings"
PREPRINT = Paper("arxiv:1501.00001", TITLE, year=2015, authors=("Hinrich Schütze", "Ada van Mussmann"))


def cited(**fields):
    return replace(Reference("", TITLE, 2016, ("H. Schuetze", "A. Mussman")), **fields)


@pytest.mark.parametrize(
    "authors",
    [
        ("Schütze, Hinrich", "others"),
        ("Schutze H", "Mussmann AV"),
        ("Schütze Hinrich",),
        ("Hinrich Schütze 0001",),
    ],
)
def test_authors_agree_however_they_are_written(authors):
    assert shared_authors(authors, PREPRINT.authors) == 1


@pytest.mark.parametrize(
    "reference",
    [
        cited(),
        cited(year=2021, ids=("doi:10.1000/journal",)),
        cited(authors=(), year=None),
        cited(title="Neural word senses"),
        cited(title="Quite another title", ids=("arxiv:1501.00001",)),
    ],
)
def test_versions_of_a_paper_are_one_work(reference):
    assert same_work(reference, PREPRINT) and same_work(PREPRINT, reference)


@pytest.mark.parametrize(
    "reference",
    [
        cited(authors=("Hinrich Other",)),
        cited(authors=(), year=1995),
        cited(title="Neural word senses", authors=()),
        cited(title="Neural word senses", year=2022),
        cited(ids=("arxiv:1501.00002",)),
    ],
)
def test_a_namesake_is_another_work(reference):
    assert not same_work(reference, PREPRINT) and not same_work(PREPRINT, reference)


def test_a_short_title_needs_most_of_its_authors():
    article = Paper(
        "a", "Deep learning", year=2015, authors=("Yann LeCun", "Yoshua Bengio", "Geoffrey Hinton")
    )
    book = Paper(
        "b", "Deep Learning", year=2016, authors=("Ian Goodfellow", "Yoshua Bengio", "Aaron Courville")
    )
    assert same_work(article, replace(article, id="c"))
    assert not same_work(article, book)
    assert not same_work(article, Paper("c", "Deep learning", year=2015))


def test_titles_without_a_letter_name_no_work():
    assert not same_work(Paper("a", "???", authors=("Ada Lee",)), Paper("b", "!", authors=("Ada Lee",)))
