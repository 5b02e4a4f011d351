import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from citescout.lookup.matching.references import match_references
from graphdb import schema
from graphdb.errors import GraphError, InputError
from graphdb.records import Paper, Reference
from tests.support.landmarks import ATTENTION, BERT, RESNET, add, add_landmarks, cite

RESNET_TITLE = "Deep residual learning for image recognition"


@pytest.fixture
def scout(scout):
    add_landmarks(scout)
    return scout


def outcome(record):
    return record.paper.id if record.paper else record.status


def check(scout, expected):
    assert {record.input: outcome(record) for record in scout.match(list(expected)).records} == expected


def found(scout, *references):
    return [outcome(record) for record in match_references(scout.graph, references)]


def test_every_kind_of_id_and_link_finds_its_paper(scout):
    check(
        scout,
        {
            "book": "book",
            "1706.03762v5": ATTENTION,
            "arXiv 1706.03762": ATTENTION,
            "arxiv.org/pdf/1512.03385.pdf": RESNET,
            "10.48550/arXiv.1512.03385": RESNET,
            "https://doi.org/10.1109/CVPR.2016.90": RESNET,
            "N19-1423": BERT,
            "https://aclanthology.org/N19-1423.pdf": BERT,
            "2401.00001": "not_found",
            "https://example.org/blog/attention-is-all-you-need": "not_found",
        },
    )


def test_titles_match_as_people_type_them(scout):
    check(
        scout,
        {
            "ATTENTION IS ALL YOU NEED.": ATTENTION,
            "atention is all you need": ATTENTION,
            "Attention is all you need (2017)": ATTENTION,
            "vaswani 2017 attention is all you need": ATTENTION,
            "deep residual learnign for image recognition": RESNET,
            "diffusion schrodinger bridge with applications to score based generative modelling": "bridge",
            "bert": BERT,
            "Devlin et al., BERT": BERT,
            "faster rcnn": "faster",
            "deep stes": "sets",
        },
    )


def test_a_similar_title_gets_close_matches_and_no_paper(scout):
    expected = {
        "YOLOv4: An Incremental Improvement": "yolo",
        "A formal theory of inductive inference, Part II": "theory",
        "Attention is all you need, but not for cats": ATTENTION,
        "Deep residual learning for speech recognition": RESNET,
        "residual learning": RESNET,
    }
    records = scout.match(list(expected)).records
    assert {record.status for record in records} == {"not_found"}
    assert {record.input: record.candidates[0].id for record in records} == expected


def test_a_title_or_first_part_of_two_works_is_ambiguous(scout):
    records = scout.match(["deep learning", "Show and tell"]).records
    assert [(record.status, {paper.id for paper in record.candidates}) for record in records] == [
        ("ambiguous", {"article", "book"}),
        ("ambiguous", {"caption", "lessons"}),
    ]


def test_a_first_part_names_a_paper_only_if_it_is_the_well_known_one(scout):
    add(scout, [Paper("fan", "BERT: A Review"), Paper("rare", "Image recognition: a primer")])
    check(scout, {"BERT": "ambiguous", "Image recognition": "rare"})
    cite(scout, BERT, 60)
    cite(scout, RESNET, 10)
    check(scout, {"BERT": BERT, "Image recognition": "ambiguous"})


def test_a_word_in_use_is_not_taken_for_a_typo(scout):
    check(scout, {"Attention is all you feed": ATTENTION})
    add(scout, [Paper(f"{word}{n}", f"Counting {word} {n}") for word in ("feed", "need") for n in range(3)])
    check(scout, {"Attention is all you feed": "not_found"})


def test_authors_and_year_choose_among_namesakes(scout):
    assert found(
        scout,
        Reference("", "Deep learning", 2016, ("I. Goodfellow",)),
        Reference("", "Deep learning", 2015, ("Y. LeCun", "Y. Bengio", "G. Hinton")),
        Reference("", "Deep learning", 2015, ("Li Deng",)),
        Reference("", RESNET_TITLE, 2016, ("Someone Else",)),
        Reference("", "BERT", 2019, ("J. Devlin", "M. Chang")),
    ) == ["book", "article", "not_found", "not_found", BERT]


def test_a_short_title_without_authors_in_the_graph_needs_its_year(scout):
    add(scout, [Paper("arxiv:1703.06870", "Mask R-CNN", year=2017), Paper("boost", "Boosting", year=2012)])
    assert found(
        scout,
        Reference("", "Mask R-CNN", 2018, ("K. He",)),
        Reference("", text="R. Schapire. Boosting. MIT Press, 2012."),
        Reference("", "Boosting", 2013, ("A. Other",)),
        Reference("", "Boosting", None, ("A. Other",)),
    ) == ["arxiv:1703.06870", "boost", "not_found", "not_found"]


