"""Papers of one year, with something hidden, against the papers before them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from citescout.drafts.scoring.benchmarks import benchmark_candidates
from citescout.drafts.scoring.citations import citation_candidates
from citescout.drafts.scoring.field import Draft, Field
from citescout.drafts.scoring.network import Candidates
from citescout.drafts.scoring.peers import Likeness
from citescout.evaluation.draft_cases import DraftCase, as_drafts, hidden_benchmarks, hidden_citations
from graphdb.snapshot import Snapshot


@dataclass(frozen=True)
class Example:
    """One draft's candidates, and whether each was hidden."""

    features: np.ndarray
    right: np.ndarray


@dataclass(frozen=True)
class Split:
    """The `drafts` are papers of `whole` that `field` lacks."""

    whole: Snapshot
    field: Field
    drafts: dict[int, Draft]

    @classmethod
    def of(cls, whole: Snapshot, known: np.ndarray, asking: np.ndarray) -> "Split":
        """Without the works that are in the corpus only because an unknown paper cites them.

        A network would learn that an uncited work is sure to be cited, which holds in no user's graph.
        """
        graph = whole.restrict(hidden=np.flatnonzero(~known | asking).tolist())
        count = len(graph.paper_ids)
        citing, cited = (np.bincount(ends, minlength=count) for ends in graph.citations)
        own = (citing > 0) | (np.bincount(graph.uses[0], minlength=count) > 0)
        field = Field.of(graph.select(own | (cited >= 2), np.ones(len(graph.dataset_ids), dtype=bool)))
        return cls(whole, field, as_drafts(whole, field, np.flatnonzero(asking)))

    def benchmarks(self) -> Iterator[Example]:
        """With one dataset hidden, and with all: a draft's own may be unknown, or be what is asked for."""
        everything = [
            DraftCase(paper, replace(draft, datasets=draft.datasets[:0]), draft.datasets)
            for paper, draft in self.drafts.items()
            if len(draft.datasets) and paper % 2
        ]
        cases = [*hidden_benchmarks(self.whole, self.field, self.drafts), *everything]
        return self._examples(cases, benchmark_candidates)

    def citations(self) -> Iterator[Example]:
        cases = (
            case if case.paper % 6 else replace(case, draft=replace(case.draft, datasets=case.hidden[:0]))
            for case in hidden_citations(self.drafts, seed=len(self.field.literature))
        )
        return self._examples(cases, citation_candidates)

    def _examples(
        self, cases: Iterable[DraftCase], find: Callable[[Field, Draft, Likeness], Candidates]
    ) -> Iterator[Example]:
        random = np.random.default_rng(0)
        for case in cases:
            draft = _thinned(case.draft, random)
            found = find(self.field, draft, Likeness.of(self.field, draft))
            kept = ~np.isin(found.rows, case.draft.references if find is citation_candidates else [])
            if kept.any():
                yield Example(found.features[kept].astype(np.float16), np.isin(found.rows[kept], case.hidden))


def _thinned(draft: Draft, random: np.random.Generator) -> Draft:
    """Some real drafts have no abstract, or few references that the graph knows."""
    draw = random.random()
    if draw < 0.04:
        return replace(draft, abstract="")
    if draw < 0.1:
        return replace(draft, references=random.permutation(draft.references)[: random.integers(6)])
    return draft
