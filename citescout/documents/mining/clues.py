"""The words and patterns around a name that say what it is."""

import re
from functools import lru_cache
from typing import NamedTuple

from citescout.documents.mining.cues import CUE
from citescout.documents.mining.spans import SOURCE_NOUNS


def _by_word(**words: str) -> dict[str, int]:
    cues: dict[str, int] = {}
    for cue, listed in words.items():
        for word in listed.split():
            cues[word] = cues.get(word, 0) | CUE[cue]
    return cues


_PRETRAINING = """pretrained pre-trained pretrain pre-train pretraining pre-training initialized initialize
    initialised initialise initialization"""
IN_SENTENCE = _by_word(
    we="we our ours us",
    data_word="""dataset datasets data corpus corpora benchmark benchmarks database databases cohort cohorts
        survey surveys reanalysis registry treebank biobank census catalogue catalog""",
    use_word="""use used using uses evaluate evaluated evaluating evaluation experiment experiments
        experimental conduct conducted test tested validate validated adopt employ employed perform performed
        analyse analyze analysed analyzed obtained downloaded utilize utilized""",
    result_word="""results result accuracy performance error score scores report reported comparison compare
        achieve achieves achieved achieving improves improvement map f1 bleu""",
    best_word="""state-of-the-art state-of-theart state-ofthe-art stateof-the-art sota outperforms outperform
        outperforming best""",
    aside_word="ablation qualitative visualization examples also additional appendix supplementary",
    size_word="""contains consists consisting containing comprises composed split splits images videos classes
        categories sentences samples participants subjects patients annotated collected""",
    others_word="they their previous prior recent recently existing other others such",
    pretrain_word=_PRETRAINING,
    train_word="train trained training fine-tune fine-tuned finetune epochs batch",
    new_word="introduce introduces present presents release new novel collect construct create built",
    pointer_word="table tab figure fig shows shown",
    method_word="layer layers loss architecture module backbone optimizer network networks",
    denial_word="not unlike future cannot",
    test_word="test-dev test testing leaderboard server challenge official winner competition",
)
JUST_BEFORE = _by_word(
    after_on="on",
    after_from="from",
    after_in="in of",
    after_with="with by than to",
    after_for="for",
    after_our="our proposed",
    after_like="like as e.g. e.g., including",
    after_a="a an",
    after_using="use used using uses adopt employ utilize analyse analysed analyze analyzed",
)
_ASIDE = r"(?: ?\[[^\[\]]{0,120}\]| ?\([^()]{0,120}\)| \d(?= )){0,2}"
_ONE = r"data ?-?set|corpus|benchmark|data ?base|treebank|cohort|reanalysis"
_SEVERAL = r"data ?-?sets|corpora|benchmarks|data ?bases|treebanks|cohorts|reanalyses"
# A word that may stand between a name and its noun, as in "the KITTI stereo benchmark".
_FILLER = (
    r"(?:(?!(?:and|or|on|in|of|for|to|with|the|an?|is|are|was|were|as|by|from|that|which|this|across|using"
    r"|these|over|has|have|when|at|than|uses?|both|each|all|our|other|two|three|[a-z]+ed|[a-z]+[^sc]s) )"
    r"[\w-]+ )"
)
_ONE_WORDS = "dataset data data-set corpus benchmark database treebank cohort reanalysis"
_SEVERAL_WORDS = "datasets sets data-sets corpora benchmarks databases bases treebanks cohorts reanalyses"


class Clue(NamedTuple):
    """A pattern is slow, so it is tried only in a sentence with one of its `words`.

    It sees the sentence in lower case, with "?" for whatever is not ASCII.
    For what leads up to a name, one of the words `near` must also be among the last few.
    """

    cue: str
    words: str
    pattern: str
    near: str = ""


def _nouns(cue: str, fillers: int, nouns: str, plurals: str = "") -> Clue:
    words = [*nouns.split(), *(noun + ending for noun in plurals.split() for ending in ("", "s"))]
    return Clue(cue, " ".join(words), rf" {_FILLER}{{0,{fillers}}}?(?:{'|'.join(words)})")


