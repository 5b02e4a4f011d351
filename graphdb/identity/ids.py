"""DOIs, and the ids of arXiv, the ACL Anthology and OpenAlex, wherever they hide, in one spelling each."""

import re
from urllib.parse import unquote

from graphdb.records import Paper

_MONTH = r"\d\d(?:0[1-9]|1[0-2])"
_ARCHIVE = r"(?P<archive>[a-z]{2,8}(?:-[a-z]{2,4})?|q-[a-z]{3})(?:\.[a-z-]{2,10})?"
_ARXIV = rf"(?:(?P<new>{_MONTH}\.\d{{4,5}})|{_ARCHIVE}/(?P<old>{_MONTH}\d{{3}}))"
_ARXIV_ALONE = re.compile(rf"{_ARXIV}(?:v\d+)?(?: ?\[[\w.-]+\])?", re.I)
# Page ranges and DOIs look like arXiv ids too, so in a text one counts only after a word that says so.
_ARXIV_WITHIN = re.compile(
    r"(?:ar[x5]iv|alphaxiv|\bcorr\b|\babs/)"
    rf"(?:[\W_]|org|abs|pdf|html|papers|overview|e-?prints?|pre-?print|id|vol|volume){{0,20}}?{_ARXIV}(?!\d)",
    re.I,
)
# Any site that shows arXiv's papers puts the id in the link. DBLP and ADS write it without its dot.
_ARXIV_IN_LINK = re.compile(
    rf"(?:/(?:papers?|pdf|format|src|ps)/(?:\d{{4}}/)?(?={_MONTH}\.)|[?&]id_list=|\bcorr/abs-|\b\d{{4}}arxiv)"
    rf"({_MONTH})[.-]?(\d{{4,5}})(?!\d|\.\d)",
    re.I,
)
_OPENALEX = re.compile(r"(?:openalex(?:\.org/(?:works/)?|: ?)|\A(?=W\d{7,}\Z))W(\d+)\b", re.I)
_ACL = r"([a-z]\d\d-\d{4}|(?:19|20)\d\d\.[a-z0-9]+-[a-z0-9]+\.\d+)(?!\d)"
_ACL_ALONE = re.compile(_ACL, re.I)
_ACL_WITHIN = re.compile(
    r"(?:\bacl:|aclanthology\.(?:org|info|coli\.uni-saarland\.de)/(?:papers/|pdf/)?|aclweb\.org/(?:anthology(?:-new)?/)?"
    rf"(?:papers/)?|10\.(?:18653|3115)/v1/)(?:[a-z]/[a-z]\d\d/)?{_ACL}",
    re.I,
)
# Older DOIs end like 020<0130:DNF>2.0.CO;2 or 6<391::AID-ASI1>3.0.CO;2-9. Other angle brackets are markup.
_DOI = re.compile(
    r"(?<![\d.])10\.\d{4,9}/"
    r"(?:[^\s\"<>{}|\\;]|;(?!10\.\d{4}|doi:|https?:)|<[\w.-]*::[^\s<>]*>|<[^\s<>]{1,80}>(?=\d\.\d))+"
)
_BRACKETED = (
    r" ?[{$\\]{0,2}(?:[<‹⟨〈¡]|&(?:amp;)?(?:lt|#0?60|#x3c);|textless|langle)[{}$ ]{0,3}"
    r"([\w.-]{0,20}:[\w:.-]{0,60}?)"
    r" ?[{$\\]{0,2}(?:[>›⟩〉¿]|&(?:amp;)?(?:gt|#0?62|#x3e);|textgreater|rangle)[{}$ ]{0,3}"
    r"(?=\d\.\d\.[a-z]{2};)"
)
_TYPESET = str.maketrans("‐‑−", "---", "\u00ad\u200b\u2060")
# Oxford's links put a number of their own after the DOI.
_ARTICLE_NUMBER = re.compile(r"(article(?:-\w+)?/doi/10\.\d{4,9}/[^\s/]+/[^\s/]+)/\d{5,}\S*")
_LINK_TAIL = re.compile(
    r"(?:[?&].*|(?<!;\d-)#.+|\]\(.*|,.*|;jsessionid.*|\.pdf|\.(?:full|abstract)(?:\.pdf)?"
    r"|(?:/(?:abstract|full|fulltext|meta|e?pdf|html)){1,2}/?)$"
)
# A quick look that spares most texts the slow patterns: an id with no slash has such a run of figures.
_ID_DIGITS = re.compile(r"\d(?:\d{4}|\d[.-]\d{4}|\d{3}\.[A-Za-z0-9]+-)")
_MOST_PARTS = 8  # of a DOI, between its slashes
_BIORXIV_VERSION = re.compile(r"^(10\.1101/[\d.]+)v\d+.*")
_TELLING_DOIS = ("doi:10.48550/", "doi:10.18653/", "doi:10.3115/")
_CLOSING = {")": "(", "]": "["}


