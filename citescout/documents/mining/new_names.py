"""Whether a paper's own words make a dataset of a name that no catalogue has."""

import re
from collections.abc import Sequence

from citescout.documents.mining.record import Name
from citescout.documents.mining.spans import is_plain_word
from citescout.documents.mining.spelling import KINDS, name_key

METHOD_LIKE = re.compile(r"(?:net(?:work)?|nn|gan|former|model|lstm|bert|learning|loss)s?\W*\d*$", re.I)
_INSTITUTION = re.compile(
    r"\b(?:Universit\w+|Hospitals?|Institutes?|Cent(?:er|re)s?|Clinic|College|School|Department|Ministry"
    r"|Agency|Bureau|Office|Laborator\w+|Inc|Ltd|Corporation|Company|County|Province|Mechanical Turk)$"
)
# Where datasets, code or cells are kept. These are called databases too.
_STORE = re.compile(
    r"Gene Expression Omnibus|Sequence Read Archive|Nucleotide Archive|(?:Digital|Cell) Repository|Git[Hh]ub"
    r"|Zenodo|Archive Network"
)
_WORD = re.compile(r"[a-z]+|\d[a-z]\b")
_IN_LOWER_CASE = re.compile(r"\d*[a-z ]+")
# As in "a web crawl (160GB)" and "results on our dataset (PSNR)".
_MEASURE = re.compile(
    r"[\d.]+ ?[KMGTB]B?|(?:top|rank)-?\d\d?(?: accuracy)?|accuracy|map|auc|auroc|bleu|dice|flops|hits|m?iou"
    r"|psnr|rmse|ssim",
    re.I,
)
_DATA_NOUN = re.compile(r"data|corpus|benchmark|survey|study|cohort|reanalysis|registry|treebank")


def names_a_kind(name: str) -> bool:
    """As "Web" and "Chinese MRI" do."""
    return KINDS.issuperset(_WORD.findall(name.lower()))


def may_name_a_dataset(names: Sequence[Name]) -> bool:
    """A paper may test on "Set5" throughout, and never call it data."""
    text = names[0].text
    is_method = METHOD_LIKE.search(text) or METHOD_LIKE.search(names[0].meaning)
    return sum(name.count("mentions") for name in names) > 2 and _is_proper(text) and not is_method


def names_a_dataset(names: Sequence[Name]) -> bool:
    """`names` are the spellings of one name, the likeliest first."""

    def count(*cues: str) -> int:
        return sum(name.count(cue) for name in names for cue in cues)

    text = names[0].text
    meaning = next((name.meaning for name in names if name.meaning), "")
    if not _is_proper(text) or _STORE.search(f"{text} {meaning}"):
        return False
    called = count("called_directly", "called_source")
    is_method = METHOD_LIKE.search(text) or METHOD_LIKE.search(meaning) or count("called_method") > 1
    if is_method and not called:
        return (
            count("called_data", "listed_as_data") > count("called_method", "acts") + count("mentions") // 4
        )
    if _INSTITUTION.search(meaning or text) and not count("called_directly"):
        return False
    if meaning[1:].islower() and not _DATA_NOUN.search(meaning) and called < 2:
        return False
    # A method that is named fifty times stands beside "dataset" once by chance.
    enough = count("mentions") / 20 * bool(count("called_method", "acts", "after_our"))
    # In "on this dataset, FoldNet outperforms", the comma opens no list.
    listed = max(count("listed_as_data") - count("acts"), 0)
    if count("called_data", "called_source") + listed > max(count("after_a"), enough):
        return True
    is_word = is_plain_word(text)
    if count("taken_from") > max(enough, count("called_other")) and not is_word:
        return True
    # As in "we use the Titanic data". An acronym there is as often an instrument's.
    is_chosen = all(map(count, ("stated", "after_using", "after_the", "called_loosely")))
    if is_chosen and not (text.isupper() or count("lower_case", "called_method", "called_other")):
        return True
    # "ERA5 data" names its source, where "NMR data" only says what was measured.
    numbered = any(map(str.isdigit, text)) or _DATA_NOUN.search(meaning.lower())
    signs = count("called_split", "holds") + count("called_loosely") * bool(numbered)
    return signs + count("stated") > max(1, 2 * enough) and signs > is_word and count("data_word", "data") > 0


def _is_proper(name: str) -> bool:
    is_other = _IN_LOWER_CASE.fullmatch(name) or _MEASURE.fullmatch(name) or names_a_kind(name)
    return len(name_key(name)) > 2 and not is_other
