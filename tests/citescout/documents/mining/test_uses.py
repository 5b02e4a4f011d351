import subprocess
import sys
from dataclasses import replace

import pytest
from msgspec import structs

from citescout.documents.document import Citation, Document, Hyperlink, Section
from citescout.documents.mining.candidates import find_candidates
from citescout.documents.mining.catalogue import Catalogue
from citescout.documents.mining.names import find_names
from citescout.documents.mining.record import CUES, Names
from citescout.documents.mining.uses import find_uses
from graphdb.records import Dataset, Reference

PAPER = Document(
    "Folding Networks for Leaf Recognition",
    abstract="We propose FoldNet. It outperforms the state of the art on the Larch-10 and Fernery datasets.",
    sections=(
        Section("Related Work", "Earlier studies, such as that of Moss et al., used the Bramble dataset."),
        Section("Method", "FoldNet has six layers. Pairs help, and we give help to the FoldNet encoder."),
        Section(
            "Experiments / Datasets",
            "We evaluate our method on Larch-10 and Fernery. The Larch-10 dataset contains 6,000 images. "
            "Fernery consists of 900 scans. Help is given during training.",
        ),
        Section("Experiments / Results", "FoldNet achieves 91.2% on Larch-10 and 77.0% on Fernery."),
        Section("Table", "Table 1: Accuracy on Larch-10 and Fernery.\nMethod Larch-10 Fernery FoldNet 91 77"),
    ),
)
KNOWN = [
    Dataset("larch", "LARCH10"),
    Dataset("bramble", "Bramble"),
    Dataset("help", "HELP"),
    Dataset("foldnet", "FoldNet"),
]


def uses_of(document, datasets=()):
    (uses,) = find_uses([Names.unpacked(find_names(document).packed())], Catalogue.of(datasets))
    return {use.dataset.id: use for use in uses if use.is_probable}


def methods(text, **parts):
    return Document("A study", sections=(Section("Methods", text, **parts),))


def test_a_use_is_told_from_related_work_a_method_and_an_everyday_word():
    uses = uses_of(PAPER, KNOWN)
    assert set(uses) == {"larch", "mined:fernery"}
    assert (uses["larch"].is_new, uses["mined:fernery"].is_new) == (False, True)
    assert "Larch-10" in uses["larch"].quote and uses["larch"].section != "Table"


def test_no_catalogue_is_needed():
    assert set(uses_of(PAPER)) == {"mined:larch10", "mined:fernery"}


def test_an_abstract_is_enough():
    assert set(uses_of(Document(PAPER.title, abstract=PAPER.abstract), KNOWN)) == {"larch", "mined:fernery"}


def test_a_chance_depends_on_no_other_paper():
    own, other = find_names(PAPER), find_names(methods("We used data from the Fernery Bird Survey."))
    (alone,) = find_uses([own], Catalogue.of(KNOWN))
    grown = Catalogue.of([*KNOWN, *(use.dataset for use in alone)])
    assert list(find_uses([other, Names(), own, other], grown))[1:3] == [[], alone]


@pytest.mark.parametrize(
    ("sentence", "name"),
    [
        ("We used data from the Tarn Biobank.", "Tarn Biobank"),
        ("Data were obtained from the Fell Health and Ageing Study.", "Fell Health and Ageing Study"),
        ("This study analyses the Survey of Upland Farms.", "Survey of Upland Farms"),
        ("Winds were taken from the MISTRAL5 reanalysis.", "MISTRAL5"),
        ("We analysed data from the National Sleep and Diet Examination Survey (NSDES).", "NSDES"),
        ("Participants were drawn from the Tarn prospective cohort (Moss et al., 1997).", "Tarn"),
        ("We use the Quince dataset.", "Quince"),
        ("We use the Quince data.", "Quince"),
        ("We analysed the Tarn Valley data.", "Tarn Valley"),
        ("We used NSDES 2011-2018 data.", "NSDES"),
        ("We used NSDES 2011–2018 data.", "NSDES"),
        ("Stock returns are from TRSP.", "TRSP"),
        ("Scans came from the Fell Brain Project (FBP) dataset.", "FBP"),
        ("Structures were retrieved from the Lichen Data Bank (LDB).", "LDB"),
        ("We use the Quince corpus (Moss, Fell, and Van Tarn 1993).", "Quince"),
        ("We use the Quince dataset (Van der Moss, 2003) and report on this dataset (PSNR).", "Quince"),
        ("We use the Quince dataset, a crawl from one corpus (160GB).", "Quince"),
        ("Dataset Quince dataset is what we use.", "Quince"),
    ],
)
def test_one_plain_statement_is_enough_in_any_field(sentence, name):
    (use,) = uses_of(methods(f"Blood was drawn twice. {sentence} Nobody withdrew.")).values()
    assert (use.dataset.name, use.quote, use.section) == (name, sentence, "Methods")


