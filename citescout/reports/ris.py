"""RIS, for Zotero, EndNote and Mendeley."""

from citescout.reports.citations import Citation, Report, citations
from citescout.reports.plain_text import one_line, safe_url


def render(result: Report) -> str:
    return "\n".join(map(_record, citations(result)))


def _record(citation: Citation) -> str:
    fields = [
        ("TY", "DATA" if citation.is_dataset else "JOUR"),
        ("TI", citation.title),
        *(("AU", author) for author in citation.authors),
        ("PY", str(citation.year or "")),
        ("DO", citation.doi),
        ("UR", safe_url(citation.url)),
        ("AN", citation.id),
        ("N1", citation.note),
    ]
    return "".join(f"{tag}  - {one_line(value)}\n" for tag, value in fields if value) + "ER  - \n"
