"""A LaTeX project as a `Document`."""

import posixpath
import re
from collections.abc import Iterable
from dataclasses import replace

from citescout.documents import marks
from citescout.documents.authors import names_in
from citescout.documents.document import Document
from citescout.documents.formats import LATEX_ENDINGS, Format, paper_format
from citescout.documents.latex.arguments import Latex
from citescout.documents.latex.citing import Citing
from citescout.documents.latex.macros import Macros
from citescout.documents.latex.project import Project
from citescout.documents.latex.prose import Prose
from citescout.documents.latex.source import BEGIN, Source, document_class
from graphdb.errors import InputError
from graphdb.identity.ids import find_ids

_USUAL_NAMES = ("main.tex", "ms.tex", "paper.tex")
_COMPANION = re.compile(r"supp|appendix|rebuttal|response|letter|template|sample|slides|poster", re.I)
_NEXT_AUTHOR = re.compile(r"\\(?:and|And|AND)\b")


def read_project(project: Project, names: Iterable[str], name: str) -> Document:
    """The paper among a project's files, whose paths are `names`."""
    texts = {path: project.read(path) or b"" for path in names if path.lower().endswith(LATEX_ENDINGS)}
    mains = [path for path, data in texts.items() if paper_format(data, path) == Format.LATEX]
    if not mains:
        raise InputError(f"{name} holds no .tex file with a \\documentclass. Give a paper's file or project.")

    def standing(path: str) -> tuple[bool, int, bool]:
        file = posixpath.basename(path)
        return bool(_COMPANION.search(file)), path.count("/"), file not in _USUAL_NAMES

    main = min(mains, key=lambda path: (standing(path), -len(texts[path]), path))
    document = read(project, main, texts[main])
    if rivals := sum(standing(path) == standing(main) for path in mains) - 1:
        note = f"{main} was read, the longest of {rivals + 1} papers here. Give a .tex file to read another."
        return replace(document, problems=(note, *document.problems))
    return document


def read(project: Project, main: str, data: bytes) -> Document:
    source = Source(project, main, data)
    if document_class(source.text) in ("beamer", "powerdot", "slides"):
        raise InputError(f"{main} is a slide deck. Give the paper itself.")
    latex = Latex(Macros(main).expand(source.text))
    citing = Citing(source.bibliographies(latex), source.text)
    prose = Prose(citing)
    begin = BEGIN.search(latex.text)
    prose.write(latex.text[begin.end() if begin else 0 :])
    if (
        begin
        and not prose.abstract
        and (early := re.search(r"\\(?:begin\{)?abstract\b", latex.text[: begin.start()]))
    ):
        prose.text(latex.text[early.start() : begin.start()])
    citing.finish()
    front = Prose(Citing({}, ""))
    titles = (marks.plain(front.text(title)) for title in latex.given_to("title|icmltitle|Title|mytitle"))
    dated = re.search(r"\b(?:19|20)\d\d\b", " ".join(latex.given_to("date|acmYear|copyrightyear")))
    dois = [found for doi in latex.given_to("acmDOI")[:1] for found in find_ids(doi)]
    return Document(
        title=next(filter(None, titles), ""),
        authors=_authors(latex, front),
        year=int(dated[0]) if dated else None,
        # Templates come with a DOI of 1122445.1122456, or of letters.
        ids=tuple(doi for doi in dois if re.fullmatch(r"doi:10\.1145/(?!1122445)\d{6,}(?:\.\d+)?", doi)),
        abstract=marks.plain(prose.abstract),
        sections=tuple(section for section in prose.outline.sections() if re.search(r"\w", section.text)),
        references=tuple(citing.references),
        problems=tuple(dict.fromkeys([*source.problems, *citing.problems()])),
        keys=citing.keys,
        taken_keys=citing.taken_keys,
    )


def _authors(latex: Latex, front: Prose) -> tuple[str, ...]:
    """In each author's block, the lines after the first are mostly an address."""
    names: list[str] = []
    for given in latex.given_to("icmlauthor") or latex.given_to("author|name|addauthor"):
        given = re.sub(
            r"\$[^$]*\$|\\q?quad\b|\\hspace\*?\{[^{}]*\}|~~+|(?:\\[ ,;]){2,}",
            ",",
            given.split("\\affiliations")[0],
        )
        for block in _NEXT_AUTHOR.split(given):
            for line in filter(str.strip, front.text(block).split("\n")):
                if not (found := names_in(marks.plain(line))):
                    break
                names += found
    return tuple(dict.fromkeys(names))
