"""One reference as it is printed or typed. Its title and authors are guesses, so its whole text goes along."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice

from citescout.sources.bibliographies.entries import tidy
from citescout.sources.bibliographies.names import MOST_AUTHORS, given_name_first
from graphdb.identity.ids import find_ids
from graphdb.records import Reference

_CAPITAL = r"[^\W\d_a-zß-ÿ]"
_PARTICLE = r"(?:v[ao]n|de[lnr]?|d[aiou]s?|l[ae]|te[nr]|[ae]l|bin|ul|y|zu) "
_WORD = rf"(?:[dl]['’]|al-)?{_CAPITAL}(?:[\w'’]|- ?(?=\w))++"
_FAMILY = rf"(?:{_PARTICLE}){{0,2}}{_WORD}(?: (?:{_PARTICLE}){{0,2}}{_WORD}){{0,2}}"
_INITIALS = rf"{_CAPITAL}(?:-\w)?\.(?:(?: ?{_CAPITAL}|- ?\w| [a-z])\.){{0,4}}"
_JUNIOR = r"(?:,? (?:Jr\.?|III?\b))?"
_GIVEN = rf"(?:{_INITIALS} ?|{_CAPITAL} |{_WORD} |{_PARTICLE})"
_FULL = rf"{_GIVEN}{{0,5}}{_WORD}{_JUNIOR}"
_YEAR = r"(?:1[5-9]|20)\d\d"
_DATE = (
    rf"(?:\((?:{_YEAR}[a-z]?|n\.d\.)(?:, [\w ]{{3,16}})?\)|(?:{_YEAR}[a-z]?|\[?n\. ?d\.\]?)(?=[.,:]| [-–] ))"
)
# How a style writes its first author and the others, and what may end the list when no date does.
_STYLES = (
    (rf"{_FAMILY}, {_INITIALS}(?: (?:{_PARTICLE.strip()})\b){{0,2}}{_JUNIOR}", None, r"[.,:;]? "),
    (rf"{_INITIALS} ?(?:{_CAPITAL} )?{_FAMILY}{_JUNIOR}", None, r"(?:[.,:]|(?<=\.)) "),
    (rf"{_FAMILY} {_CAPITAL}(?:[.-]?{_CAPITAL}){{0,3}}\b\.?+", None, r"(?:[.,:]|(?<=\.)) "),
    (rf"{_FAMILY}, {_WORD}(?: {_WORD}| {_INITIALS}| {_CAPITAL}\b){{0,2}}", _FULL, r"(?:\.|(?<=\.)) "),
    (_FULL, None, r"(?:\.|(?<=\.)) |, (?=[“\"‘])"),
)
_SEPARATOR = re.compile(r"[,;]? (?:and|&) |[,;] (?:(?:\.\.\.|…|\. \. \.),? (?:& )?)?")
_OTHERS = re.compile(r"(?:,? (?:et\.? al\b\.?|and (?:\d+ )?others))?(?:,? (?:\(?[eE]ds?\.\)?|editors?\b))?")
_DATED = re.compile(rf"[.,]? {_DATE}(?:[.,:]| [-–])? ?")
_QUOTED = re.compile(r"[“\"‘](.{8,400}?)(?:[,.?!][”\"’]|[”\"’](?=[,.]| \(|$))")
_TITLE_END = re.compile(
    r"(?<!\bvs)(?<!\b[A-Z])(?<!\be\.g)(?<!\bi\.e)\.(?: |$)|(?<=[?!]) (?=In\b|arXiv|CoRR|Proc|Journal|Trans)|"
    rf", (?:in:? |arXiv|CoRR|{_YEAR}\b)| \({_YEAR}\)|\[[A-Z]\]"
)
_LINK = re.compile(r"(?:\b(?:URL|doi|Available(?: at)?):? ?)?(?:https?://|www\.|\b10\.\d{4,9}/)\S+", re.I)
_ARXIV_MENTION = re.compile(r"(?:arXiv(?: preprint)?[ :]*)*(?:abs/)?\b\d{4}\.\d{4,5}(?:v\d+)?", re.I)
_LONE_YEAR = re.compile(rf"(?<![\d/–-])(?<!\d\.){_YEAR}(?=[a-z]?(?![\w/–-]|\.\d))")
_OPEN_LINK = re.compile(r"(?:https?:|\b10\.|\barXiv:|\babs/)\S*$", re.I)


def parse_reference(text: str, title: str = "", links: tuple[str, ...] = ()) -> Reference:
    """`title` and `links` are what the markup around the text tells, if it has any."""
    text = tidy(text)
    mended = _mend_links(text)
    ids = [found for part in (*links, mended) for found in find_ids(part)] or _leading_id(text)
    prose = tidy(_ARXIV_MENTION.sub("", _LINK.sub("", mended)))
    authors, rest = split_authors(prose.replace(title, "", 1).lstrip(" .,:-–") + " " if title else prose)
    title = title or _title(rest, authors) if re.search(r"[^\W\d]{2}", prose) else title
    if ids and (" " not in text or len(title) < 8):
        title = ""
    years = _LONE_YEAR.findall(prose.replace(title, "", 1).partition("ccessed")[0])
    dated_early = len(prose) - len(rest) > 0 and _LONE_YEAR.search(prose[: len(prose) - len(rest)])
    year = int(years[0 if dated_early else -1]) if years else None
    return Reference(text, title, year, authors, tuple(dict.fromkeys(ids)), text)


def split_authors(text: str) -> tuple[tuple[str, ...], str]:
    """The authors that `text` opens with, if it does, and what follows them and their date."""
    best: tuple[int, list[str]] = (0, [])
    has_year = bool(_LONE_YEAR.search(text))
    for first, later, ending in _styles():
        names: list[str] = []
        for name in islice(_names(text, first, later), 5 * MOST_AUTHORS):
            names.append(name[0])
            others = _OTHERS.match(text, name.end())
            assert others is not None
            end = _DATED.match(text, others.end())
            # Capitalised words are a title as readily as a name, so it takes an initial or a year to tell.
            if not end and (has_year or others[0] or "." in names[0]):
                end = ending.match(text, others.end())
            if end and end.end() > best[0] and (" " in name[0] or others[0] or end.re is _DATED or names[1:]):
                best = (end.end(), names[:MOST_AUTHORS])
    return tuple(given_name_first(name.replace("- ", "")) for name in best[1]), text[best[0] :]


@cache
def _styles() -> list[tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]]:
    """Compiled on first use, which a list of ids never pays for."""
    return [(re.compile(first), re.compile(later or first), re.compile(end)) for first, later, end in _STYLES]


def _names(text: str, first: re.Pattern[str], later: re.Pattern[str]) -> Iterator[re.Match[str]]:
    name = first.match(text)
    while name:
        yield name
        separator = _SEPARATOR.match(text, name.end())
        name = later.match(text, separator.end()) if separator else None


def _title(rest: str, authors: tuple[str, ...]) -> str:
    if quoted := (_QUOTED.match(rest) if authors else _QUOTED.fullmatch(rest) or _cited_in_quotes(rest)):
        return quoted[1]
    if authors or _LONE_YEAR.search(rest):
        end = _TITLE_END.search(rest, 4)
        rest = rest[: end.start()] if end else rest
        # Elsevier's styles run on into the journal and its volume.
        rest = re.sub(r", [^,]*\d[^,]*$", "", rest) if authors else rest
    return rest.strip(" .,;:-–|")


def _cited_in_quotes(text: str) -> re.Match[str] | None:
    """A title may quote a few words too; a citation has a year outside its quotes."""
    quoted = _QUOTED.search(text)
    return quoted if quoted and _LONE_YEAR.search(text, quoted.end()) else None


def _leading_id(text: str) -> list[str]:
    """A bare arXiv id before or after a title."""
    words = text.split()
    return [found for word in (words[:1] + words[-1:]) for found in find_ids(word.strip("[](),:"))]


def _mend_links(text: str) -> str:
    """Take out the spaces that stand where a link or a DOI was broken across lines."""
    words: list[str] = []
    for word in text.split(" "):
        if words and _OPEN_LINK.search(words[-1][-200:]) and _continues(words[-1], word):
            words[-1] += word
        else:
            words.append(word)
    return " ".join(words)


def _continues(link: str, word: str) -> bool:
    if re.match(r"https?:|doi:|arXiv|URL|IS[SB]N|PMID|[\[<]", word, re.I):
        return False
    if link.endswith(("/", "-", "_", ":")):
        return not (link.endswith("/") and word.istitle() and word.rstrip(".,:").isalpha())
    if link.endswith(".") and re.fullmatch(rf"\(?{_YEAR}\)?[.,]?", word):
        return False
    is_piece = re.match(r"[a-z]*\d|[a-z]+[./]\S|[a-z]+/|\w+\.\d", word)
    return bool(link.endswith(".") and is_piece) or bool(re.match(r"[/_]|[.-]\w", word))
