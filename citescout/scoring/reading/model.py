"""The stored citation model, and the links that it predicts."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from citescout.scoring.reading.literature import Literature
from citescout.scoring.sparse import Rows, Weights, best

MODEL_NAME = "citations"


@dataclass(frozen=True)
class CitationModel:
    """`citing[a] @ cited[b]` is the logit that paper a cites b, were half of all pairs citations.

    `cited` is multiplied whole by every query, and numpy is slow at half precision.
    """

    literature: Literature
    citing: NDArray[np.float16]
    cited: NDArray[np.float32]
    preset: str

    def logits(self, papers: Rows) -> Weights:
        """For every paper, the mean logit that one of `papers` cites it."""
        return np.asarray(self.cited @ self.citing[papers].mean(axis=0, dtype=np.float32), np.float64)

    def reverse_logits(self, papers: Rows) -> Weights:
        """For every paper, the mean logit that it cites one of `papers`."""
        return np.asarray(self.citing @ self.cited[papers].mean(axis=0), np.float64)


@dataclass(frozen=True)
class LikelyCitation:
    """`chance` is the paper's share of the model's belief in what else `citing` cites."""

    citing: str
    cited: str
    chance: float


def likely_citations(model: CitationModel, paper: str, count: int = 10) -> list[LikelyCitation]:
    """The likeliest citations that the paper with this id lacked at training, best first.

    None is of a later paper, or of one that cites it. A paper that the model has not seen gets none.
    """
    literature = model.literature
    rows = literature.rows([paper])
    if not len(rows):
        return []
    logits = model.logits(rows)
    chances = np.exp(logits - logits.max()) * could_be_cited(literature, int(rows[0]))
    chances[literature.cites[rows[0]]] = 0
    return [
        LikelyCitation(paper, literature.papers[row], float(chances[row] / chances.sum()))
        for row in best(chances, count)
    ]


def could_be_cited(literature: Literature, paper: int) -> NDArray[np.bool_]:
    """The other papers that are not later than this one, by their years or by citing it."""
    possible = literature.visible & (literature.years <= (literature.years[paper] or literature.latest_year))
    possible[literature.cited_by[paper]] = possible[paper] = False
    return possible
