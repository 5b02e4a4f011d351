"""Work out a view's `Usage`."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

from citescout.scoring.mentions import Mentions
from citescout.scoring.sparse import Adjacency
from citescout.scoring.text import TextIndex
from citescout.scoring.usage import TIES, Floats, Table, Usage, with_pairs
from graphdb.snapshot import Snapshot
from trainer.hvgae.inputs import Links, as_links, paper_ages, scale_rows

STRONGEST = 32  # entries kept in a row, so that a hub costs a query no more than any paper
TOPICS = 256
ROWS_AT_ONCE = 20_000


def usage_of(snapshot: Snapshot, text: Floats) -> Usage:
    """`text` holds each paper's text features."""
    papers, datasets = len(snapshot.paper_ids), len(snapshot.dataset_ids)
    cites, uses = as_links(snapshot.citations, papers, papers), as_links(snapshot.uses, papers, datasets)
    users = np.flatnonzero(np.diff(uses.indptr))
    ages = paper_ages(snapshot)
    recency = np.exp(-ages / 1.5)
    rarity = np.log((1 + papers) / (1 + cites.sum(axis=0))).astype(np.float32)
    references = (cites + sparse.eye_array(papers, dtype=np.float32)).tocsr()[users]
    topics = normalize(text[:, :TOPICS])

    mentions = Mentions.of(snapshot.dataset_names)
    in_title, in_abstract = (
        _named(mentions, texts, datasets) for texts in (snapshot.titles, snapshot.abstracts)
    )
    named = in_title.maximum(in_abstract)
    precision = (0.5 + named.multiply(uses).sum(axis=0)) / (1 + named[users].sum(axis=0))
    trust = sparse.diags_array(precision.astype(np.float32))

    cited_by = cites.T.tocsr()
    is_user = (np.diff(uses.indptr) > 0).astype(np.float32)
    counts = uses.sum(axis=0)
    cited = _shares(cites, uses, is_user)
    ties = {
        "citing": _shares(cited_by, uses, is_user),
        "recent": _shares(cited_by, uses, is_user * recency),
        "typical": _strongest(cited_by, uses @ sparse.diags_array(1 / (1 + counts))),
        "cited": cited,
        "cocited": _shares(cited_by, cited, (np.diff(cited.indptr) > 0).astype(np.float32)),
        "introduces": as_links(snapshot.introductions, papers, datasets),
        "title": in_title @ trust,
        "abstract": in_abstract @ trust,
        "citing_mentions": _shares(cited_by, named @ trust, (np.diff(named.indptr) > 0).astype(np.float32)),
    }
    ties["sole"] = ties["citing"].multiply(ties["typical"])
    together = scale_rows(uses.T.tocsr() @ uses, 1 / (1 + counts)).tolil()
    together.setdiag(0)
    together = together.tocsr()
    together.eliminate_zeros()

    user_texts = [
        with_pairs(f"{snapshot.titles[u]} {snapshot.titles[u]} {snapshot.abstracts[u]}") for u in users
    ]
    descriptions = [
        f"{' '.join(names)} {about}"
        for names, about in zip(snapshot.dataset_names, snapshot.descriptions, strict=True)
    ]
    used_by = _adjacency(uses[users].T.tocsr())
    profiles = (
        " ".join([with_pairs(about), *(user_texts[u] for u in used_by[row])])
        for row, about in enumerate(descriptions)
    )
    return Usage(
        ages=ages,
        rarity=rarity,
        topics=topics,
        citing_users=_adjacency(references.T.tocsr()),
        ties=_table([ties[name] for name in TIES]),
        users=users,
        user_uses=_adjacency(uses[users]),
        user_norms=references @ rarity**2,
        user_topics=topics[users],
        user_text=TextIndex.of(user_texts),
        facts=_facts(snapshot, cites[users], uses, users, ages, precision),
        companions=Table(_adjacency(together), together.data),
        dataset_topics=normalize(uses.T @ topics),
        dataset_text=TextIndex.of(descriptions),
        dataset_profiles=TextIndex.of(profiles),
        mentions=mentions,
        name_precision=precision.astype(np.float32),
    )


def _named(mentions: Mentions, texts: Sequence[str], datasets: int) -> Links:
    pairs = [(paper, dataset) for paper, text in enumerate(texts) for dataset in mentions.find(text)]
    return as_links(np.array(pairs, np.int32).reshape(-1, 2).T, len(texts), datasets)


def _shares(neighbours: Links, datasets: Links, weights: Floats) -> Links:
    """For each paper, the weighted share of its neighbours that have each dataset, shrunk when they are few."""
    return scale_rows(_strongest(neighbours, scale_rows(datasets, weights)), 1 / (1 + neighbours @ weights))


def _strongest(left: Links, right: Links) -> Links:
    """The largest entries in each row of a product, which is never whole in memory."""
    blocks = []
    for start in range(0, left.shape[0], ROWS_AT_ONCE):
        block = left[start : start + ROWS_AT_ONCE] @ right
        owners = np.repeat(np.arange(block.shape[0]), np.diff(block.indptr))
        order = np.argsort(owners + 1 / (2 + block.data.astype(np.float64)), kind="stable")
        block.data[order[np.arange(block.nnz) - block.indptr[owners] >= STRONGEST]] = 0
        block.eliminate_zeros()
        blocks.append(block)
    return sparse.vstack(blocks, format="csr")


def _facts(snapshot, cites, uses, users, ages, precision) -> Floats:
    """By dataset: its uses, first of all, and what else says how readily it is taken up."""
    own = uses[users]
    counts = own.sum(axis=0)
    recency = np.exp(-ages[users] / 1.5)
    offered = (cites @ uses).sign()
    user, dataset = own.nonzero()
    newest, oldest = np.full(len(counts), 7.0), np.zeros(len(counts))
    np.minimum.at(newest, dataset, ages[users][user])
    np.maximum.at(oldest, dataset, ages[users][user])
    taken = offered.multiply(own)
    facts = [
        counts,
        counts / counts.sum() * 1000,
        recency @ own / recency.sum() * 300,
        3 * (recency @ own + 0.3) / (1 + counts),
        newest,
        oldest,
        own.sum(axis=1) @ own / np.maximum(counts, 1),
        10 * (recency @ taken + 0.2) / (recency @ offered + 2),
        3 * (taken.sum(axis=0) + 0.5) / (1 + counts),
        np.array([bool(about) for about in snapshot.descriptions]),
        3 * precision,
    ]
    return np.stack(facts, axis=1).astype(np.float32)


def _adjacency(links: Links) -> Adjacency:
    return Adjacency(links.indptr, links.indices, int(links.shape[1]))


def _table(layers: Sequence[Links]) -> Table:
    """One table with an entry wherever any layer has one."""
    height, width = layers[0].shape
    entries = [layer.tocoo() for layer in layers]
    keys = [entry.row.astype(np.int64) * width + entry.col for entry in entries]
    union = np.unique(np.concatenate(keys))
    values = np.zeros((len(union), len(layers)), np.float32)
    for column, (key, entry) in enumerate(zip(keys, entries, strict=True)):
        values[np.searchsorted(union, key), column] = entry.data
    return Table(Adjacency.from_edges(union // width, union % width, int(height), int(width)), values)
