"""What a PDF's first page says about the paper."""

import re
from itertools import pairwise

from citescout.documents.authors import MARKS, names_in
from citescout.documents.pdf.headings import BOLD
from citescout.documents.pdf.layout import CAPTION, Block
from citescout.documents.pdf.lines import Line, Page
from graphdb.identity.ids import find_ids

_BANNER = re.compile(
    r"\W*+(?:(?:original|research|review|regular|short|brief|full|open|technical|invited|case|and|article"
    r"|paper|report|letter|access|communication|investigation|contribution|manuscript|accepted|author|public"
    r"|nih|hhs|in press|abstract|introduction)s?\W*+)+$|arxiv:|www\.|https?:|.*\bvol(?:ume|\.) ?\d"
    r"|(?:the )?(?:\w+ ){0,2}(?:journal|proceedings|transactions|annals|bulletin) o[fn]\b",
    re.I,
)
_MASTHEAD = re.compile(r"journal ?homepage|contents lists available|^www\.\S+$", re.I)
_STAMP = re.compile(r"arXiv:\S+v\d+ +(?:\[[\w.-]+\] +)?\d{1,2} [A-Z][a-z]{2} \d{4}")
_OWN_DOI = re.compile(r"(?:\bdoi\b|digital object identifier)\W*(?:org/)?\s*(10\.\d{4,9}/\S+)", re.I)
# Repositories of data and code, and what templates come with.
_OTHER_DOI = re.compile(
    r"doi:10\.(?:5281|5061|6084|7910|17632|17605|475|1145/1122445)\b|xxx|nnn|/\d{1,4}$|0000000$"
)
_AFTER_NAMES = re.compile(r"a ?bstract|summary|(?:1\.? )?introduction", re.I)
_SENTENCE = re.compile(r"(?: [a-z]+,?){5}")
_YEAR = r"\b((?:19|20)\d\d)\b"
_DATED = [
    re.compile(rf"(?:{sign}).{{0,60}}?{_YEAR}", re.I)
    for sign in (
        r"©|\(c\)|\bc ?(?=\d{4} )|copyright",
        r"published|proceedings|conference|\bvol\b|journal",
        "accepted",
    )
]
_COPYRIGHT = re.compile(r"(?:Copyright|©)\W{1,5}(?:c\W{1,3})?\d{4}")
_DATE_LINE = re.compile(
    rf"(?:^|[·:] ?)(?:\d\d? )?(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]*\.? "
    rf"(?:\d\d?\w*,? )?{_YEAR}\)?$",
    re.I,
)


def title_lines(page: Page, claimed: str) -> Block:
    """The largest type on the page, unless that is the journal's name. `claimed` is the file's own idea."""
    groups: list[Block] = []
    for line in page.lines:
        above = groups[-1][-1] if groups else None
        is_next = (
            above
            and 0 < above.baseline - line.baseline < 2.4 * line.size
            and abs(above.size - line.size) < 0.3
        )
        is_other = above and above.font != line.font and above.is_one_font
        if (
            above
            and is_next
            and not (
                is_other
                and (_BANNER.match(above.text) or (_is_byline(line.text) and not above.text.endswith(":")))
            )
        ):
            groups[-1].append(line)
        else:
            groups.append([line])
    mastheads = [line for line in page.lines if len(line.text) < 120 and _MASTHEAD.search(line.text)]

    def standing(group: Block) -> float:
        text = " ".join(line.text for line in group[:7])
        if len(group) > 6 or len(re.findall(r"[^\W\d]", text)) < max(4, len(text) / 2) or CAPTION.match(text):
            return 0
        is_masthead = any(0 < group[-1].baseline - line.baseline < 45 for line in mastheads)
        weight = 0.4 if _BANNER.match(text) or (is_masthead and len(text) < 70) else 1.0
        weight *= 1.5 if len(claimed) > 15 and _letters(text) == _letters(claimed) else 1
        weight *= 0.6 if " " not in text and text.isascii() else 1
        weight *= 0.8 if group[0].baseline < 0.4 * page.height else 1
        weight *= 1.05 if BOLD.search(group[0].font) else 1  # a manuscript may be all of one size
        return weight * group[0].size + group[0].baseline / page.height / 2

    best = max(groups, key=standing, default=[])
    return best if best and standing(best) else []


def authors(page: Page, title: Block) -> tuple[str, ...]:
    """The names under the title that are set like the first of them."""
    if not title:
        return ()
    below = sorted(
        (line for line in page.lines if 0 < title[-1].baseline - line.baseline < 220),
        key=lambda line: -round(line.baseline),
    )
    names: list[str] = []
    first: Line | None = None
    for line in below:
        if _AFTER_NAMES.match(line.text) or (names and _SENTENCE.search(line.text)):
            break
        is_beside = first and abs(line.baseline - first.baseline) < 1 and abs(line.size - first.size) < 1.5
        is_alike = (
            first
            and abs(line.size - first.size) < 0.3
            and (line.font == first.font or line.text[0] in MARKS or first.text[0] in MARKS)
        )
        if first is None or is_beside or is_alike:
            # Lower-case letters after a name point at its address.
            found = names_in(re.sub(r"(?<=[a-z]) [a-h](?=,|$| and )", "", line.text))
            first = first or (line if found else None)
            names += found
    # Where names are in capitals, an address may follow each on its line.
    in_capitals = bool(names) and names[0].isupper()
    return tuple(dict.fromkeys(name for name in names if name.isupper() or not in_capitals))


def authors_behind_cover(pages: list[Page], title: Block) -> tuple[str, ...]:
    """A repository may put a page of its own before the paper."""
    for page in pages[1:2]:
        again = title_lines(page, "")
        if title and _letters("".join(line.text for line in again)).startswith(_letters(title[0].text)[:20]):
            return authors(page, again)
    return ()


def ids(page: Page, lines: list[Line], listed: set[Line]) -> tuple[str, ...]:
    """Those that the paper prints as its own: none from a sentence, or from its references, `listed`."""
    texts = [*page.sideways, *(line.text for line in page.lines if line not in listed)]
    # BioMed Central prints it at the end.
    texts += (
        line.text for line, below in pairwise(lines[-60:]) if below.text.startswith("Cite this article")
    )
    stamps = [found for text in texts if (stamp := _STAMP.match(text)) for found in find_ids(stamp[0])]
    labelled = (_OWN_DOI.search(text) for text in texts if "10." in text)
    dois = [
        doi
        for found in labelled
        if found
        and not re.search(r"\b(?:at|see|from|in|is)\W*(?:https?://\S*)?$", found.string[: found.start()])
        for doi in find_ids(found[1])[:1]
        if not _OTHER_DOI.search(doi) and not doi.endswith("-")
    ]
    return (*stamps[:1], *dois[:1])


def year(page: Page, listed: set[Line], size: float) -> int | None:
    """From the small print and the margins, where no other work is cited. `size` is the running text's."""
    texts = [
        line.text
        for line in page.lines
        if line not in listed
        and (
            line.size < size - 0.3
            or not 0.12 < line.baseline / page.height < 0.88
            or _COPYRIGHT.match(line.text)
        )
    ]
    text = "\n".join(texts)
    return next((int(found[1]) for dated in _DATED if (found := dated.search(text))), None)


def dates(page: Page) -> list[str]:
    """The years of those that stand by themselves, as under a working paper's title."""
    return [
        found[1]
        for line in page.lines[:25]
        if line.text[-2:-1].isdecimal() and (found := _DATE_LINE.search(line.text))
    ]


def _is_byline(text: str) -> bool:
    return sum(map(len, names_in(text))) > 0.7 * len(text)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())
