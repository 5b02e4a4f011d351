"""Undoing merges. The ledger still holds what the sources said of each node, so an import rebuilds it."""

import logging

from citescout.curation.naming import caption, kind_of
from graphdb.connection import Graph
from graphdb.errors import InputError
from graphdb.importing import import_release
from graphdb.nodes import fetch_datasets, fetch_papers
from graphdb.progress import notes
from graphdb.records import Dataset, Paper
from graphdb.sources import list_sources


def unmerge(graph: Graph, survivor: Paper | Dataset) -> list[Paper | Dataset]:
    """The nodes that came back."""
    node = {"label": kind_of(survivor).capitalize(), "id": survivor.id}
    # Until an import has seen the merge, the links that it moved look like a curator's, and would stay.
    _import_nothing(graph)
    rows = graph.write("internal/curation/forget_merges", **node)
    if not rows:
        raise InputError(f"Nothing was merged into {caption(survivor)} by a curator.")
    before = rows[0]["before"]
    _import_nothing(graph)
    fetch = fetch_papers if isinstance(survivor, Paper) else fetch_datasets
    if returned := fetch(graph, before["merged_ids"]):
        return list(returned.values())
    graph.write("internal/curation/recall_merges", **node, before=before)
    raise InputError(
        f"No source describes {', '.join(before['merged_ids'])} apart from {caption(survivor)}, "
        "so the merge stays. Restore a backup, or add it again with `citescout curate`."
    )


def _import_nothing(graph: Graph) -> None:
    """Any import brings the whole graph into line with the ledger."""
    # Its notes would be about a source that the curator did not name.
    notes.addFilter(silence := logging.Filter("nothing"))
    try:
        for source in list_sources(graph)[:1]:
            import_release(graph, source, (), additive=True)
    finally:
        notes.removeFilter(silence)
