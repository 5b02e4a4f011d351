"""Work out a snapshot's `Usage`."""

import numpy as np
import torch
from scipy import sparse
from sklearn.preprocessing import normalize

from citescout.models.mentions import Mentions
from citescout.models.usage import Table, Tie, Usage
from citescout.training.fitting.ties import (
    adjacency_of,
    companions_of,
    facts_of,
    named_in,
    text_facts_of,
    ties_of,
)
from citescout.training.fitting.wording import phrase_indexes
from graphdb.snapshot import Snapshot
from graphdb.weighing import WeighedUses
from trainer.array_files import put_aside
from trainer.hvgae.inputs import product
from trainer.links import (
    as_links,
    paper_ages,
    rarity_of,
    subject_weights,
)
from trainer.text_features import Halves


def usage_of(snapshot: Snapshot, topics: Halves) -> Usage:
    """`topics` holds each paper's text features."""
    papers, datasets = len(snapshot.paper_ids), len(snapshot.dataset_ids)
    cites, weighed = as_links(snapshot.citations, papers, papers), WeighedUses.of(snapshot)
    uses, users = as_links(weighed.edges, papers, datasets, weighed.weights), np.unique(snapshot.uses[0])
    ages, rarity = paper_ages(snapshot.years, snapshot.uses), rarity_of(cites)
    references = (cites + sparse.eye_array(papers, dtype=np.float32)).tocsr()[users]

    mentions = Mentions.of(snapshot.dataset_names)
    titled, abstracted = (
        named_in(mentions, part, datasets) for part in (snapshot.titles, snapshot.abstracts)
    )
    named = titled.maximum(abstracted)
    precision = (0.5 + named.multiply(uses).sum(axis=0)) / (1 + named[users].sum(axis=0))
    trust = sparse.diags_array(precision)
    own = {
        Tie.NAMED_IN_ABSTRACT: abstracted @ trust,
        Tie.NAMED_IN_TITLE: titled @ trust,
        Tie.INTRODUCES: as_links(snapshot.introductions, papers, datasets),
    }
    ties = ties_of(cites, uses, own, ages, uses.sum(axis=0))
    put_aside()
    user_text, dataset_text, dataset_profiles = phrase_indexes(snapshot, users)
    put_aside()
    user_topics = topics[users].astype(np.float32)
    companions, described = companions_of(uses), [*map(bool, snapshot.descriptions)]
    return Usage(
        ages=ages,
        rarity=rarity,
        topics=topics,
        citing_users=adjacency_of(references.T.tocsr()),
        ties=ties,
        users=users,
        user_norms=np.sqrt(references @ rarity**2),
        user_topics=user_topics,
        user_subjects=normalize(product(subject_weights(cites, users), torch.from_numpy(topics)).numpy()),
        user_text=user_text,
        facts=facts_of(uses[users], (cites[users] @ uses).minimum(1), ages[users], described, precision),
        companions=Table(adjacency_of(companions), companions.data),
        dataset_topics=normalize(uses[users].T @ user_topics),
        dataset_text=dataset_text,
        dataset_profiles=dataset_profiles,
        mentions=mentions,
        name_precision=precision,
        text_facts=text_facts_of(weighed, datasets),
    )