def test_of_unmerged_copies_the_cited_one_is_chosen(scout):
    add(scout, [Paper("a-copy", RESNET_TITLE), Paper("garbled", f"{RESNET_TITLE}. CVPR", authors=("K. He",))])
    line = Reference("", text=f"K. He and X. Zhang. {RESNET_TITLE}. CVPR, 2016.")
    assert found(scout, Reference("", RESNET_TITLE), line) == [RESNET, RESNET]


def test_an_id_outlasts_a_new_title_but_not_another_papers_title_and_authors(scout):
    assert found(
        scout,
        Reference("", "The transformer", 2017, ("A. Vaswani",), (ATTENTION,)),
        Reference("", RESNET_TITLE, 2016, ("K. He",), (ATTENTION,)),
        Reference("", "Attention is all cats need", 2016, ("A. Vet",), (ATTENTION,)),
        Reference("", RESNET_TITLE, ids=("arxiv:2401.00001",)),
    ) == [ATTENTION, RESNET, "ambiguous", "not_found"]


@pytest.mark.parametrize("guess", ["", "Kaiming He", "Deep residual", "In Proceedings of CVPR"])
def test_a_line_matches_in_any_style_whatever_title_was_guessed(scout, guess):
    lines = [
        "[3] K. He and X. Zhang, “Deep residual learning for image recognition,” in CVPR, 2016, pp. 770–778.",
        "He, K., & Zhang, X. (2016). Deep resid- ual learning for image recog- nition. In CVPR.",
        "He, K., Zhang, X.: Deep residual learning for image recognition. In: CVPR (2016)",
        "He K, et al. Deep residual lerning for image recognition[C]. CVPR. 2016;1:770-8.",
        "Deep Residual Learning for Image Recognition Kaiming He and Xiangyu Zhang CVPR 2016",
    ]
    assert found(scout, *(Reference(line, guess, text=line) for line in lines)) == [RESNET] * len(lines)


def test_a_line_does_not_match_a_title_that_it_only_contains(scout):
    lines = [
        "A. Other. Deep residual learning for image recognition. Thesis, 2016.",
        "K. He and X. Zhang. Very deep residual learning for image recognition in the dark. 2017.",
        "A. Other. Sparse codes. Advances in Neural Information Processing Systems, 2016.",
        "I. Goodfellow, Y. Bengio. Convolutional nets. In Deep Learning, MIT Press, 2016.",
        "R. Solomonoff. A Formal Theory of Inductive Inference. Part II. Information and Control, 1964.",
    ]
    (typed,) = scout.match(lines[-1]).records
    guessed = Reference(
        "", "A Formal Theory of Inductive Inference", 1964, ("R. Solomonoff",), text=lines[-1]
    )
    references = [typed.reference, guessed, *(Reference(line, text=line) for line in lines)]
    assert set(found(scout, *references)) == {"not_found"}


def test_a_curators_rename_merge_and_delete_count_at_once(scout, graph):
    scout.cypher("MATCH (p:Paper {id: 'sets'}) SET p.title = 'Permutation invariant networks'")
    scout.cypher("MATCH (p:Paper {id: 'yolo'}) DETACH DELETE p")
    graph.write("curation/merge_papers", keep=BERT, drop=RESNET)
    check(
        scout,
        {
            "permutation invariant networks": "sets",
            "Deep Sets": "not_found",
            "YOLOv3": "not_found",
            RESNET: BERT,
            "1512.03385": BERT,
            "doi:10.1109/CVPR.2016.90": BERT,
        },
    )


def test_mistyped_properties_cost_only_themselves(scout):
    scout.cypher("MATCH (p:Paper {id: $id}) SET p.year = 'soon', p.authors = 7, p.doi = [1]", id=BERT)
    scout.cypher("CREATE (:Paper {id: 5, title: 'BERT: no id'}), (:Paper {id: 'list', title: ['BERT']})")
    check(scout, {"BERT": BERT, "1810.04805": BERT})


def test_more_ids_than_one_lucene_query_holds(scout):
    records = scout.match([f"2401.{number:05}" for number in range(1200)] + ["1706.03762"]).records
    assert [outcome(record) for record in records] == ["not_found"] * 1200 + [ATTENTION]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=40)
