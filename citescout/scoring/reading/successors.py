"""What built on some papers."""

import numpy as np

from citescout.scoring.reading.literature import Literature
from citescout.scoring.reading.ranking import relative, votes
from citescout.scoring.sparse import Rows, Weights

# What a paper is worth that cites only a successor, against one that cites the original.
AT_ONE_REMOVE = 0.3


def successors(literature: Literature, rows: Rows, likeness: Weights) -> Weights:
    """The importance of the papers that cite those at `rows`, or cite their most important citers.

    A paper built on them if the papers that follow cite both, and if it is about the same thing. Merely
    citing them does not tell, since most citations are in passing.
    """
    # A paper that everybody cites says little about what its citers are about.
    direct = literature.cited_by.spread(rows, 1 / np.log(np.e + literature.citations[rows]))
    direct = relative(direct)
    followers = literature.cites.spread(np.flatnonzero(direct), direct[direct > 0])
    loyalty = (followers + 0.5) / (literature.citations + 2)
    worth = np.sqrt((1 + followers) * loyalty) * (0.2 + relative(likeness * (direct > 0)))
    worth[rows] = 0
    first = relative(direct * worth)
    second = np.minimum(votes(literature.cited_by, first**2, 20), 1)
    second[literature.cites.gather(rows)[1]] = 0
    return relative(np.where(direct > 0, direct, AT_ONE_REMOVE * second) * worth)
