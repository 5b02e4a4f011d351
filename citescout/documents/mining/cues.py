"""What the words around a name say about it.

A set of cues is one integer with a field of bits for each, so that adding two of them adds all their counts.
"""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from citescout.documents.mining.record import CUES
from citescout.documents.mining.spans import SOURCE_NOUNS

_BITS = 16
MOST_MENTIONS = (1 << _BITS) - 1
CUE = {cue: 1 << (_BITS * position) for position, cue in enumerate(CUES)}


def any_of(cues: str) -> int:
    """A mask that is true of any count of these cues."""
    return sum(CUE[cue] for cue in cues.split()) * MOST_MENTIONS


def as_counts(cues: int) -> bytes:
    """A byte for each cue, which stops at 255."""
    fields = cues.to_bytes(2 * len(CUES), "little")
    low, high = fields[::2], fields[1::2]
    return bytes(255 if more else count for count, more in zip(low, high, strict=True)) if high[0] else low


def _by_word(**words: str) -> dict[str, int]:
    cues: dict[str, int] = {}
    for cue, listed in words.items():
        for word in listed.split():
            cues[word] = cues.get(word, 0) | CUE[cue]
    return cues


_PRETRAINING = """pretrained pre-trained pretrain pre-train pretraining pre-training initialized initialize
    initialised initialise initialization"""