@pytest.mark.parametrize(
    "sentence",
    [
        "We used MRI data from the United States.",
        "Participants were recruited from Tarn General Hospital.",
        "We use the English dataset and the Training Dataset.",
        "Moss et al. (2010) used data from the Upland Farm Survey.",
        "We searched the following databases: Medline and Embase.",
        "Data were analysed with Stats 22 and the EEG data were filtered.",
        "We use a new public SLU dataset.",
        "We use what we call the Search Data feature set.",
        "We did not use the Quince dataset.",
        "Our reads were obtained from the Sequence Read Archive database.",
        "On our own dataset, TarnPoint outperforms all that we use.",
        "We use the data that are provided by the TARN package.",
        "Our package was obtained from the Comprehensive R Archive Network (CRAN).",
        "We use the MongoDB database for our logs.",
        "We used the nuclear magnetic resonance (NMR) data.",
        "We evaluate our models on the Catalan and Brazilian Portuguese datasets.",
        "We evaluate on the Top-1 and Top-5 benchmarks.",
        "We used the NMR data.",
        "We use the Gaussian data.",
        "We used samples from Sigma-Aldrich in the Ablation Study.",
        "Our code is at https://doi.org/10.5281/zenodo.123, see also doi:10.1000/xyz.",
    ],
)
def test_other_names_are_no_datasets(sentence):
    assert uses_of(methods(sentence)) == {}


@pytest.mark.parametrize(
    "aside",
    [
        "Its queries are harder than those in the TARN corpus, as the results show.",
        "We find nouns using the TARN method. In the corpus, TARN joins them. We use the TARN method again.",
    ],
)
def test_a_comparison_or_a_tool_is_no_use(aside):
    paper = Document(sections=(*evaluated_on("Larch-10").sections, Section("Experiments", aside)))
    assert set(uses_of(paper)) == {"mined:larch10"}


def test_a_company_is_not_the_dataset_that_bears_its_name():
    text = "Ads on Tarn are shown in an auction. We predict clicks at Tarn. Our data holds a week of them."
    sections = (Section("Introduction", text), Section("Experimental data", text))
    paper = Document("Predicting clicks at Tarn", abstract=f"{text} Tarn grows.", sections=sections)
    assert uses_of(paper, [Dataset("tarn", "Tarn")]) == {}


def test_a_makers_name_beside_its_dataset_means_no_other_of_theirs():
    aside = Section("Experiments", "The results on Tarn are the best.")
    paper = Document(sections=(*evaluated_on("Tarn! Quince").sections * 2, aside))
    assert set(uses_of(paper, [Dataset("answers", "Tarn! Answers")])) == {"mined:tarnquince"}


def test_a_survey_in_the_section_on_data_is_used():
    data = Section("Data", "The analysis draws on waves 1 to 9 of the Upland Farm Survey (UFS).")
    assert set(uses_of(Document(sections=(data,)))) == {"mined:ufs"}


def test_a_study_that_only_the_discussion_names_is_no_use():
    discussion = Section("Discussion", "Our estimate is like the results from the Fell Heart Study cohort.")
    assert uses_of(Document(sections=(discussion,))) == {}


