"""What to read before one paper."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from citescout.scoring.reading.literature import Literature, coined_name, text_of
from citescout.scoring.reading.model import could_be_cited
from citescout.scoring.reading.ranking import Signals, ages, built_upon, relative, standing, votes
from citescout.scoring.reading.wording import stems
from citescout.scoring.sparse import Rows, Weights, best
from graphdb.identity.authors import surnames
from graphdb.identity.titles import title_words
from graphdb.records import Paper
from graphdb.snapshot import UNDATED

Authors = Mapping[str, Sequence[str]]

# The most that a paper further back, or a predicted one, can weigh against the best reference.
FURTHER_BACK, PREDICTED = 0.6, 0.3
# Below this weight such a paper is noise, which would only pad a short path.
FAINTEST_INFERRED = 0.06
# What is left of a guess that may be no older than the target, and so may well be its sequel.
SAME_YEAR = 0.3
_RESOURCE = re.compile(
    r"\b(?:dataset|corpus|benchmark|database|toolkit|library|challenge|treebank|evaluation|shared task)", re.I
)


@dataclass(frozen=True)
class Surroundings:
    """How every paper stands to the target. Each array has the shape (papers,)."""

    paper: Paper
    row: int
    likeness: Weights  # of its words to the target's
    coupling: Weights  # how many rare references it shares with the target
    peer_votes: Weights  # how much the papers that read like the target cite it
    cited_with: Weights  # the share of the target's citers that cite it too
    peers: Weights  # how much it is on the same subject

    @classmethod
    def of(cls, literature: Literature, paper: Paper) -> "Surroundings":
        row = int(literature.rows([paper.id])[0])
        likeness = literature.match(text_of(paper.title, paper.abstract))
        references, citers = literature.cites[row], literature.cited_by[row]
        coupling = sharing(literature, references)
        own = coupling[row]
        likeness[row] = coupling[row] = 0
        # Measured against the target itself, lest sharing one optimiser with it make every paper its peer.
        peers = (relative(likeness) + coupling / (max(coupling.max(), own / 4) or 1)) ** 3
        peer_votes = votes(literature.cites, relative(likeness * (literature.references > 0)) ** 3, 100)
        # A citer with few references says more by each.
        say = 1 / (literature.references[citers] + 5)
        cited_with = literature.cites.spread(citers, say) / (say.sum() + 0.05)
        peer_votes[row] = cited_with[row] = 0
        return cls(
            paper, row, relative(likeness), relative(coupling), relative(peer_votes), cited_with, peers
        )


def sharing(literature: Literature, references: Rows) -> Weights:
    """The cosine, up to a constant, between these references and each paper's own; rare ones weigh more."""
    rarity = np.log((np.count_nonzero(literature.references) + 2) / (1 + literature.citations[references]))
    shared = literature.cited_by.spread(references, rarity**2)
    return shared / np.sqrt(literature.references + 5)


def reference_signals(literature: Literature, around: Surroundings, authors: Authors) -> Signals:
    """What tells the references that a paper grew from. `authors` holds theirs, by id."""
    rows, paper = literature.cites[around.row], around.paper
    titles = literature.titles.at(rows)
    teams = [_people(authors.get(one, ())) for one in literature.papers.at(rows)]
    own, listed = set(_people(paper.authors)), Counter(name for team in teams for name in set(team))
    owners, citers = literature.cited_by.gather(rows)
    age = ages(literature, paper.year or literature.latest_year)[citers]
    earlier, recent = (np.bincount(owners, kept, len(rows)) for kept in (age >= -1, np.abs(age) <= 1))
    text = f"{paper.title} {paper.abstract}".lower()
    return Signals(
        rows,
        {
            "likeness": relative(around.likeness[rows]),
            "title_covered": _covered(literature, titles, text),
            "spelling": _spelling(titles, paper.title),
            "named": np.array(
                [bool(name) and name in text for name in map(coined_name, titles)], dtype=float
            ),
            "cited_with": around.cited_with[rows],
            "peer_votes": relative(around.peer_votes[rows]),
            "coupling": around.coupling[rows],
            "rising": recent / (earlier + 2),
            "own_authors": np.log1p([len(own.intersection(team)) for team in teams]),
            "cited_author": np.log([listed[team[0]] if team else 1 for team in teams]),
            "resource": np.array([bool(_RESOURCE.search(title)) for title in titles], dtype=float),
            "title_length": np.log1p([len(title.split()) for title in titles]),
        },
    )


