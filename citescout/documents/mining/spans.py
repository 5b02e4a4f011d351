"""Where a text has something shaped like a name: capitals or digits, alone or in a row."""

import re
from collections.abc import Iterator

import msgspec

from citescout.text.stop_words import STOP_WORDS


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def is_plain_word(text: str) -> bool:
    """One word with a capital, as "Food" is, and neither "FOOD" nor "Food-101"."""
    return text.isalpha() and text.istitle()


# Nouns that end the proper names of data in most fields.
SOURCE_NOUNS = word_set(
    """Survey Surveys Study Cohort Biobank Registry Register Census Reanalysis Atlas Archive Catalog Catalogue
    Panel Corpus Treebank Database Databank Repository"""
)
_PROGRAMMES = word_set("Survey Surveys Study Cohort Registry Program Programme Project Initiative System")
_OPENERS = STOP_WORDS | word_set(
    """above according across additionally after again against all along although among another appendix
    around assume based because before below besides compared comparing comparison comparisons concretely
    consequently consider considering currently despite due during eq eqn eqs equation even every example
    examples experiment experimental experiments fig figs figure figures finally first firstly five following
    four further furthermore given hence here however ii iii importantly indeed inspired instead interestingly
    iv just last lastly later left let like likewise many meanwhile moreover namely nevertheless next note
    notably now once one overall particularly performance please previous recent recently regarding result
    results right same sec second secondly section sections see several similar similarly since specifically
    still supplementary tab table tables therefore third though three thus top towards two typically unlike
    unfortunately upon whereas why within without yet algorithm theorem lemma step file january february march
    april june july august september october november december dataset datasets method methods proposed
    introduced taking entire complete sometimes"""
)
_TRAILERS = _OPENERS | word_set("data benchmark benchmarks set sets test train training val")
_SURNAME = r"[A-ZÀ-Þ][a-zß-ž]+(?:-?[A-Z][a-z]+)?"
_FAMILY = rf"{_SURNAME}(?: (?:de[nr]? |v[ao]n )?{_SURNAME}){{0,2}}"
_YEAR = r"(?:19|20)\d\d[a-z]?"
_REST = r"\w*+(?:(?:[-–‐+&/](?=\w)|\.(?=\d|[A-Z]{2}\b|(?:fm|com)\b)|['’](?=\d\d))\w++)*+\+*"
_WORD = (
    # A long word with a digit or two has a footnote.
    r"(?![a-z]{6,}+\d\d?\b)"
    rf"(?:[a-z]++-?)?+(?:[A-Z]|(?<=[a-z]{{3}})\d){_REST}"
    rf"|(?:\d{{3,}}+[A-Z]|\d++-[A-Z]|\d++[A-Z](?=[-\w]*[A-Za-z])){_REST}"
)
# A span of years is no part of a name.
_NUMBER = (
    r"(?!(?:19|20)\d\d[-–]\d)(?:['’]?\d{2,4}|[vV]?\d\.\dM?|v\d|\d+[kKM]|(?<=[Tt]ask )\d)(?![\w%×]|[.,]\d| ?%)"
)
_FIRST_WORD = rf"(?:{_WORD}|\d+(?= [A-Z][a-z]+s\b))"
_NO_NAME = (
    # Stretches with no capital or digit, and with no letter, are most of a text, and quick to pass over.
    r"[^A-Z0-9À-Þ\[]{0,400}[ \n(]"
    r"|(?:[A-Z]|The|We|In|This|For|To|As|Our|It|However|Table|Fig|Figure)(?:[ ,)]|\. )(?![A-Z]|\d\d)"
    r"|[^A-Za-zÀ-Þ\[]{0,400}[ \n](?![A-Z][a-z]+s\b)|\[[^\[\]]{0,120}\]|(?:https?://|www\.)\S+"
    rf"|{_SURNAME}(?:(?: (?:and|&) {_SURNAME})?(?:, {_YEAR}(?=[);])| \({_YEAR}\))| et\.? al\b)"
    rf"|(?:(?<=\()|(?<=; )){_FAMILY}(?:(?:, {_FAMILY}){{0,4}},? (?:and|&) {_FAMILY},?|,) {_YEAR}(?=[);,])"
    rf"|[^\w-]|(?!{_FIRST_WORD})[\w-]++"
)
_RUN = re.compile(
    rf"(?:{_NO_NAME})*+({_FIRST_WORD}(?: (?![a-z]++[ ,]|{_SURNAME} et al)(?:{_WORD}|{_NUMBER})){{0,40}}+)?"
)
_OTHER_NUMBER = re.compile(r"(?: and | & |/)(\d{2,4})(?![\w%]|[.,]\d)")
_NUMBERED = re.compile(r"(.*[A-Za-z][ -]?)(\d{2,4})(/\d{2,4})?")
_NOUN = re.compile(r"data ?set\b")
_PLAIN = re.compile(r"he ((?:\d+ )?([a-z]{4,})(?<!ed)(?<!ing)(?<!al)(?<!st)(?<!er)(?: [a-z]{4,})?) $")
_DESCRIBING = _TRAILERS | word_set(
    "entire whole full complete large small current target source popular standard validation synthetic real"
)
_GAPS = (" of ", " on ", " and ", " in the ", " of the ", "' ", "’ ", "'s ", "’s ", "! ")
_LETTERS = re.compile(r"[^\W\d_]")