def test_an_abstract_needs_no_we_to_state_its_experiments():
    abstract = "Experiments on the Quince dataset show the gain. It holds on Larch-10 data, too."
    assert "mined:quince" in uses_of(
        Document(abstract=f"The Larch-10 dataset is hard. Larch-10 is big. {abstract}")
    )


def test_a_lesser_dataset_is_a_use_too_and_a_less_sure_one():
    text = "We also train on the Fernery corpus. We use the 900 texts of the Fernery corpus that have labels."
    lesser = Section("Experiments / Data", text)
    paper = Document(sections=(*evaluated_on("Larch-10").sections * 5, lesser))
    uses = uses_of(paper)
    assert set(uses) == {"mined:larch10", "mined:fernery"}
    assert uses["mined:fernery"].chance < uses["mined:larch10"].chance - 0.2


@pytest.mark.parametrize(
    ("longer", "count"), [("TARN Quince", 1), ("Tarn! Quince", 1), ("Fashion Quince", 2)]
)
def test_a_new_name_with_and_without_its_maker_is_one_dataset(longer, count):
    paper = Document(sections=(*evaluated_on(longer).sections, *evaluated_on("Quince").sections))
    assert len(uses_of(paper)) == count


def evaluated_on(name):
    text = f"We evaluate on the {name} dataset. {name} contains 900 images. We report results on {name}."
    return Document(abstract=f"We outperform the best on {name}.", sections=(Section("Experiments", text),))


@pytest.mark.parametrize(
    ("name", "known", "is_meant"),
    [
        ("TARN", "TARN Hands", True),
        ("QuinceDB", "QUINCEDB18", True),
        ("Larch1500", "TARN-Larch1500", True),
        ("Larch-10", "Larch-10-C", False),
        ("Larch-10-C", "Larch-10", False),
        ("Larch-10", "Larch-100", False),
        ("Larch 2017", "Larch 2019", False),
        ("Fruit", "Fruit-101", False),
        ("LARCH", "Fashion-LARCH", False),
        ("LARCH", "LARCH-Sketch", False),
    ],
)
def test_a_name_may_be_short_for_a_known_dataset_but_never_for_its_variant(name, known, is_meant):
    (uses,) = find_uses([find_names(evaluated_on(name))], Catalogue.of([Dataset("known", known)]))
    assert ("known" in {use.dataset.id for use in uses}) == is_meant
    assert sum(use.is_probable for use in uses) == 1


@pytest.mark.parametrize(
    ("short", "known", "is_another"),
    [
        ("LARCH", "TARN LARCH 2012", False),
        ("Tarn Orchard", "Tarn Orchards", False),
        ("Larch-10", "Larch-10-C", True),
        ("LARCH", "SuperLARCH", True),
    ],
)
def test_a_known_dataset_under_a_shorter_name_makes_no_new_one(short, known, is_another):
    paper = Document(sections=(*evaluated_on(known).sections, *evaluated_on(short).sections))
    assert len(uses_of(paper, [Dataset("known", known)])) == 1 + is_another


def test_an_unknown_benchmark_needs_no_word_for_data():
    results = "We evaluate on Larch10. Our method outperforms the state of the art on Larch10 by 2.5 points."
    table = Section("Table", "Comparison with the best on Larch10.\nMethod | Larch10\nOurs | 91.2")
    paper = Document(abstract=results, sections=(Section("Experiments", results * 3), table))
    assert set(uses_of(paper)) == {"mined:larch10"}


def test_a_known_name_counts_in_a_table_alone_and_an_unknown_one_does_not():
    rows = "Accuracy of each method.\nMethod | Larch-10 | Elm-5 | Oak-7\nOurs | 91.2 | 80.1 | 70.3"
    paper = replace(PAPER, sections=(*PAPER.sections, Section("Table", rows)))
    found = find_candidates(0, find_names(paper), Catalogue.of([*KNOWN, Dataset("elm", "Elm-5")]))
    assert {each.dataset for each in found} == {"larch", "bramble", "foldnet", "elm", "mined:fernery"}


