"""Reading a few rows of a model as matrices, and making the layers that replace them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from citescout.arrays.names import ABSENT, Names
from citescout.arrays.sparse import Adjacency, Rows
from citescout.models.layers import LaidText, laid
from citescout.text.encoder import SentenceEncoder
from citescout.text.meanings import Meanings, MeaningStore
from citescout.text.phrases import PhraseIndex, Phrases
from citescout.text.words import K1, TextIndex, Tokens, damping, rarity
from graphdb.ledger.keys import keys
from graphdb.numbering import among, distinct
from trainer.links import Links, as_links
from trainer.text_features import Matrix

Values = Callable[[Rows], NDArray[np.floating]]
N = TypeVar("N", bound=np.number)


def matrix(links: Adjacency, rows: Rows) -> Links:
    """Shape (rows, width)."""
    return as_links(np.stack(links.gather(rows)), len(rows), links.width)


def summed(weights: Links, values: Values) -> Matrix:
    """`weights @ values`, which are worked out only for the columns that count."""
    columns = distinct(weights.indices)
    parts = weights.data, np.searchsorted(columns, weights.indices), weights.indptr
    return np.asarray(Links(parts, (weights.shape[0], len(columns))) @ values(columns).astype(np.float32))


def laid_text(base: TextIndex, rows: Rows, documents: Sequence[str]) -> TextIndex:
    """Words weigh what they do in the base. It keeps no lengths, so those go by distinct words."""
    if not len(rows):
        return base
    tokens, count = Tokens.of(documents), base.postings.width
    (postings, counts), terms = tokens.counted(), base.vocabulary.rows(tokens.vocabulary)
    frequency = postings.degrees().copy()
    frequency[terms != ABSENT] += base.postings.degrees(terms[terms != ABSENT])
    lengths = np.bincount(postings.indices, minlength=len(rows)) * count / max(len(base.postings.indices), 1)
    weights = counts / (counts + damping(lengths)[postings.indices])
    weights *= np.repeat((K1 + 1) * rarity(frequency, count + len(rows)), postings.degrees())
    return LaidText(base, rows, TextIndex(Names.of(tokens.vocabulary), postings, weights.astype(np.float32)))


def laid_phrases(base: PhraseIndex, rows: Rows, documents: Sequence[str]) -> PhraseIndex:
    phrases = [*map(Phrases.of, documents)]
    return PhraseIndex(
        laid_text(base.stems, rows, [each.stems for each in phrases]),
        laid_text(base.pairs, rows, [each.pairs for each in phrases]),
    )


def laid_meanings(
    base: Meanings, earlier: Meanings | None, rows: Rows, texts: Sequence[str], reader: SentenceEncoder | None
) -> Meanings:
    """`earlier` are those of the last supplement. Without a `reader`, a new text has no meaning.

    An old row that had no meaning gets none either.
    """
    known = base if earlier is None else earlier
    places = np.flatnonzero(np.isin(known.keys, keys(texts)))
    found = replace(
        known, keys=known.keys[places], vectors=known.vectors[places], scales=known.scales[places]
    )
    found = MeaningStore(reader, [found]).of(texts) if reader else found.among(texts)

    hashes, scales = np.zeros(len(rows), np.uint64), np.zeros(len(rows), np.float32)
    vectors = np.zeros((len(rows), base.vectors.shape[1]), np.int8)
    hashes[found.rows], scales[found.rows], vectors[found.rows] = found.keys, found.scales, found.vectors
    old, new = among(rows, base.rows), (rows >= base.count) & (scales > 0)
    at = np.append(np.searchsorted(base.rows, rows[old]), len(base.rows) + np.arange(new.sum()))
    return replace(
        base,
        count=max(base.count, int(rows.max(initial=-1)) + 1),
        rows=laid(base.rows, at, rows[old | new]),
        keys=laid(base.keys, at, hashes[old | new]),
        vectors=laid(base.vectors, at, vectors[old | new]),
        scales=laid(base.scales, at, scales[old | new]),
    )


def carried(ids: Sequence[str], known: Names, earlier: NDArray[N], fresh: NDArray[np.number]) -> NDArray[N]:
    """`fresh` has a row for each id. That of one which the last supplement knew is as it was there."""
    rows, values = known.rows(ids), fresh.astype(earlier.dtype)
    values[rows != ABSENT] = earlier[rows[rows != ABSENT]]
    return values


def linear(weights: Mapping[str, Matrix], name: str, inputs: NDArray[np.floating]) -> Matrix:
    """One of torch's linear layers, by its name among the stored weights."""
    outputs: Matrix = inputs.astype(np.float32) @ weights[f"{name}.weight"].T + weights.get(f"{name}.bias", 0)
    return outputs
