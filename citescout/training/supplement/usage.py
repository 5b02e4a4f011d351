"""The rows of a `GraphView` and a `Usage` that a change reaches. `fitting/tables.py` makes them all."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from citescout.arrays.sparse import Adjacency, Rows
from citescout.models.layers import LaidLinks, laid, relinked, turned
from citescout.models.mentions import Mentions
from citescout.models.usage import FADING, LaidTable, Table, Tie, Unused, Usage
from citescout.models.view import ChancedLinks, GraphView, LaidChances
from citescout.text.words import text_of
from citescout.training.fitting.ties import (
    adjacency_of,
    companions_of,
    facts_of,
    named_in,
    text_facts_of,
    ties_of,
)
from citescout.training.supplement.change import Change, NoSupplement
from citescout.training.supplement.rows import laid_phrases, laid_text, matrix, summed
from graphdb.numbering import NONE, distinct
from graphdb.weighing import WeighedUses
from trainer.links import as_links, paper_ages
from trainer.text_features import Halves, unit

# One more link hardly moves the shares of a paper or dataset with so many, and reading them all takes long.
CROWD = 1000
DESCRIBED = 9  # the column of `Usage.facts`
OWN_TIES = (Tie.NAMED_IN_ABSTRACT, Tie.NAMED_IN_TITLE, Tie.INTRODUCES)


def grown_view(base: GraphView, change: Change) -> GraphView:
    part, rows, papers, datasets = change.part, change.rows, change.papers, change.datasets
    cites = LaidLinks(base.cites, rows, change.links(part.citations, papers))
    uses = LaidLinks(base.uses, rows, change.links(part.uses, datasets))
    weighed, chanced = WeighedUses.of(part), None
    if base.chanced or not weighed.stated.all():
        under = base.chanced or ChancedLinks(base.uses, np.ones(len(base.uses.indices), np.float32))
        top = ChancedLinks(change.links(weighed.edges, datasets), weighed.chances)
        chanced = LaidChances(under, rows, top)
    return replace(
        base,
        papers=papers,
        datasets=datasets,
        years=laid(base.years, rows, part.years),
        cites=cites,
        cited_by=turned(base.cited_by, cites),
        uses=uses,
        used_by=turned(base.used_by, uses),
        introduces=LaidLinks(base.introduces, rows, change.links(part.introductions, datasets)),
        paper_text=laid_text(base.paper_text, rows, [*map(text_of, part.titles, part.abstracts)]),
        chanced=chanced,
    )


class GrownUsage:
    """`uses` has the weight of every use. The changed papers at `voting` are the users at `places`."""

    def __init__(self, old: GraphView, base: Usage, view: GraphView, change: Change) -> None:
        self.old, self.base, self.view, self.change = old, base, view, change
        self.known = change.rows[change.rows < len(old.papers)]
        self.weighed = view.weighed_uses(np.arange(len(view.papers)))
        self.uses = as_links(self.weighed.edges, len(view.papers), len(view.datasets), self.weighed.weights)
        places = base.places_of(change.rows)
        joining = (places == NONE) & (view.uses.degrees(change.rows) > 0)
        places[joining] = len(base.users) + np.arange(joining.sum())
        self.voting = np.argsort(places)[np.count_nonzero(places == NONE) :]
        self.places = places[self.voting]

    def usage(self, topics: Halves) -> Usage:
        """`topics` are those of the changed papers."""
        usage = self._named(self._by_user(self._by_paper(topics)))
        return self._by_dataset(replace(usage, ties=self._ties(usage)))

    def _by_paper(self, topics: Halves) -> Usage:
        base, view, rows = self.base, self.view, self.change.rows
        cited = self._near(view.cites, self.old.cites)
        ages = paper_ages(np.asarray(view.years), self.old.used_by.indices[None])
        return replace(
            base,
            ages=laid(base.ages, rows, ages[rows]),
            rarity=laid(
                base.rarity, cited, np.log((1 + len(view.papers)) / (1 + view.cited_by.degrees(cited)))
            ),
            topics=laid(base.topics, rows, topics),
        )

    def _by_user(self, usage: Usage) -> Usage:
        view, places, part = self.view, self.places, self.change.part
        papers = self.change.rows[self.voting]
        itself = as_links(np.stack([np.arange(len(papers)), papers]), len(papers), len(view.papers))
        references, subjects = (matrix(view.cites, papers) + share * itself for share in (1, 2))
        subjects.data *= usage.rarity[subjects.indices] ** 2
        were = places[places < len(usage.users)]
        owners, cited = self.old.cites.gather(usage.users[were])
        then = np.append(were[owners], were), np.append(cited, usage.users[were])
        now = places[references.tocoo().row], references.indices
        shape = len(view.papers), len(usage.users) + len(places) - len(were)
        return replace(
            usage,
            citing_users=relinked(usage.citing_users, then[::-1], now[::-1], *shape),
            users=laid(usage.users, places, papers),
            user_norms=laid(
                usage.user_norms, places, summed(references, lambda at: usage.rarity[at] ** 2) ** 0.5
            ),
            user_topics=laid(usage.user_topics, places, usage.topics[papers]),
            user_subjects=laid(usage.user_subjects, places, unit(summed(subjects, usage.topics.__getitem__))),
            user_text=laid_phrases(
                usage.user_text, places, [text_of(part.titles[at], part.abstracts[at]) for at in self.voting]
            ),
        )

    def _named(self, usage: Usage) -> Usage:
        """With the names of the new datasets, which are looked for only in the changed papers."""
        part, new = self.change.part, self.change.dataset_rows
        if not len(new):
            return usage
        more = Mentions.of([()] * len(self.old.datasets) + part.dataset_names)
        mentions = Mentions("\n".join(filter(None, [usage.mentions.lines, more.lines])))
        named = [
            named_in(mentions, texts, len(self.view.datasets)) for texts in (part.titles, part.abstracts)
        ]
        either = named[0].maximum(named[1])
        hits = either.multiply(self.uses[self.change.rows]).sum(axis=0)
        precision = (0.5 + hits) / (1 + either[self.voting].sum(axis=0))
        described = [
            " ".join([*names, text])
            for names, text in zip(part.dataset_names, part.descriptions, strict=True)
        ]
        profiles = described.copy()
        for paper, dataset in part.uses[:, part.uses[1] >= new[0]].T:
            profiles[dataset - new[0]] += " " + text_of(part.titles[paper], part.abstracts[paper])
        return replace(
            usage,
            mentions=mentions,
            name_precision=laid(usage.name_precision, new, precision[new]),
            dataset_text=laid_phrases(usage.dataset_text, new, described),
            dataset_profiles=laid_phrases(usage.dataset_profiles, new, profiles),
        )

    def _ties(self, usage: Usage) -> Table:
        """Of the changed papers, and of those that cite one or that one cites or cited."""
        view, rows, part, width = self.view, self.change.rows, self.change.part, len(self.view.datasets)
        near = np.append(self._near(view.cites, self.old.cites), view.cited_by.gather(rows, CROWD)[1])
        wanted = distinct(np.append(rows, near[view.cited_by.degrees(near) <= CROWD]))
        citing = distinct(np.append(wanted, view.cited_by.gather(wanted)[1]))
        owners, cited = view.cites.gather(citing)
        papers = distinct(np.append(citing, cited))
        cites = as_links(np.searchsorted(papers, np.stack([citing[owners], cited])), len(papers), len(papers))

        same = np.setdiff1d(citing, rows, assume_unique=True)
        owners, datasets, stored = usage.ties.gather(same)
        trust = sparse.diags_array(np.asarray(usage.name_precision))
        fresh = [named_in(usage.mentions, texts, width) @ trust for texts in (part.abstracts, part.titles)]
        own = {}
        for tie, links in zip(OWN_TIES, [*fresh, matrix(view.introduces, rows)], strict=True):
            kept, new = stored[:, tie] > 0, links.tocoo()
            starts = np.searchsorted(papers, np.append(same[owners[kept]], rows[new.row]))
            edges = np.stack([starts, np.append(datasets[kept], new.col)])
            own[tie] = as_links(edges, len(papers), width, np.append(stored[kept, tie], new.data))
        at, totals = np.searchsorted(papers, wanted), self.uses.sum(axis=0)
        return LaidTable(
            usage.ties, wanted, ties_of(cites, self.uses[papers], own, usage.ages[papers], totals, at)
        )

    def _by_dataset(self, usage: Usage) -> Usage:
        view, uses = self.view, self.uses
        rows = distinct(np.append(uses[self.change.rows].indices, self.old.weighed_uses(self.known).datasets))
        unused = self._unused(usage.unused, rows)
        holders = np.bincount(uses.indices, minlength=uses.shape[1])
        rows = rows[(holders[rows] <= CROWD) | (rows >= len(self.old.datasets))]
        users, chosen = np.asarray(usage.users), uses[:, rows]
        holding = np.flatnonzero(np.diff(chosen.indptr))
        near = users[distinct(usage.citing_users.gather(holding)[1])]
        described = np.append(usage.facts[:, DESCRIBED] > 0, [*map(bool, self.change.part.descriptions)])
        facts = facts_of(
            uses[near],
            (matrix(view.cites, near) @ uses).minimum(1),
            usage.ages[near],
            described.tolist(),
            np.asarray(usage.name_precision),
            (uses[users].sum(), np.exp(-usage.ages[users] / FADING).sum()),
        )
        companions = companions_of(uses[holding])[rows]
        topics = chosen[near].T @ usage.topics[near].astype(np.float32)
        return replace(
            usage,
            facts=laid(usage.facts, rows, facts[rows]),
            companions=LaidTable(usage.companions, rows, Table(adjacency_of(companions), companions.data)),
            dataset_topics=laid(usage.dataset_topics, rows, unit(topics)),
            text_facts=text_facts_of(self.weighed, len(view.datasets)),
            unused=unused,
        )

    def _unused(self, unused: Unused | None, touched: Rows) -> Unused:
        """Placing a dataset that no paper uses takes every paper's words."""
        idle = np.append(touched, self.change.dataset_rows)
        if unused is None or not np.isin(idle[self.view.used_by.degrees(idle) == 0], unused.rows).all():
            raise NoSupplement
        still = self.view.used_by.degrees(unused.rows) == 0
        return unused if still.all() else Unused(unused.rows[still], unused.topics[still])

    def _near(self, now: Adjacency, then: Adjacency) -> Rows:
        """The changed papers, and those that they lead or led to."""
        return distinct(
            np.concatenate([self.change.rows, now.gather(self.change.rows)[1], then.gather(self.known)[1]])
        )