def test_listed_data_with_a_table_of_scores_is_used_though_nothing_calls_it_data():
    text = "We apply it to three widely used domains: Larch-10 [1], Elm-5 [2] and Oak-7 [3]."
    table = Section("Table", "Bot | Larch-10 | Elm-5 | Oak-7\n" + "A | 0.61 | 0.55 | 0.72\n" * 4)
    paper = Document(sections=(Section("Experiments", text), table, table, table))
    assert set(uses_of(paper, [*KNOWN, Dataset("elm", "Elm-5")])) == {"larch", "elm"}


def test_a_word_for_a_kind_of_data_is_not_its_namesake():
    assert uses_of(Document(abstract="Results on the Web beat the best."), [Dataset("w", "Web")]) == {}


def test_a_record_with_fewer_cues_is_still_read():
    record = find_names(PAPER)
    older = [structs.replace(name, counts=name.counts[: CUES.index("cell")]) for name in record.names]
    (uses,) = find_uses([structs.replace(record, names=tuple(older))], Catalogue.of(KNOWN))
    assert {use.dataset.id for use in uses if use.is_probable} == {"larch", "mined:fernery"}


def test_spellings_of_a_new_name_are_one_dataset():
    spellings = ("Quince-2014", "QUINCE 2014", "Quince'14")
    assert {id for name in spellings for id in uses_of(methods(f"We use the {name} dataset."))} == {
        "mined:quince2014"
    }


def test_an_acronym_and_its_meaning_are_one_dataset():
    text = "We used data from the Upland Farm Survey (UFS). The Upland Farm Survey contains 900 farms."
    (use,) = uses_of(methods(text)).values()
    assert (use.dataset.id, use.dataset.aliases) == ("mined:ufs", ("Upland Farm Survey",))


def test_the_words_of_a_spelled_out_name_make_no_datasets_of_their_own():
    name = "Upland Prospective Inquiry into Lichen and Nutrition"
    text = f"We used data from the {name} (UPIL) cohort. " + f"We analysed women in the {name} cohort. " * 3
    assert set(uses_of(methods(text))) == {"mined:upil"}


def test_accession_numbers_and_data_dois_are_datasets():
    text = "Reads are under GSE12345 and PRJNA67890. Our data are at https://doi.org/10.5061/dryad.AB12."
    uses = uses_of(methods(text), [Dataset("beetles", "Beetle counts", doi="10.5061/DRYAD.ab12")])
    assert set(uses) == {"geo:GSE12345", "bioproject:PRJNA67890", "beetles"}
    assert uses["geo:GSE12345"].link == "https://identifiers.org/geo:GSE12345"


def test_an_accession_number_that_is_called_data_is_one_dataset():
    assert set(uses_of(methods("We analysed data from the GSE12345 dataset."))) == {"geo:GSE12345"}


def test_the_citation_and_the_footnote_beside_a_name_are_its_origin_and_link():
    text = "Following [1], we use the Quince dataset [2] throughout."
    citations = tuple(Citation(text.index(f"[{n + 1}]"), text.index(f"[{n + 1}]") + 3, n) for n in range(2))
    section = Section("Data", text, citations, (Hyperlink(text.index(" [2]"), "https://example.org/quince"),))
    references = (Reference("1", "A method"), Reference("2", "Quince: fruit in pictures", 2015))
    (use,) = uses_of(Document(sections=(section,), references=references)).values()
    assert (use.introduced_by.title, use.introduced_by.year) == ("Quince: fruit in pictures", 2015)
    assert (use.link, use.dataset.url, use.introduced_here) == (*["https://example.org/quince"] * 2, False)


def test_a_paper_can_introduce_its_own_dataset():
    abstract = "We introduce Quince, a new dataset of fruit. We evaluate six models on the Quince dataset."
    (use,) = uses_of(Document("Quince: A Dataset of Fruit", abstract=abstract)).values()
    assert use.introduced_here


def test_mining_needs_no_learning_library():
    code = (
        "import sys; from citescout.documents.mining import names; assert 'numpy' not in sys.modules;"
        "from citescout.documents.mining import uses; uses.shipped_weights();"
        "assert not {'sklearn', 'torch', 'scipy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