def prerequisites(
    literature: Literature, around: Surroundings, direct: Weights, chances: Weights | None
) -> Weights:
    """The importance of every paper, given that of the references, and the model's `chances` if there is one.

    Importance flows two hops further back, to the papers that the important references share.
    """
    cited_with = relative(around.cited_with / np.log(np.e + literature.citations))
    relevance = relative(around.peer_votes + cited_with + around.likeness**2)
    second = built_upon(literature, direct)
    third = built_upon(literature, second * np.sqrt(relevance) * (direct == 0))
    behind = FURTHER_BACK * np.sqrt((second + 0.8 * third) * relevance)
    behind[literature.cited_by[around.row]] = behind[around.row] = 0

    guessed = (relevance if chances is None else relevance * chances**0.25) * standing(literature, relevance)
    year = around.paper.year
    unsure = (literature.years == year) | (literature.years == UNDATED) if year else False
    guessed *= could_be_cited(literature, around.row) * np.where(unsure, SAME_YEAR, 1)
    # The fewer references the graph has of it, the more of them are left to guess.
    guessed = relative(guessed) * max(PREDICTED, 1 - np.count_nonzero(direct) / 6)

    inferred = np.maximum(behind, guessed) * (direct == 0)
    rows = best(inferred * (inferred >= FAINTEST_INFERRED), 1000)
    importance = np.sqrt(direct)
    importance[rows] = inferred[rows] * [
        _aptness(title, around.paper.title) for title in literature.titles.at(rows)
    ]
    return importance


def _aptness(title: str, target: str) -> float:
    """A title that holds the target's whole is a garbled copy of it, or its sequel."""
    if " " in target and target.lower() in title.lower():
        return 0
    return 0.5 if _RESOURCE.search(title) else 1


def _covered(literature: Literature, titles: Sequence[str], text: str) -> Weights:
    """The share of each title, by the rarity of its words, that occurs in the text."""
    wordings, present = [set(stems(title)) for title in titles], set(stems(text))
    vocabulary = sorted(set().union(*wordings))
    rarity = dict(
        zip(vocabulary, literature.wording.find(vocabulary, literature.visible).rarity, strict=True)
    )
    return np.array(
        [
            sum(map(rarity.__getitem__, sorted(one & present)))
            / (1 + sum(map(rarity.__getitem__, sorted(one))))
            for one in wordings
        ]
    )


def _spelling(titles: Sequence[str], target: str) -> Weights:
    """Runs of four letters shared with the target's title, as in "SinGAN" and "GAN". Rare ones weigh more."""

    def runs(title: str) -> set[str]:
        spaced = f" {' '.join(re.findall(r'[a-z0-9]+', title.lower()))} "
        return {spaced[start : start + 4] for start in range(len(spaced) - 3)}

    own, theirs = runs(target), [runs(title) for title in titles]
    seen = Counter(run for one in theirs for run in one)
    return relative(
        np.array(
            [sum(seen[run] ** -0.5 for run in sorted(one & own)) / (len(one) + 10) ** 0.5 for one in theirs]
        )
    )


def _people(authors: Sequence[str]) -> list[str]:
    """Surnames with initials, since a surname alone joins too many strangers."""
    return [
        surname + min(names[0][0], names[-1][0]) + max(names[0][0], names[-1][0])
        for author in authors
        if (names := title_words(author))
        for surname in surnames([author])
    ]
