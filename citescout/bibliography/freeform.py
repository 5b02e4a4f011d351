"""One reference as it is printed or typed. Its title and authors are guesses, so all its text goes along."""

import re

from citescout.bibliography.bylines import LONE_YEAR, YEAR, Byline, find_byline
from citescout.bibliography.entries import GRAPH_ID, tidy
from graphdb.identity.ids import find_ids
from graphdb.records import Reference

_QUOTED = re.compile(
    r"""[“"](.{4,400}?)(?:[,.][”"]|(?<=[?!])[”"]|[”"](?=[,.]| \(| In |$))|[‘`](.{4,400}?)[’'][,.]"""
)
_QUOTED_LATE = re.compile(r"(?:(?:[A-Z][\w'’-]*+|and)[ .,]*+){1,12}(?:(?<=,)|(?<=, ))[“”\"](.{15,400}?)[”\"]")
_TITLE_END = re.compile(
    r"(?<!\bvs)(?<!\.[A-Za-z])\.(?: |$)|(?<=[?!]) (?=In\b|in Proc|arXiv|CoRR|Proc|Journal|Trans|IEEE|ACM)"
    rf"|, (?:[iI]n:? |arXiv|CoRR|[vV]ol(?:ume|\.) |p(?:ages|p\.) |n\.d\.|{YEAR}\b)"
    rf"|; {YEAR}\b|,? \({YEAR}\)|\[[A-Z]\]| ?// ?"
    rf"|, (?=Proceedings\b|Proc\.|Lecture [Nn]otes)|(?:,|(?<=[?!])) (?=[A-Z]{{3,8}} {YEAR}\.?$)"
    rf"|, (?=(?:Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[a-z]{{0,6}}\.? (?:\d\d?,? )?{YEAR}\b)"
    rf"| \((?=[^()]{{3,60}}, {YEAR}\)\.?$)"
    # After a question: a year, or a journal and its volume.
    rf"|(?<=[?!]) (?={YEAR}\b|(?:[A-Z][\w.]*+ ){{1,6}}\d++\b|(?:[A-Z][\w.]*+ ){{0,5}}[A-Z]\w++, \d)"
)
# What styles that part their fields by commas print after the title of a book or a report.
_IMPRINT = re.compile(
    r"(?:, | \()(?:\d\d?(?:st|nd|rd|th)|[Ss]econd|[Tt]hird|F(?:our|if)th)\.?(?: [eE]d(?:n|ition)?\b|$)"
    r"|, (?:[\w&.’'-]+ ){0,4}"
    r"(?:Press|Publishers|Publishing(?! (?!Co|House)[A-Z])|Verlag"
    r"|Springer|Wiley|Addison|McGraw|Prentice|Kluwer|Elsevier)\b"
    r"|, (?:Ph\.? ?D|Master[’']?s|Tech(?:nical)?\b\.?(?: [Rr]ep|$)|(?:\w+ )?Research Report"
    r"|edited by|preprint|presented at|to appear|unpublished|submitted)"
)
# Physics journals go from the authors straight to the journal, volume and page.
_UNTITLED = re.compile(
    rf"in (?:Proc|[A-Z\d])|(?:[A-Z][\w.]*+ |of |the |and |in ){{1,8}}\d++, \w++ \({YEAR}\)"
)
_JOURNAL = re.compile(rf", [A-Z][^,]{{0,150}}?(?: \d++)?(?: \([\d–-]++\)|, [\w–-]++)? \({YEAR}\)")
_LINK = re.compile(
    r"(?:\b(?:URL|doi|Available(?: at| from)?):? ?)?(?:https?://|www\.|\b10\.\d{4,9}/)\S+", re.I
)
_ARXIV_NUMBER = re.compile(r"(?:arXiv:? ?)?(?:abs/)?\b\d{4}\.\d{4,5}(?:v\d+)?", re.I)
# Physics journals print it in brackets, with no word before it.
_BRACKETED_ARXIV = re.compile(
    r"\[(?:[a-z]+(?:- ?[a-z]+)?/ ?(?=\d{4}\.))?([a-z]+(?:- ?[a-z]+)?/ ?\d{7}|\d{4}\.\d{4,5})(?:v\d+)?\]"
)
_ACCESSED = re.compile(rf"[\[(]?\b(?:accessed|retrieved|visited)\b.{{0,25}}?{YEAR}[\])]?", re.I)
_DECIMALS, _LOOKED_AT = re.compile(r"\.\d{4}"), re.compile("accessed|retrieved|visited")
_BROKEN_WORD = re.compile(r"(?:(?<=[^\W\d])|(?<=\d)(?=- [^\W\d]))- (?!(?:and|or|to|vs)\b(?!-))(\w)")
_JOINT = re.compile(r"(?:and|to|of|by|the)-")
_OPEN_LINK = re.compile(r"https?:|\b10\.|\barXiv:|\babs/", re.I)
_LINK_SIGNS = ("http", "10.", "arxiv:", "abs/")


