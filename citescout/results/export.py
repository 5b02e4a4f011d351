"""What `export` wrote."""

from dataclasses import dataclass
from pathlib import Path

from citescout.results.result import Result


@dataclass(frozen=True)
class Exported(Result):
    folder: Path
    papers: int
    datasets: int
    citations: int
    uses: int
