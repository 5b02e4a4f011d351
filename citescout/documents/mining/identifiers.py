"""Accession numbers and DOIs of data repositories. Those of genes, proteins and trials are not datasets."""

import re
from collections.abc import Iterator

from citescout.documents.mining.spans import Span
from graphdb.identity.ids import find_ids

# By their prefixes at identifiers.org.
_ACCESSIONS = {
    "geo": r"G(?:SE|DS)\d{3,7}",
    "bioproject": r"PRJ[DEN][A-Z]\d{3,8}",
    "insdc.sra": r"[SED]RP\d{6,7}",
    "arrayexpress": r"E-[A-Z]{4}-\d{1,6}",
    "dbgap": r"phs\d{6}",
    "ega.study": r"EGAS\d{11}",
    "ega.dataset": r"EGAD\d{11}",
    "px": r"PXD\d{6}",
    "massive": r"MSV\d{9}",
    "metabolights": r"MTBLS\d{1,6}",
    "empiar": r"EMPIAR-\d{5}",
    "openneuro": r"ds00\d{4}",
}
# Dryad, PANGAEA, Harvard Dataverse, ICPSR, Mendeley Data, PhysioNet, TCIA, GBIF, NASA, Copernicus, NCAR,
# UK Data Service, LDC, IEEE DataPort, UCI, OpenNeuro, USGS, EDI, GigaDB, SEANOE and WDCC.
_DATA_DOI = re.compile(
    r"doi:10\.(?:5061|1594/pangaea|7910|3886|17632|13026|7937|15468|5067|24381|48670|5065|5255|35111|21227"
    r"|24432|18112|5066|6073|5524|17882|1594/wdcc)[/.]"
)
# Zenodo, figshare and OSF hold software and papers too.
_MIXED_DOI = re.compile(r"doi:10\.(?:5281|6084|17605)/")
_ABOUT_DATA = re.compile(r"\b(?:data|datasets?|corpus|database)\b", re.I)
_ABOUT_CODE = re.compile(r"\b(?:code|software|scripts?|package|library)\b", re.I)
_ANY = re.compile(rf"\b(?:{'|'.join(f'({pattern})' for pattern in _ACCESSIONS.values())})\b")
# Far quicker to search for, since it starts only at capitals.
_TELLING = re.compile(r"GSE|GDS|PRJ|RP\d|E-[A-Z]|EGA|PXD|MSV|MTBLS|EMPIAR")
_DOI = re.compile(r"10\.\d{4,5}/\S+")


def find_identifiers(text: str) -> Iterator[tuple[Span, str]]:
    """Each with its id, such as `geo:GSE37569` or `doi:10.5061/dryad.1`."""
    if _TELLING.search(text) or "s00" in text:
        for match in _ANY.finditer(text):
            scheme = list(_ACCESSIONS)[(match.lastindex or 1) - 1]
            yield Span(*match.span(), match[0]), f"{scheme}:{match[0]}"
    for match in _DOI.finditer(text):
        if doi := data_doi(match[0], text[max(match.start() - 200, 0) : match.start()].rpartition(". ")[2]):
            yield Span(*match.span(), doi.removeprefix("doi:")), doi


def data_doi(text: str, context: str) -> str:
    """The id of the DOI in `text`, if it is that of data."""
    for doi in find_ids(text):
        about_data = _ABOUT_DATA.search(context) and not _ABOUT_CODE.search(
            context[-60:].rpartition("data")[2]
        )
        if _DATA_DOI.match(doi) or (_MIXED_DOI.match(doi) and about_data):
            return doi
    return ""


def link_of(identifier: str) -> str:
    if identifier.startswith("doi:"):
        return f"https://doi.org/{identifier.removeprefix('doi:')}"
    return f"https://identifiers.org/{identifier}"