_IN_SENTENCE = _by_word(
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
_JUST_BEFORE = _by_word(
    after_on="on",
    after_from="from",
    after_in="in of",
    after_with="with by than to",
    after_for="for",
    after_our="our proposed",
    after_like="like as e.g. e.g., including",
    after_a="a an",
    after_using="use used using uses adopt employ utilize",
)
_WORD_BYTES = bytes(code if chr(code) in "abcdefghijklmnopqrstuvwxyz-" else 32 for code in range(256))
_FIGURES = re.compile(r"\.\d")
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


class _Clue(NamedTuple):
    """A pattern is slow, so it is tried only in a sentence with one of its `words`.

    For what leads up to a name, one of the words `near` must also be among the last few.
    """

    cue: str
    words: str
    pattern: str
    near: str = ""


def _nouns(cue: str, fillers: int, nouns: str, plurals: str = "") -> _Clue:
    words = [*nouns.split(), *(noun + ending for noun in plurals.split() for ending in ("", "s"))]
    return _Clue(cue, " ".join(words), rf" {_FILLER}{{0,{fillers}}}?(?:{'|'.join(words)})")


# The first that fits counts.
_FOLLOWING = (
    _Clue("called_directly", _ONE_WORDS, rf" (?:{_ONE})(?! {_FILLER}?(?:{_SEVERAL}))"),
    _Clue("called_kind", _SEVERAL_WORDS, rf" {_FILLER}{{0,3}}?(?:{_SEVERAL})"),
    _Clue(
        "called_data",
        _ONE_WORDS,
        r"(?: |[,:]? (?:(?:which )?is )?(?:an?|the) (?:(?!and |for |with |on )[\w-]+,? ){0,2})"
        rf"{_FILLER}{{0,3}}?(?:{_ONE})",
    ),
    _nouns("called_source", 0, "registry catalog catalogue archive census biobank study", "survey"),
    _Clue(
        "called_split",
        "test train training val validation dev development evaluation test-dev test-set split splits subset "
        "subsets minival trainval leaderboard",
        r" (?:(?:test|train|training|val|validation|dev|development|evaluation)[ -]"
        r"(?:sets?|splits?|data|dev|server)|splits?|subsets?|minival|trainval|val|leaderboard)",
    ),
    _Clue("called_loosely", "data collection", rf" {_FILLER}?(?:data(?! aug)|collection)"),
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
    _Clue(
        "holds",
        "contains consists comprises includes provides has composed",
        r",? (?:which |that )?(?:contains|consists|comprises|includes|provides|has|is composed)"
        r"(?=(?: \w+){0,4} \W?\d)",
    ),
    _nouns("acts", 0, "uses learns performs can improves obtains proposed", "outperform achieve propose"),
)
# Past any brackets, unless what comes next rules out every clue.
_TO_NOUN = re.compile(rf"(?>{_ASIDE})(?=[,:]? (?!(?:and|or|on|in|of|for|to|with|as|by|from|are) ))")
_CITED = re.compile(r"(?: [a-z]+)?(?: ?\[| ?\([^()]{0,80}(?:19|20)\d\d)")
_ADJECTIVES = r"(?:(?:the|both|a|our|[\w-]+(?:ing|ly|ed|ar|al|ic|ard|scale|known)|large|new|recent) ){0,3}"
_LEADING = (
    _Clue(
        "listed_as_data",
        f"{_ONE_WORDS} {_SEVERAL_WORDS}",
        rf"(?:(?:{_SEVERAL})(?: ?\(|,|,? (?:including|such as|like|e\.g\.|are)[,:]?|(?: [^.:]{{0,50}})?:)"
        rf"|(?:{_ONE}|{_SEVERAL})(?:[,:]|,? \(?(?:namely|i\.e\.|viz\.|called|named|dubbed|termed),?|))"
        r"\s?(?:\(?\w\) |\(|\? )?(?:the )?$",
    ),
    _Clue(
        "tested_on",
        "on",
        r"(?:evaluat|experiment|test|result|performance|validat|art|train|accuracy|conduct)"
        rf"[^.]{{0,50}} on {_ADJECTIVES}$",
        near="on",
    ),
    _Clue(
        "after_a",
        "a an first largest",
        r" (?:an?|first|largest) (?:(?!(?:on|of|in|for|to|from|with|and|the|data\w*|corpus|benchmark) )"
        r"[\w-]+(?<!ed) ){1,3}$",
        near="a an first largest",
    ),
    _Clue("scored", "on for", r"\.\d+ ?%?(?: \w+){0,2} (?:on|for) (?:the )?$", near="on for"),
    _Clue(
        "pretrained_on",
        _PRETRAINING,
        r"(?:pre-?train|initiali[sz])\w*(?: \w+){0,3} (?:on|from|with) (?:the )?$",
    ),
    _Clue(
        "taken_from",
        "from provided enrolled",
        r"\b(?:data(?: ?sets?)?|participants|respondents|records|waves?|cycles?|observations|fields"
        r"|measurements|photometry|characteristics|returns|prices|statistics)(?: [\w-]+){0,7}"
        rf" (?:from|provided by|enrolled in) {_ADJECTIVES}(?:\d{{4}}(?:[-?]\d+)? (?:\w+ of the )?)?$",
        near="from by in of",
    ),
    _Clue(
        "presented",
        "introduce introduces present presents release releases propose proposes collect collects construct "
        "constructs create creates build builds call name",
        r"(?:(?:we|paper|work) (?:\w+ )?(?:introduce|present|release|propose|collect|construct|create|build)"
        r"s?(?: [^.]{0,70}(?:,|called|named|dubbed|termed))?|we (?:call|name)(?: it)?) (?:the )?$",
    ),
)
# A bit for each clue, above the cues.
_CLUE_BITS = _BITS * len(CUES)
_ALL_CUES = (1 << _CLUE_BITS) - 1
_TELLING = {word.encode(): cues for word, cues in _IN_SENTENCE.items()}
for _bit, _clue in enumerate((*_LEADING, *_FOLLOWING), _CLUE_BITS):
    for _word in _clue.words.encode().split():
        _TELLING[_word] = _TELLING.get(_word, 0) | 1 << _bit
_TELLING_WORDS = frozenset(_TELLING)
_JOINT = r"(?: ?[,;]? (?:and|or|&|as well as)| ?[,;]) (?:\(?\w\) )?(?:the )?"
BETWEEN_ITEMS = re.compile(rf"{_ASIDE}(?:{_JOINT}|/)")
_SOURCE = re.compile(rf" (?:{'|'.join(sorted(SOURCE_NOUNS))})\b|^(?:Survey|Study|Census) o[fn] ")
_HEADINGS = [
    (place, re.compile(words))
    for place, words in {
        "": r"^\W*(?:acknowledg|references|bibliography|funding|author contrib|conflicts? of|competing)",
        "related": r"related|(?:previous|prior|existing) |literature|background",
        "data": r"data(?! aug)|corpus|corpora|benchmark|materials|participants|cohort|study (?:pop|des|area)",
        "experiments": r"experiment|result|evaluat|ablation|comparison|implementation|setup|analysis|empiric",
        "introduction": r"introduction|motivation",
        "conclusion": r"conclu|discussion|future|summary",
        "method": r"method|approach",
    }.items()
]


@lru_cache(4096)
def place_of(heading: str, previous: str) -> str:
    """The kind of section, or "" for one that is not about the work. `previous` is that of the last."""
    lowered = heading.lower()
    if lowered in ("table", "figure", "abstract"):
        return lowered
    for place, words in _HEADINGS:
        if words.search(lowered):
            return "experiments" if place == "method" and previous in ("data", "experiments") else place
    return "experiments" if previous in ("data", "experiments", "conclusion") else "method"


_Patterns = tuple[tuple[int, re.Pattern[str], frozenset[str]], ...]


@lru_cache(4096)
def _patterns(bits: int) -> tuple[_Patterns, _Patterns]:
    """Of the clues with these bits: those that lead up to a name, and those that follow it."""
    chosen = [clue for bit, clue in enumerate((*_LEADING, *_FOLLOWING)) if bits >> bit & 1]
    return (
        tuple(_compiled(clue, "") for clue in chosen if clue in _LEADING),
        tuple(_compiled(clue, r"\d?\b") for clue in chosen if clue in _FOLLOWING),
    )


@cache
def _compiled(clue: _Clue, ending: str) -> tuple[int, re.Pattern[str], frozenset[str]]:
    return CUE[clue.cue], re.compile(clue.pattern + ending), frozenset(clue.near.split())


class Sentence:
    """`cues` are those of its words, wherever they stand. Offsets count from its start."""

    __slots__ = ("_following", "_leading", "_lowered", "cues")

    def __init__(self, text: str) -> None:
        # In ASCII, since some letters grow longer in lower case.
        lowered = text.encode("ascii", "replace").lower()
        found = CUE["figures"] if _FIGURES.search(text) else 0
        for word in _TELLING_WORDS.intersection(lowered.translate(_WORD_BYTES).split()):
            found |= _TELLING[word]
        self.cues = found & _ALL_CUES
        self._lowered = lowered.decode()
        self._leading, self._following = _patterns(found >> _CLUE_BITS)

    def before(self, start: int) -> int:
        """The cues of the words that lead up to a name."""
        words = self._lowered[start - 110 if start > 110 else 0 : start]
        last = words.rsplit(None, 5)[-5:]
        if not last:
            return CUE["opens"]
        if last[-1] == "the":
            cues = CUE["after_the"] | _JUST_BEFORE.get(last[-2:][0], 0)
        else:
            cues = CUE["bracketed"] if words[-1] == "(" else _JUST_BEFORE.get(last[-1], 0)
        for cue, pattern, near in self._leading:
            if not (near and near.isdisjoint(last)) and pattern.search(" " + words):
                cues |= cue
        return cues

    def after(self, end: int, *, listed: bool) -> int:
        """The cues of the words that follow a name, or a list. "NER datasets" alone names a kind of data."""
        if self._following and (aside := _TO_NOUN.match(self._lowered, end)):
            at = aside.end()
            for cue, pattern, _ in self._following:
                if pattern.match(self._lowered, at):
                    if cue == CUE["called_kind"] and listed:
                        return CUE["called_data"]
                    return cue | CUE["called_data"] if cue == CUE["called_directly"] else cue
        return 0


def of_table(text: str) -> int:
    """The cues that a table gives to all its names."""
    cues = CUE["among_rivals"] if text.count("]") + text.count("et al") > 2 else 0
    cues |= CUE["beside_ours"] if "Ours" in text or "ours)" in text or "Proposed" in text else 0
    cues |= CUE["among_scores"] if text.count(".") > 10 else 0
    return cues | (CUE["ablation"] if "blation" in text else 0)


def is_cited(text: str, end: int) -> bool:
    return _CITED.match(text, end) is not None


@lru_cache(4096)
def names_a_source(name: str) -> bool:
    """Whether the name says so itself, as "Framingham Heart Study" does."""
    return " " in name and _SOURCE.search(name) is not None
