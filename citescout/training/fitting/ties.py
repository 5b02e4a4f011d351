"""What ties papers to datasets, and datasets to each other: for a whole graph, or for a few of its rows."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from citescout.arrays.sparse import Adjacency, Rows
from citescout.models.mentions import Mentions
from citescout.models.usage import FADING, Floats, Table, Tie
from graphdb.numbering import pairs
from graphdb.records import PROBABLE
from graphdb.weighing import WeighedUses
from trainer.links import OLDEST, Links, as_links, blocks_of, scale_rows

STRONGEST = 32  # entries kept in a row, so that a hub costs a query no more than any paper


def named_in(mentions: Mentions, texts: Sequence[str], datasets: int) -> Links:
    found = [(paper, dataset) for paper, text in enumerate(texts) for dataset in mentions.find(text)]
    return as_links(np.array(found, np.int32).reshape(-1, 2).T, len(texts), datasets)


def ties_of(
    cites: Links, uses: Links, own: dict[Tie, Links], ages: Floats, totals: Floats, rows: Rows | None = None
) -> Table:
    """Of all papers, or of those at `rows`. `own` has the ties that need no citation, for every paper.

    `totals` is the weight of each dataset's uses.
    """

    def wanted(links: Links) -> Links:
        return links if rows is None else links[rows]

    cited_by, cited = wanted(cites.T.tocsr()), _shares(cites, uses)
    named = own[Tie.NAMED_IN_TITLE].maximum(own[Tie.NAMED_IN_ABSTRACT])
    ties = {tie: wanted(links) for tie, links in own.items()} | {
        Tie.CITING: _shares(cited_by, uses),
        Tie.CITING_LATELY: _shares(cited_by, uses, np.exp(-ages / FADING)),
        Tie.TYPICAL: _strongest(cited_by, uses @ sparse.diags_array(1 / (1 + totals))),
        Tie.CITED: wanted(cited),
        Tie.COCITED: _shares(cited_by, cited),
        Tie.NAMED_BY_CITERS: _shares(cited_by, named),
    }
    return _table([ties[tie] for tie in Tie])


def companions_of(uses: Links) -> Links:
    """For each dataset, the share of its users that use each other one."""
    companions = _shares(uses.T.tocsr(), uses)
    return companions - sparse.diags_array(companions.diagonal())


def _shares(neighbours: Links, datasets: Links, weights: Floats | float = 1) -> Links:
    """Of each row's neighbours with any dataset, the weighted share with each; shrunk when they are few."""
    counted = weights * (np.diff(datasets.indptr) > 0).astype(np.float32)
    return scale_rows(_strongest(neighbours, scale_rows(datasets, counted)), 1 / (1 + neighbours @ counted))


def _strongest(left: Links, right: Links) -> Links:
    """The largest entries in each row of a product, which is never whole in memory."""
    blocks = []
    for rows in blocks_of(left.shape[0]):
        block = left[rows] @ right
        crowded = np.flatnonzero(np.diff(block.indptr) > STRONGEST)
        owners, places = adjacency_of(block).positions(crowded)
        # The bits of positive floats are in the same order as their values.
        order = np.argsort(
            (owners.astype(np.int64) << 32) - block.data[places].astype(np.float32).view(np.int32),
            kind="stable",
        )
        block.data[places[order[places - block.indptr[crowded][owners] >= STRONGEST]]] = 0
        block.eliminate_zeros()
        blocks.append(block)
    return sparse.vstack(blocks, format="csr")


def facts_of(
    uses: Links,
    offered: Links,
    ages: Floats,
    described: Sequence[bool],
    precision: Floats,
    whole: tuple[float, float] | None = None,
) -> Floats:
    """How readily each dataset is taken up. Rows are users; `offered` holds their references' datasets.

    If these are only some of the users, `whole` has the weight of all uses and the recency of all users.
    The factors bring each fact to where log(1 + x) bends.
    """
    counts, recency = uses.sum(axis=0), np.exp(-ages / FADING)
    all_uses, all_recency = whole or (counts.sum(), recency.sum())
    users, datasets = (uses >= PROBABLE**2).nonzero()
    last_use, first_use = np.full(len(counts), OLDEST + 1.0), np.zeros(len(counts))
    np.minimum.at(last_use, datasets, ages[users])
    np.maximum.at(first_use, datasets, ages[users])
    taken = offered.multiply(uses)
    facts = [
        counts,
        1000 * counts / all_uses,
        300 * (recency @ uses) / all_recency,
        3 * (recency @ uses + 0.3) / (1 + counts),
        last_use,
        first_use,
        uses.sum(axis=1) @ uses / np.maximum(counts, 1),  # how many datasets its users have
        10 * (recency @ taken + 0.2) / (recency @ offered + 2),  # how often citing a user leads to a use
        3 * (taken.sum(axis=0) + 0.5) / (1 + counts),  # how often a user cites another
        np.array(described),
        3 * precision,
    ]
    return np.log1p(np.stack(facts, axis=1), dtype=np.float32)


def text_facts_of(uses: WeighedUses, datasets: int) -> Floats | None:
    """By dataset: how often text names it and how surely; and how often a paper's stated uses omit it."""
    if uses.stated.all():
        return None
    found, chances, omitted, stated = (
        np.bincount(uses.datasets, counted, datasets)
        for counted in (~uses.stated, uses.chances * ~uses.stated, uses.beside_stated, uses.stated)
    )
    facts = [np.log1p(found) / 2, chances / (found + 0.5), omitted / (omitted + stated + 1), stated == 0]
    return np.stack(facts, axis=1, dtype=np.float32)


def adjacency_of(links: Links) -> Adjacency:
    return Adjacency(links.indptr, links.indices, int(links.shape[1]))


def _table(layers: Sequence[Links]) -> Table:
    """One table with an entry wherever any layer has one."""
    union = sum(layers[1:], layers[0]).sorted_indices()
    values = np.zeros((union.nnz, len(layers)), np.float16)
    for rows in blocks_of(union.shape[0]):
        keys = _keys(union[rows])
        for column, layer in enumerate(layers):
            block = layer[rows]
            block.eliminate_zeros()
            values[union.indptr[rows[:1]] + np.searchsorted(keys, _keys(block)), column] = block.data
    return Table(adjacency_of(union), values)


def _keys(links: Links) -> Rows:
    return pairs(*np.array(links.tocoo().coords, np.int64))