def parse_reference(text: str, title: str = "", links: tuple[str, ...] = ()) -> Reference:
    """`title` and `links` are what the markup around the text tells, if it has any."""
    text, title = tidy(text), tidy(title)
    mended = _mend_links(text)
    ids = [found for part in (*links, mended) for found in find_ids(part)] or _outer_ids(text)
    ids += (found for bare in _BRACKETED_ARXIV.findall(text) for found in find_ids(bare.replace(" ", "")))
    if not ids and GRAPH_ID.fullmatch(text):
        return Reference(text, text, ids=(text,), text=text)
    if ids and " " not in text and not title:
        return Reference(text, ids=tuple(dict.fromkeys(ids)), text=text)
    before, _, after = mended.partition(title) if title else (mended, "", "")
    prose = _prose(before)
    byline = find_byline(f"{prose} …" if title else prose)
    if title:
        elsewhere = _prose(after).lstrip(".,:-– ")
        byline = byline if byline.authors else find_byline(f"{elsewhere} …")._replace(is_dated=False)
        details = f"{prose} {elsewhere}"
    else:
        title = _title(prose[byline.length :], byline)
        details = prose.replace(title, " ", 1)
        if not re.search(r"[^\W\d]{2}", title) or (ids and title.lower() in ("arxiv", "doi", "acl")):
            title = ""
    years = LONE_YEAR.findall(details)
    year = int(years[0 if byline.is_dated else -1]) if years else None
    return Reference(text, title, year, byline.authors, tuple(dict.fromkeys(ids)), text)


def join_broken_words(text: str) -> str:
    """`re- search` is one word, while `Multi- Task`, `30- day` and `end- to-end` keep their hyphens."""
    if "- " not in text:
        return text

    def joined(found: re.Match[str]) -> str:
        is_compound = text[found.start() - 1].isdecimal() or _JOINT.match(text, found.start(1))
        return found[1] if found[1].islower() and not is_compound else f"-{found[1]}"

    return _BROKEN_WORD.sub(joined, text)


def _prose(text: str) -> str:
    """These patterns are slow, and most references show at a glance that they hold nothing of the kind."""
    lower = text.lower()
    text = _LINK.sub("", text) if "/" in text or "www." in lower else text
    text = join_broken_words(_ARXIV_NUMBER.sub("", text) if _DECIMALS.search(text) else text)
    return tidy(_ACCESSED.sub("", text) if _LOOKED_AT.search(text.lower()) else text)


def _title(rest: str, byline: Byline) -> str:
    quoted = _QUOTED.match(rest) if byline.length else _QUOTED.search(rest)
    # A title may quote a few words too. A citation has authors, or a year, outside its quotes.
    if quoted and (byline.length or quoted[0] == rest or LONE_YEAR.search(rest, quoted.end())):
        return quoted[1] or quoted[2]
    # The pattern of the names broke off early, and the title follows the rest of them.
    if (quoted := _QUOTED_LATE.match(rest)) and LONE_YEAR.search(rest, quoted.end()):
        return quoted[1].strip(" ,.")
    if byline.length and _UNTITLED.match(rest):
        return ""
    # Elsevier's styles set nothing but a comma before the journal, and its volume and year after it.
    end = _JOURNAL.search(rest) if byline.length and not byline.is_dated else None
    if byline.length or LONE_YEAR.search(rest) or "n.d." in rest:
        rest = rest[: end.start()] if end else rest
        for ending in (_TITLE_END, _IMPRINT):
            rest = rest[: end.start()] if (end := ending.search(rest, 4)) else rest
    return rest.strip(" .,;:-–|")


def _outer_ids(text: str) -> list[str]:
    """A bare arXiv id before or after a title."""
    words = (word.strip('[](),:"') for word in (text.partition(" ")[0], text.rpartition(" ")[2]))
    return [found for word in words if "." in word for found in find_ids(word)]


def _mend_links(text: str) -> str:
    """Take out the spaces that stand where a link or a DOI was broken across lines."""
    if not any(map(text.lower().__contains__, _LINK_SIGNS)):
        return text
    words: list[str] = []
    is_open = False
    for word in text.split(" "):
        if is_open and _continues(words[-1], word):
            words[-1] += word
        else:
            words.append(word)
            is_open = bool(_OPEN_LINK.search(word))
    return " ".join(words)


def _continues(link: str, word: str) -> bool:
    if re.match(r"https?:|doi:|arXiv|URL|IS[SB]N|PMID|[\[<]", word, re.I):
        return False
    if link.endswith(("/", "-", "_", ":")):
        return not (link.endswith("/") and word.istitle() and word.rstrip(".,:").isalpha())
    if link.endswith(".") and re.fullmatch(rf"\(?{YEAR}\)?[.,]?", word):
        return False
    # Elsevier's DOIs hold the year in brackets: 0022-1111(99)90026-6.
    if re.match(r"\(\d\d\)\d{5}|\(\d{4}\)\d{3}", word) or (
        re.search(r"\d\(\d+\)$", link) and word[:1].isdigit()
    ):
        return not link.endswith((".", ","))
    is_piece = re.match(r"[a-z]*+\d|[a-z]++[./]\S|[a-z]++/|\w++\.\d", word)
    return bool(link.endswith(".") and is_piece) or bool(re.match(r"[/_]|[.-]\w", word))
