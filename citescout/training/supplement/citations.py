"""The citation model with a change laid over it. trainer/citations/directed.py fits its encoder in torch."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import numpy as np

from citescout.arrays.names import ABSENT
from citescout.arrays.sparse import Rows, Weights
from citescout.models.citations import CitationModel
from citescout.models.layers import LaidLinks, laid, nth, turned
from citescout.models.literature import Literature
from citescout.text.encoder import SentenceEncoder
from citescout.training.supplement.change import Change, NoSupplement
from citescout.training.supplement.rows import Values, laid_meanings, linear, matrix, summed
from citescout.training.text_vectors import TextVectors
from graphdb.ledger.keys import key
from graphdb.snapshot import UNDATED
from trainer.citations.settings import DirectedSettings
from trainer.links import Links, as_links
from trainer.text_features import Matrix, unit

# Eight hops reach most of any graph, so a paper's neighbourhood is sampled by so many random walks.
WALKS = 2048


def supplemented(
    base: CitationModel, last: CitationModel, change: Change, reader: SentenceEncoder | None
) -> CitationModel:
    """`last` is the base, or the supplement that this one replaces. Only changed papers are encoded anew."""
    encoder, part, rows = base.encoder, change.part, change.rows
    if base.preset != "default" or not (encoder and (stored := encoder.inputs) and last.seen):
        raise NoSupplement
    old, earlier = base.literature, last.literature
    cites = LaidLinks(old.cites, rows, change.links(part.citations, change.papers))
    literature = replace(
        old.with_papers(rows, part.paper_ids, part.titles, part.abstracts, part.years),
        cites=cites,
        cited_by=turned(old.cited_by, cites),
        meanings=old.meanings and laid_meanings(old.meanings, earlier.meanings, rows, part.titles, reader),
    )
    texts = laid(stored.texts, rows, stored.of(TextVectors.by(encoder, part).vectors))

    before = earlier.papers.rows(part.paper_ids)
    fresh = (before == ABSENT) | (last.seen.papers[before] != change.seen.papers[rows])
    citing, cited = last.citing[before], last.cited[before]
    if fresh.any():
        seen = _channels(literature, rows[fresh], lambda papers: texts[papers] / np.float32(127))
        standings = _standings(literature, rows[fresh])
        for role, vectors in enumerate((citing, cited)):
            encoded = _encoded(encoder.weights, role, seen, standings)
            vectors[fresh] = np.rint(encoded / stored.units[role]).clip(-127, 127)
    return replace(
        base,
        literature=literature,
        citing=laid(base.citing, rows, citing),
        cited=laid(base.cited, rows, cited),
        encoder=replace(encoder, inputs=replace(stored, texts=texts)),
        seen=change.seen,
    )


def _encoded(weights: Mapping[str, Matrix], role: int, seen: Matrix, standings: Matrix) -> Matrix:
    name, layer = ("citing", "cited")[role], partial(linear, weights)
    judged = layer(f"{name}.judge.2", np.maximum(layer(f"{name}.judge.0", standings), 0))
    mixed = np.einsum("pc,pcd->pd", 0.5 + 0.5 * judged[:, 1:], seen * weights[f"{name}.scales"])
    refined = layer(
        f"{name}.refine.2", np.maximum(layer(f"{name}.refine.0", np.hstack([mixed, standings])), 0)
    )
    ends = [np.ones_like(judged[:, :1])]
    ends.insert(role, judged[:, :1] - 1.5)
    return np.hstack([mixed + 0.3 * refined, *ends])


def _channels(literature: Literature, rows: Rows, texts: Values) -> Matrix:
    """Shape (papers, channels, dimensions).

    With P the step of a random walk, the encoder's k-th smoothing is D^½ Pᵏ D^-½.
    """

    def damped(papers: Rows) -> Weights:
        degrees = 1.0 + literature.cites.degrees(papers) + literature.cited_by.degrees(papers)
        vectors: Weights = texts(papers) / np.sqrt(degrees, dtype=np.float32)[:, None]
        return vectors

    near = [summed(matrix(links, rows), damped) for links in (literature.cites, literature.cited_by)]
    far = [summed(_walks(literature, row), damped) for row in rows.tolist()]
    return unit(np.concatenate([np.stack([texts(rows), *near], axis=1), np.stack(far)], axis=1))


def _walks(literature: Literature, paper: int) -> Links:
    """For each depth that the encoder sees, how many walks from the paper stand on each other one."""
    hops, random = DirectedSettings().hops, np.random.default_rng(key(literature.papers[paper]))
    at, stops = np.full(WALKS, paper), []
    for _ in range(max(hops)):
        out, back = literature.cites.degrees(at), literature.cited_by.degrees(at)
        # Walks that stand together spread evenly, which makes the first hops nearly exact.
        draws = (np.arange(WALKS) * 0.618034 + random.random()) % 1
        step = (draws * (out + back + 1)).astype(np.int64)
        forward, backward = step < out, (step >= out) & (step < out + back)
        at[forward] = nth(literature.cites, at[forward], step[forward])
        at[backward] = nth(literature.cited_by, at[backward], (step - out)[backward])
        at.sort()
        stops.append(at.copy())
    edges = np.stack(
        [np.repeat(np.arange(len(hops)), WALKS), np.concatenate([stops[hop - 1] for hop in hops])]
    )
    return as_links(edges, len(hops), len(literature))


def _standings(literature: Literature, rows: Rows) -> Matrix:
    both = literature.cites, literature.cited_by
    references, citers = (links.degrees(rows) for links in both)
    steps = [links.gather(rows) for links in both]
    around = [np.bincount(owners, links.degrees(ends), len(rows)) for owners, ends in steps for links in both]
    undated = literature.years[rows] == UNDATED
    age = np.where(undated, 0, literature.years.max() - literature.years[rows])
    own = [np.log1p(references), np.log1p(citers), references == 0, citers == 0]
    ages = [undated, np.log1p(age), np.minimum(age, 30) / 10]
    return np.stack([*own, *np.log1p(around) / 2, *ages], axis=1, dtype=np.float32)