@given(st.text(min_size=1) | st.text('ab +-&|!(){}[]^"~*?:\\_.', min_size=1))
@example('title:* AND NOT "')
@example("深" * 700 + "".join(map(chr, range(0x4E00, 0x5400))))
@example(" ".join(f"w{number}.x.1.y" for number in range(900)))
@example("sets: " * 1600)
@example("caf\udce9 \x00")
def test_any_text_stays_text(scout, text):
    text = f"zz {text} zz"
    assert scout.match(text).records[0].status == "not_found"
    assert scout.search(text).datasets == ()


def test_files_standard_input_and_papers_mix(scout, run, tmp_path):
    file = tmp_path / "refs.bib"
    file.write_text(
        "@article{a, title={{A}ttention is all you need}, author={Vaswani, Ashish and others}, year=2017}\n"
        "@article{b, title={Cocoa and the heart}, author={Corti, R.}, year=2009}\n"
    )
    result = json.loads(run("match", file, "-", "1706.03762", "--json", input="BERT\nbook\n").stdout)
    assert [
        (record["status"], record["paper"] and record["paper"]["id"]) for record in result["records"]
    ] == [
        ("matched", ATTENTION),
        ("not_found", None),
        ("matched", BERT),
        ("matched", "book"),
        ("duplicate", ATTENTION),
    ]
    assert result["records"][0]["paper"]["abstract"] == "Translation without recurrence."
    table = run("match", file, "YOLOv4: An incremental improvement").stdout
    assert table.startswith("1 of 3 matched (2 not found)")
    assert "close to YOLOv3: An Incremental Improvement (Joseph Redmon, 2018) [yolo]" in " ".join(
        table.split()
    )


@pytest.mark.parametrize("name", ["refs.bib", "My Papers/arXiv-1706.03762.pdf", "./refs", Path("refs")])
def test_a_missing_file_is_an_error_and_no_title(scout, name):
    with pytest.raises(InputError, match=r"There is no file|Cannot read"):
        scout.match(name)


def test_a_title_may_look_like_a_file_or_share_a_folders_name(scout, tmp_path, monkeypatch):
    add(scout, [Paper("robots", "A large-scale study of robots.txt")])
    monkeypatch.chdir(tmp_path)
    (tmp_path / "BERT").mkdir()
    check(scout, {"A large-scale study of robots.txt": "robots", "BERT": BERT})
    with pytest.raises(InputError, match="is a folder"):
        scout.match("./BERT")
    (tmp_path / "qqq").mkdir()
    with pytest.raises(InputError, match="is a folder"):
        scout.match("qqq")


def test_a_title_without_quotes_is_one_paper_and_several_names_stay_several(scout):
    assert [outcome(record) for record in scout.match(RESNET_TITLE.split()).records] == [RESNET]
    check(scout, {"BERT": BERT, "qqq": "not_found"})
    assert "quotes" in str(scout.match(["cocoa", "hearts"]).nothing_known())


def test_a_long_printed_reference_is_listed_by_its_title(scout, run):
    authors = ", ".join(f"Jane Doe{letter}" for letter in "abcdefghijkl")
    line = f"{authors}, and Bo Birch. 2011. Cocoa and the heart. In Proceedings of Chocolate."
    assert "not found  Cocoa and the heart" in run("match", "-", input=line).stdout


@pytest.mark.parametrize(
    ("argument", "cause"), [(" ", "empty"), ("a " * 6000, "too long"), (1706.03762, "as text")]
)
def test_an_unusable_argument_is_refused(scout, argument, cause):
    with pytest.raises(InputError, match=cause):
        scout.match(argument)


def test_the_error_for_an_unknown_query_names_close_matches(scout):
    message = str(scout.match(["YOLOv4: An incremental improvement", *"abcdefg"]).nothing_known())
    assert "None of the 8" in message and "[yolo]" in message and "and 3 more" in message


def test_without_indexes_an_empty_database_has_no_papers_and_a_full_one_says_so(scout):
    scout.cypher("DROP INDEX paper_text")
    with pytest.raises(GraphError, match="paper_text"):
        scout.match("BERT")
    scout.cypher("MATCH (n) DETACH DELETE n")
    check(scout, {"BERT": "not_found"})
    schema.create_indexes(scout.graph)


def test_ids_and_exact_titles_import_no_parser_and_no_fuzzy_matcher(scout):
    script = (
        "import sys, citescout; scout = citescout.connect(); assert scout.match('1706.03762').papers;"
        f"assert 'graphdb.identity.titles' not in sys.modules; assert scout.match('{RESNET_TITLE}').papers;"
        "assert 'rapidfuzz' not in sys.modules; scout.search('residual');"
        "assert not {'citescout.bibliography', 'citescout.arrays', 'graphdb.models'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
