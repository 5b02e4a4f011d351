"""The three phrase indexes of a `Usage`, from one reading of the texts."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from citescout.arrays.names import Names
from citescout.arrays.sparse import Adjacency, Rows, best
from citescout.text.phrases import PhraseIndex, pair_of, stems_of
from citescout.text.words import TextIndex, Tokens, as_word, text_of
from graphdb.ledger.keys import keys
from graphdb.snapshot import Snapshot
from trainer.links import Links, as_links, slices_of

MOST_PAIRS = 1_000_000  # the most frequent; a large graph has several times as many that occur once


def phrase_indexes(snapshot: Snapshot, users: Rows) -> tuple[PhraseIndex, PhraseIndex, PhraseIndex]:
    """Of the ascending `users`; of the datasets' names and descriptions; and of those with their users."""
    titles, abstracts, datasets = snapshot.titles, snapshot.abstracts, len(snapshot.dataset_ids)

    def texts() -> Iterator[str]:
        yield from (text_of(titles[user], abstracts[user]) for user in users.tolist())
        for names, description in zip(snapshot.dataset_names, snapshot.descriptions, strict=True):
            yield " ".join([*names, description])

    count = len(users) + datasets
    own = sparse.eye_array(count, dtype=np.float32, format="csr")
    places = np.searchsorted(users, snapshot.uses[0])
    used_by = as_links(np.stack([snapshot.uses[1], places], dtype=np.int32), datasets, count)
    documents = own[: len(users)], own[len(users) :], own[len(users) :] + used_by

    def indexes(terms: list[str], found: Rows, owners: Rows) -> list[TextIndex]:
        """The term numbered `found[i]` occurs in the text `owners[i]`."""
        vocabulary, rows = _vocabulary(terms)
        counts = as_links(np.stack([rows[found], owners]), len(vocabulary) + 1, count)[:-1]
        return [_index(vocabulary, counts @ texts_of.T.tocsr()) for texts_of in documents]

    stems = Tokens.of(texts(), stems_of)
    owners = np.repeat(np.arange(count, dtype=np.int32), stems.texts.degrees())
    by_pairs = indexes(*_pairs(stems, owners))
    by_stems = indexes([*map(as_word, stems.vocabulary)], stems.texts.indices, owners)
    of_users, of_datasets, of_profiles = map(PhraseIndex, by_stems, by_pairs)
    return of_users, of_datasets, of_profiles


def _vocabulary(terms: list[str]) -> tuple[Names, Rows]:
    """The distinct terms, and the row of each. An empty term's is the one after the last."""
    _, firsts, rows = np.unique(keys(terms), return_index=True, return_inverse=True)
    is_word = np.fromiter(map(bool, terms), bool, len(terms))[firsts]
    places = np.where(is_word, np.cumsum(is_word) - 1, is_word.sum()).astype(np.int32)
    return Names.of([terms[first] for first in firsts[is_word]]), places[rows]


def _index(vocabulary: Names, counts: Links) -> TextIndex:
    """`counts` has the shape (terms, documents)."""
    counts.sort_indices()
    postings = Adjacency(counts.indptr, counts.indices, int(counts.shape[1]))
    return TextIndex.from_counts(vocabulary, postings, counts.data, counts.sum(axis=0, dtype=np.float64))


def _pairs(stems: Tokens, owners: Rows) -> tuple[list[str], Rows, Rows]:
    """The commonest pairs, as a query's will be read; and for each time that one occurs, which and where."""
    numbers, names = stems.texts.indices, stems.vocabulary
    within = owners[1:] == owners[:-1]
    first, second = numbers[:-1][within], numbers[1:][within]
    both = np.minimum(first, second).astype(np.int64) << 32 | np.maximum(first, second)
    distinct, inverse, counts = np.unique(both, return_inverse=True, return_counts=True)
    kept = best(counts.astype(np.float32), MOST_PAIRS)
    places = np.full(len(distinct), -1, np.int32)
    places[kept] = np.arange(len(kept))
    found, distinct = places[inverse], distinct[kept]
    del both, inverse, counts  # the terms need their room
    terms = [
        as_word(pair_of(names[key >> 32], names[key & 0xFFFFFFFF]))
        for block in slices_of(len(kept))
        for key in distinct[block].tolist()
    ]
    return terms, found[found >= 0], owners[1:][within][found >= 0]