# The first that fits counts.
FOLLOWING = (
    Clue("called_source", f"{_ONE_WORDS} survey", rf" (?:19|20)\d\d[-?]\d+ (?:{_ONE}|data|survey)"),
    Clue("called_directly", _ONE_WORDS, rf" (?:{_ONE})(?! {_FILLER}?(?:{_SEVERAL}))"),
    Clue("called_kind", _SEVERAL_WORDS, rf" {_FILLER}{{0,3}}?(?:{_SEVERAL})"),
    Clue(
        "called_data",
        _ONE_WORDS,
        r"(?: |[,:]? (?:(?:which )?is )?(?:an?|the) (?:(?!and |for |with |on )[\w-]+,? ){0,2})"
        rf"{_FILLER}{{0,3}}?(?:{_ONE})",
    ),
    _nouns("called_source", 0, "registry catalog catalogue archive census biobank study", "survey"),
    Clue(
        "called_split",
        "test train training val validation dev development evaluation test-dev test-set split splits subset "
        "subsets minival trainval leaderboard",
        r" (?:(?:test|train|training|val|validation|dev|development|evaluation)[ -]"
        r"(?:sets?|splits?|data(?!:)|dev|server)|splits?|subsets?|minival|trainval|val|leaderboard)",
    ),
    Clue("called_loosely", "data collection", rf" {_FILLER}?(?:data(?! aug| feature)|collection)"),
    _nouns("called_task", 2, "competition results images classification", "task challenge"),
    _nouns(
        "called_method",
        1,
        "loss approach",
        """model network method algorithm architecture layer module framework baseline backbone block
        optimizer encoder decoder classifier system""",
    ),
    _nouns(
        "called_other",
        1,
        "library software",
        "score metric feature embedding vector value gpu toolkit package",
    ),
    Clue(
        "holds",
        "contains consists comprises includes provides has composed",
        r",? (?:which |that )?(?:contains|consists|comprises|includes|provides|has|is composed)"
        r"(?=(?: \w+){0,4} \W?\d)",
    ),
    _nouns("acts", 0, "uses learns performs can improves obtains proposed", "outperform achieve propose"),
)
# Past any brackets, unless what comes next rules out every clue.
TO_NOUN = re.compile(rf"(?>{_ASIDE})(?=[,:]? (?!(?:and|or|on|in|of|for|to|with|as|by|from|are) ))")
_CITED = re.compile(r"(?: [a-z]+)?(?: ?\[| ?\([^()]{0,80}(?:19|20)\d\d)")
_ADJECTIVES = r"(?:(?:the|both|a|our|[\w-]+(?:ing|ly|ed|ar|al|ic|ard|scale|known)|large|new|recent) ){0,3}"
LEADING = (
    Clue(
        "listed_as_data",
        f"{_ONE_WORDS} {_SEVERAL_WORDS}",
        rf"(?:(?:{_SEVERAL})(?: ?\(|,|,? (?:including|such as|like|e\.g\.|are)[,:]?|(?: [^.:]{{0,50}})?:)"
        rf"|(?:{_ONE}|{_SEVERAL})(?:[,:]|,? \(?(?:namely|i\.e\.|viz\.|called|named|dubbed|termed),?|))"
        r"\s?(?:\(?\w\) |\(|\? )?(?:the )?$",
    ),
    Clue(
        "tested_on",
        "on",
        r"(?:evaluat|experiment|test|result|performance|validat|art|train|accuracy|conduct)"
        rf"[^.]{{0,50}} on {_ADJECTIVES}$",
        near="on",
    ),
    Clue(
        "after_a",
        "a an first largest",
        r" (?:an?|first|largest) (?:(?!(?:on|of|in|for|to|from|with|and|the|data\w*|corpus|benchmark) )"
        r"[\w-]+(?<!ed) ){1,3}$",
        near="a an first largest",
    ),
    Clue("scored", "on for", r"\.\d+ ?%?(?: \w+){0,2} (?:on|for) (?:the )?$", near="on for"),
    Clue(
        "pretrained_on",
        _PRETRAINING,
        r"(?:pre-?train|initiali[sz])\w*(?: \w+){0,3} (?:on|from|with) (?:the )?$",
    ),
    Clue(
        "taken_from",
        "from provided enrolled",
        r"\b(?:data(?: ?sets?|(?! aug))|participants|respondents|records|waves?|cycles?|observations|fields"
        r"|measurements|photometry|characteristics|returns|prices|statistics|temperatures|precipitation|scans"
        r"|imagery|spectra)(?: [\w-]+){0,7}"
        rf" (?:from|provided by|enrolled in) {_ADJECTIVES}(?:\d{{4}}(?:[-?]\d+)? (?:\w+ of the )?)?$",
        near="from by in of",
    ),
    Clue(
        "presented",
        "introduce introduces present presents release releases propose proposes collect collects construct "
        "constructs create creates build builds call name",
        r"(?:(?:we|paper|work) (?:\w+ )?(?:introduce|present|release|propose|collect|construct|create|build)"
        r"s?(?: [^.]{0,70}(?:,|called|named|dubbed|termed))?|we (?:call|name)(?: it)?) (?:the )?$",
    ),
)
_JOINT = r"(?: ?[,;]? (?:and|or|&|as well as)| ?[,;]) (?:\(?\w\) )?(?:the )?"
BETWEEN_ITEMS = re.compile(rf"{_ASIDE}(?:{_JOINT}|/)")
_SOURCE = re.compile(rf" (?:{'|'.join(sorted(SOURCE_NOUNS))})\b| Data Bank|^(?:Survey|Study|Census) o[fn] ")


def is_cited(text: str, end: int) -> bool:
    return _CITED.match(text, end) is not None


@lru_cache(4096)
def names_a_source(name: str) -> bool:
    """Whether the name says so itself, as "Framingham Heart Study" does."""
    return " " in name and _SOURCE.search(name) is not None
