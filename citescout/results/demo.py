"""What the demo did."""

from dataclasses import dataclass

from citescout.results.recommendation import Recommendation
from citescout.results.result import Result


@dataclass(frozen=True)
class Demo(Result):
    """`starter`: the graph is the starter graph. `loaded` and `trained` are about this run.

    `recommendation` is None where no paper uses a dataset, and `browser` on a user's own server.
    """

    starter: bool
    loaded: bool
    trained: bool
    recommendation: Recommendation | None
    browser: str | None
