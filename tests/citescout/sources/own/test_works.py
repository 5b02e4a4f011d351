import random

import pytest

from citescout.bibliography.freeform import parse_reference
from citescout.sources.own.spellings import spell
from citescout.sources.own.works import Works
from graphdb.identity.ids import paper_ids
from graphdb.records import Reference

TITLE = "Sparse models of seed dispersal in fragmented forests"
CITED = f"J. Doe and R. Roe. {TITLE}. In Proceedings of Seeds, pages 1-9, 2019."
SPELLINGS = [
    f"Anonymity. {TITLE}. Under review, 2019.",
    f"Doe, J., & Roe, R. (2019). {TITLE.title()}. Seeds, 4, 1-9. https://doi.org/10.1234/seeds.19",
    f"Doe J, Roe R. {TITLE.replace('dispersal', 'dispresal')}. Seeds. 2019;4:1-9.",
    f"Jane Doe and Rui Roe. 2018. {TITLE}. arXiv preprint arXiv:1801.00001.",
    f"J. Doe et al., “{TITLE.replace('fragmented', 'frag- mented')},” Seeds, vol. 4, 2019.",
    f"J. Doe, R. Roe, {TITLE}, Advances in Seeds and their Kin, Lisbon, 2019.",
    f"J. Doe and R. Roe. {TITLE}: a field study. Seeds, 2019.",
]


def papers(*references, own=()):
    works = Works()
    for number, reference in enumerate(own):
        works.add(spell(reference, f"text {number}"))
    for text in references:
        works.add(spell(parse_reference(text)))
    return [work.paper() for work in works.settle()]


def test_spellings_of_a_reference_are_one_paper_in_any_order():
    texts = [CITED, *SPELLINGS, "J. Doe, Seeds 4, 1 (2019), doi:10.1234/seeds.19"]
    [paper] = papers(*texts)
    assert (paper.id, paper.doi, paper.year) == ("arxiv:1801.00001", "10.1234/seeds.19", 2019)
    assert paper.title.lower() == TITLE.lower()
    for seed in range(10):
        assert papers(*random.Random(seed).sample(texts, len(texts))) == [paper]


@pytest.mark.parametrize("other", SPELLINGS)
def test_an_id_still_leads_to_its_paper_when_another_spelling_comes(other):
    [before], [after] = papers(CITED), papers(CITED, other, other)
    assert before.id in paper_ids(after)


@pytest.mark.parametrize(
    "texts",
    [
        (CITED, CITED.replace("forests", "forests II")),
        (CITED, CITED.replace("Sparse", "Dense")),
        (CITED, CITED.replace("J. Doe and R. Roe", "L. Wu and A. Poe")),
        (f"{CITED} arXiv:1801.00001", f"{CITED} arXiv:1901.00002"),
        (f"{CITED} doi:10.1016/j", "L. Wu. On the roots of alpine grasses. Roots, 2011. doi:10.1016/j"),
        (
            f"{CITED} doi:10.1234/a1",
            "J. Doe and R. Roe. Roots of alpine grasses. Roots, 2019. doi:10.1234/a1",
        ),
        (
            "J. Doe. Editorial note. Seeds, 2019. doi:10.1234/a1",
            "J. Doe. Editorial note. 2020. doi:10.1234/a2",
        ),
        (
            "Doe J, O&brien M. Roots of alpine grasses. Roots. 2020;4:1-9.",
            "J. Doe, M. O&brien, M. Wu, “Leaves of lowland trees,” in Proc. Leaves, 2021.",
        ),
        (CITED, SPELLINGS[-1], SPELLINGS[-1].replace("a field study", "the underlying theory")),
    ],
)
def test_different_works_stay_apart(texts):
    first, second = papers(*texts)
    assert paper_ids(first).isdisjoint(paper_ids(second))


def test_a_sequel_that_is_cited_beside_its_first_part_stays_apart():
    works = Works()
    for text in (CITED, SPELLINGS[-1]):
        works.add(spell(parse_reference(text)), citer=1)
    assert len(works.settle()) == 2


