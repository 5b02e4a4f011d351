"""DOIs, arXiv ids and ACL Anthology ids, wherever they hide, in one spelling each."""

import re
from urllib.parse import unquote

from graphdb.records import Paper

_MONTH = r"\d\d(?:0[1-9]|1[0-2])"
_ARCHIVE = r"(?P<archive>[a-z]{2,8}(?:-[a-z]{2,4})?|q-[a-z]{3})(?:\.[a-z-]{2,10})?"
_ARXIV = rf"(?:(?P<new>{_MONTH}\.\d{{4,5}})|{_ARCHIVE}/(?P<old>{_MONTH}\d{{3}}))"
_ARXIV_ALONE = re.compile(rf"{_ARXIV}(?:v\d+)?(?: ?\[[\w.-]+\])?", re.I)
# Page ranges and DOIs look like arXiv ids too, so in a text one counts only after a word that says so.
_ARXIV_WITHIN = re.compile(
    r"(?:ar[x5]iv|alphaxiv|\bcorr\b|\babs/|huggingface\.co/papers)"
    rf"(?:[\W_]|org|abs|pdf|html|papers|overview|e-?prints?|pre-?print|id|vol|volume){{0,20}}?{_ARXIV}(?!\d)",
    re.I,
)
_ACL = r"([a-z]\d\d-\d{4}|(?:19|20)\d\d\.[a-z0-9]+-[a-z0-9]+\.\d+)(?!\d)"
_ACL_ALONE = re.compile(_ACL, re.I)
_ACL_WITHIN = re.compile(
    r"(?:\bacl:|aclanthology\.(?:org|info|coli\.uni-saarland\.de)/(?:papers/|pdf/)?|aclweb\.org/(?:anthology(?:-new)?/)?"
    rf"(?:papers/)?|10\.(?:18653|3115)/v1/)(?:[a-z]/[a-z]\d\d/)?{_ACL}",
    re.I,
)
# Wiley's older DOIs hold a pair of angle brackets; any other bracket of that kind is markup.
_DOI = re.compile(r"(?<![\d.])10\.\d{4,9}/(?:[^\s\"<>{}|\\]|<[\w.-]*::[^\s<>]*>)+")
_LINK_TAIL = re.compile(r"(?:[?&].*|#.+|\]\(.*|,.*|\.pdf|/(?:abstract|full|fulltext|meta|e?pdf))$")
_BIORXIV_VERSION = re.compile(r"^(10\.1101/[\d.]+)v\d+.*")
_TELLING_DOIS = ("doi:10.48550/", "doi:10.18653/", "doi:10.3115/")
_CLOSING = {")": "(", "]": "["}


def find_ids(text: str) -> list[str]:
    """The `doi:`, `arxiv:` and `acl:` ids in a text, each once. A bare arXiv or ACL id must be all of it."""
    text = unquote(text.strip().replace("\\_", "_").replace("{_}", "_").replace("\\%", "%"))
    found = [f"doi:{doi}" for match in _DOI.finditer(text) if (doi := _doi(match[0]))]
    alone = _ARXIV_ALONE.fullmatch(text)
    found += map(_arxiv_id, [alone] if alone else _ARXIV_WITHIN.finditer(text))
    alone = _ACL_ALONE.fullmatch(text)
    found += (_acl_id(match[1]) for match in ([alone] if alone else _ACL_WITHIN.finditer(text)))
    return list(dict.fromkeys(found))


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