class Span(msgspec.Struct, gc=False):
    """`start` and `end` take in a spelled-out form before the name, and a "Dataset" after it."""

    start: int
    end: int
    name: str
    meaning: str = ""


def find_spans(text: str) -> list[Span]:
    spans: list[Span] = []
    for span in _runs(text):
        if text[span.start - 1] == "(" and span.start and text[span.end : span.end + 1] in (")", ";", ","):
            span = _spelled_out(text, span)
            while spans and spans[-1].end > span.start:
                spans.pop()
        while spans and span.start - spans[-1].end < 9 and not span.meaning and _one(text, spans[-1], span):
            start = spans.pop().start
            span = Span(start, span.end, text[start : span.end])
        if "/" in span.name or (span.name[-1].isdigit() and _OTHER_NUMBER.match(text, span.end)):
            spans += _several(text, span)
        else:
            spans.append(span)
    if plain := _in_lower_case(text):
        spans = sorted([*spans, *plain], key=lambda span: span.start)
    return spans


def _in_lower_case(text: str) -> list[Span]:
    """As in "the movielens dataset" or "the 20 newsgroups data set"."""
    nouns = [noun.start() for noun in _NOUN.finditer(text)]
    found = (_PLAIN.search(text, max(at - 40, 0), at) for at in nouns)
    return [Span(*each.span(1), each[1]) for each in found if each and each[2] not in _DESCRIBING]


def _several(text: str, span: Span) -> Iterator[Span]:
    """Names that are written as one: "CIFAR-10/100", "DAVIS 2016 and 2017", "Cora/Citeseer"."""
    if span.meaning:
        yield span
    elif numbered := _NUMBERED.fullmatch(span.name):
        end = span.start + numbered.end(2)
        yield Span(span.start, end, numbered[1] + numbered[2])
        other = _OTHER_NUMBER.match(text, end)
        if other and (numbered[3] or len(other[1]) == len(numbered[2]) == 4):
            yield Span(end, other.end(), numbered[1] + other[1])
    elif len(parts := span.name.split("/")) > 2 or all(len(part) > 3 and " " not in part for part in parts):
        start = span.start
        for part in parts:
            if part[:1].isalpha() and len(part) > 1:
                yield Span(start, start + len(part), part)
            start += len(part) + 1
    else:
        yield span


def _runs(text: str) -> list[Span]:
    spans = []
    for match in _RUN.finditer(text):
        name = match[1]
        if not name or len(name) < 2:
            continue
        start = match.start(1)
        if " " not in name:
            if name.lower() not in _TRAILERS or name.isupper():
                spans.append(Span(start, start + len(name), name))
            continue
        # A run-in heading or the start of a sentence adds words of its own: "On MNIST", "MNIST Dataset We".
        words: list[str] = []
        for word in (*name.split(" "), "The"):
            stops = word.lower() in (_TRAILERS if words else _OPENERS) and (
                word.istitle() or len(word) > 4 or (name.isupper() and word.lower() in STOP_WORDS)
            )
            if stops or (not words and start > match.start(1) and not _begins_name(word, text, start)):
                if len(found := " ".join(words)) > 1 and found.lower() not in _TRAILERS:
                    spans.append(Span(start - len(found) - 1, start - 1, found))
                words = []
            else:
                words.append(word)
            start += len(word) + 1
    return spans


def _begins_name(word: str, text: str, start: int) -> bool:
    """No number does, but for one as in "The 20 Newsgroups"."""
    return not word.replace(".", "").isdigit() or text.endswith("The ", 0, start)


def _one(text: str, left: Span, right: Span) -> bool:
    """Whether two runs are one name, as in "Survey of Consumer Finances" or "Health and Retirement Study"."""
    gap = text[left.end : right.start]
    if gap not in _GAPS or left.meaning or len(left.name) > 80 or not right.name.partition(" ")[0].istitle():
        return False
    last = left.name.rpartition(" ")[2]
    if gap == "! " or (gap == " in the " and " " in left.name):
        return True
    if last in SOURCE_NOUNS:
        return gap in (" of ", " on ", " of the ")
    is_programme = not _PROGRAMMES.isdisjoint(right.name.split(" ")[1:])
    return is_programme and is_plain_word(last) and gap not in (" on ", " in the ", " of the ")


def _spelled_out(text: str, span: Span) -> Span:
    """With the words that a bracketed acronym stands for: those before it with its letters in order."""
    letters = _LETTERS.findall(span.name.lower())
    if not 2 <= len(letters) <= 10 or span.name[1:].islower():
        return span
    end = span.start - 1
    before = text[max(end - 14 * len(letters), 0) : end]
    lowered = before.lower()
    at = len(before)
    for letter in letters[:0:-1]:
        at = lowered.rfind(letter, 0, max(at, 0))
    while at > 0:
        at = lowered.rfind(letters[0], 0, at)
        if at >= 0 and (at == 0 or before[at - 1] in " \n"):
            meaning = before[at:].strip()
            if meaning.partition(" ")[0] in STOP_WORDS:
                continue
            if meaning.count(" ") > len(letters) + 3 or ". " in meaning or "(" in meaning:
                break
            closed = span.end + (text[span.end] == ")")
            return Span(end - len(before) + at, closed, span.name, meaning.partition(" [")[0])
    return span