def test_drafts_that_print_their_templates_doi_are_two_papers_without_it():
    ids = ("doi:10.1145/1122445.1122456",)
    own = [Reference("", title, 2020, ("Jane Doe",), ids) for title in (TITLE, "Roots of alpine grasses")]
    assert [paper.doi for paper in papers(own=own)] == ["", ""]


def test_a_paper_keeps_its_own_wording_and_takes_the_year_that_others_give_it():
    [paper] = papers(CITED, own=[Reference("", TITLE.title(), None, ("Jane Doe", "Rui Roe"))])
    assert (paper.title, paper.year, paper.authors) == (TITLE.title(), 2019, ("Jane Doe", "Rui Roe"))


@pytest.mark.parametrize(
    "text",
    [
        "A. Poe and L. Wu. Phys. Rev. D 53, 2236 - 2239 (1996).",
        "Poe A. and Wu L. Physics Reports 429 (2006) 307 – 379.",
        "A.Poe, and L.Wu, Low Temp. Phys., 30 (2004), pp.321-327.",
        "A. Poe (1995), personal communication.",
        "Seed ratings. http://www.example.org.",
        "Ibid., p. 4.",
        "Ana Poe, Rui Roe, and Li Wu, Opt. Lett 24, 771 (1999).",
        "A. Poe, M.S. thesis, Hedge University (1999).",
    ],
)
def test_a_reference_with_no_title_is_no_paper(text):
    assert papers(text) == []


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Poe S, Wu M J. (2009) Fields of wild barley. Seeds, 82(2): 205–229.", "Fields of wild barley"),
        ("World Seed Organization. The state of the seeds. Geneva, 2008.", "The state of the seeds"),
        ("Poe A, Wu, “Aligning Seeds with Soils”, Proceedings of Soil, 2005", "Aligning Seeds with Soils"),
        ("A. Poe and L. Wu. Sorting of seeds, November 10 2011. US Patent 1.", "Sorting of seeds"),
        ("Poe A. Formal Botany. Seed Science. 1988;4:1-9.", "Formal Botany"),
        ("Poe, A. Computer Gardens. Artif. Seeds 134, 145–179 (2002).", "Computer Gardens"),
        ("A. Poe, “Germination revisited,” in Proc. Seeds, 2001, pp. 1-9.", "Germination revisited"),
        ("A. Poe, L. Wu. What makes a good seed? SEEDS 2007.", "What makes a good seed?"),
        ("Poe, A. & Wu, L. Seeds: an Introduction (Hedge Press, 1998).", "Seeds: an Introduction"),
        ("A. Poe and L. Wu. Phys. Rev. D 53, 2236 (1996), [hep- ph/9507385].", "arxiv:hep-ph/9507385"),
        ("Poe A., and Wu L. JCAP06(2007)025, [astro- ph/0705.4158v4].", "arxiv:0705.4158"),
        ("A. Poe, Seeds of the world, 2nd ed., Hedge Press, Lisbon, 2001.", "Seeds of the world"),
        ("A. Poe, Seeds of the world, Hedge University Press, 2001.", "Seeds of the world"),
        ("A. Poe, Sorting small seeds, Tech. Report 4, Lisbon, 1987.", "Sorting small seeds"),
        ("Poe A, Wu L. Do old seeds sprout? Seed Sci Res 1996;17:1-12.", "Do old seeds sprout?"),
        ("Poe JH Jr, Wu TC: A 30- day end- to-end trial. Seeds 1996, 4:1-9.", "A 30-day end-to-end trial"),
        ("World Seed Bank (WSB) (1991). Keeping the older seeds dry. Lisbon.", "Keeping the older seeds dry"),
    ],
)
def test_an_awkward_reference_gets_its_title_or_else_its_id(text, title):
    assert [paper.title for paper in papers(text)] == [title]
