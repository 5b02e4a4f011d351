import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphdb.identity.ids import dois_of, find_ids, paper_ids
from graphdb.records import Paper

ATTENTION, BERT = "arxiv:1706.03762", "acl:N19-1423"
WILEY = "10.1002/(sici)1097-4571(199009)41:6<391::aid-asi1>3.0.co;2-9"


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("1706.03762", [ATTENTION]),
        (" 1706.03762v5 [cs.CL] ", [ATTENTION]),
        ("ARXIV: 1706.03762", [ATTENTION]),
        ("arXiv preprint arXiv:1706.03762, 2017.", [ATTENTION]),
        ("CoRR, abs/1706.03762", [ATTENTION]),
        ("https://arxiv.org/pdf/1706.03762v5.pdf", [ATTENTION]),
        ("https://huggingface.co/papers/1706.03762", [ATTENTION]),
        ("https://doi.org/10.48550/arXiv.1706.03762", ["doi:10.48550/arxiv.1706.03762", ATTENTION]),
        ("http://arxiv.org/abs/cs.CL/0205070v1", ["arxiv:cs/0205070"]),
        ("arXiv:q-bio/0401001", ["arxiv:q-bio/0401001"]),
        ("cond-mat/9901001", ["arxiv:cond-mat/9901001"]),
        ("n19-1423", [BERT]),
        ("https://www.aclweb.org/anthology/N/N19/N19-1423.pdf", [BERT]),
        ("https://aclanthology.org/2020.acl-main.776/", ["acl:2020.acl-main.776"]),
        ("doi:10.18653/v1/N19-1423.", ["doi:10.18653/v1/n19-1423", BERT]),
        ("(see https://doi.org/10.1016/S0140-6736(05)67736-X).", ["doi:10.1016/s0140-6736(05)67736-x"]),
        ("[paper](https://doi.org/10.1000/a)", ["doi:10.1000/a"]),
        ("https://dx.doi.org/10.1000%2Fa?locatt=x", ["doi:10.1000/a"]),
        (r"10.1007/978-3-319-10602-1\_48", ["doi:10.1007/978-3-319-10602-1_48"]),
        ("https://link.springer.com/content/pdf/10.1007/bf00994018.pdf", ["doi:10.1007/bf00994018"]),
        ("https://www.biorxiv.org/content/10.1101/622803v4.full", ["doi:10.1101/622803"]),
        (f"<a>{WILEY}</a>", [f"doi:{WILEY}"]),
    ],
)
def test_an_id_is_found_wherever_it_hides(text, ids):
    assert find_ids(text) == ids


@pytest.mark.parametrize(
    "text",
    ["pages 1706.0376", "1713.03762", "arXiv:1706.037621", "10.1000/", "Form W19-1423", "110.1000/a", ""],
)
def test_what_only_looks_like_an_id_is_none(text):
    assert find_ids(text) == []


def test_a_doi_that_ends_like_an_arxiv_id_is_only_a_doi():
    assert find_ids("10.1109/CVPR.2009.52068") == ["doi:10.1109/cvpr.2009.52068"]


PIECES = ["10.1234/", "arXiv:", "1706.03762", "N19-1423", "acl:", "abs/", "a", *"().,/ -_<>[]#?"]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text())
def test_every_id_found_is_found_again_in_its_own_spelling(text):
    for identifier in find_ids(text):
        assert identifier in find_ids(identifier)


def test_a_paper_has_the_ids_that_its_fields_imply():
    paper = Paper("t:1", "BERT", doi="10.18653/v1/N19-1423", arxiv_id="1810.04805v2", other_ids=("s2:9",))
    assert paper_ids(paper) == {"t:1", "s2:9", "doi:10.18653/v1/n19-1423", BERT, "arxiv:1810.04805"}


@pytest.mark.parametrize("identifier", [ATTENTION, BERT, "doi:10.1000/a"])
def test_the_dois_of_an_id_lead_back_to_it(identifier):
    assert dois_of(identifier)
    assert all(identifier in find_ids(doi) for doi in dois_of(identifier))