def find_ids(text: str) -> list[str]:
    """The `doi:`, `arxiv:` and `acl:` ids in a text, each once. A bare arXiv or ACL id must be all of it."""
    text = _unescaped(text.strip())
    if not ("/" in text or _ID_DIGITS.search(text) or "openalex" in text.lower()):
        return []
    found = [f"doi:{doi}" for match in _DOI.finditer(text) if (doi := _doi(match[0]))]
    alone = _ARXIV_ALONE.fullmatch(text)
    found += map(_arxiv_id, [alone] if alone else _ARXIV_WITHIN.finditer(text))
    found += (f"arxiv:{month}.{number}" for month, number in _ARXIV_IN_LINK.findall(text))
    alone = _ACL_ALONE.fullmatch(text)
    found += (_acl_id(match[1]) for match in ([alone] if alone else _ACL_WITHIN.finditer(text)))
    found += (f"openalex:W{number}" for number in _OPENALEX.findall(text))
    return list(dict.fromkeys(found))


def possible_dois(text: str) -> list[str]:
    """What else the DOIs in a text may be, the likeliest first. Only a paper that has one bears it out.

    A line may have ended inside a DOI, and a publisher's link may go on after it.
    """
    text = _unescaped(text)
    found: list[str] = []
    for match in _DOI.finditer(text):
        following = text[match.end() : match.end() + 200].split()
        found += (_doi(match[0] + "".join(following[:count])) for count in (2, 1) if following)
        if re.search(r"(?<!doi\.org)/\Z", text[max(0, match.start() - 10) : match.start()]):
            parts = _doi(match[0]).split("/")[:_MOST_PARTS]
            found += ("/".join(parts[:count]) for count in range(len(parts), 1, -1))
    return [f"doi:{doi}" for doi in dict.fromkeys(found) if doi]


def paper_ids(paper: Paper) -> set[str]:
    """Every id under which a paper can be found: its own, merged ones, and those that its DOI implies."""
    ids = {paper.id, *paper.other_ids}
    if paper.arxiv_id:
        alone = _ARXIV_ALONE.fullmatch(paper.arxiv_id)
        ids.update([_arxiv_id(alone)] if alone else find_ids(paper.arxiv_id))
    if paper.doi.startswith("10."):
        ids.add(f"doi:{paper.doi.lower()}")
    elif paper.doi:
        ids.update(find_ids(paper.doi))
    for identifier in [identifier for identifier in ids if identifier.startswith(_TELLING_DOIS)]:
        ids.update(find_ids(identifier))
    return ids


def dois_of(identifier: str) -> list[str]:
    """The bare DOIs under which the work with this id may be stored."""
    scheme, _, value = identifier.lower().partition(":")
    forms = {"doi": [""], "arxiv": ["10.48550/arxiv."], "acl": ["10.18653/v1/", "10.3115/v1/"]}
    return [prefix + value for prefix in forms.get(scheme, [])]


def bare_id(scheme: str, text: str | None) -> str:
    """The first `doi` or `arxiv` id in `text`, as a node stores it, or nothing."""
    found = (each.partition(":") for each in find_ids(text or ""))
    return next((bare for kind, _, bare in found if kind == scheme), "")


def _unescaped(text: str) -> str:
    """`text` without what links, HTML, LaTeX and typesetting do to an id."""
    # A link inside another link is encoded twice.
    text = unquote(unquote(text.replace("\\_", "_").replace("{_}", "_").replace("\\%", "%")))
    text = text if text.isascii() else text.translate(_TYPESET)
    if "10." not in text:
        return text
    text = _ARTICLE_NUMBER.sub(r"\1", text)
    return re.sub(_BRACKETED, r"<\1>", text, flags=re.I) if ";" in text else text


def _doi(text: str) -> str:
    doi = _LINK_TAIL.sub("", text.lower())
    unopened = {closing: doi.count(closing) - doi.count(opening) for closing, opening in _CLOSING.items()}
    end = len(doi)
    while (last := doi[end - 1]) in ".;:'’”*`/" or unopened.get(last, 0) > 0:
        unopened[last] = unopened.get(last, 0) - 1
        end -= 1
    return _BIORXIV_VERSION.sub(r"\1", doi[:end]) if "/" in doi[:end] else ""


def _arxiv_id(match: re.Match[str]) -> str:
    return f"arxiv:{match['new'] or match['archive'].lower() + '/' + match['old']}"


def _acl_id(text: str) -> str:
    return f"acl:{text.upper() if text[0].isalpha() else text.lower()}"
