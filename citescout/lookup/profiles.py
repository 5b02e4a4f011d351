"""What the graph knows about one paper or dataset. Lists start with the best known or the nearest."""

from dataclasses import dataclass

from citescout.lookup.listings import ListedDataset, ListedPaper
from citescout.lookup.quotes import Quoted
from citescout.result import Result
from graphdb.records import Dataset, Paper


@dataclass(frozen=True)
class UsedDataset(Quoted, ListedDataset):
    pass


@dataclass(frozen=True)
class UsingPaper(Quoted, ListedPaper):
    pass


@dataclass(frozen=True, kw_only=True)
class PaperProfile(Result, Paper):
    """`neighbours` and `nearest_datasets` are empty unless the trained model knows the paper."""

    kind: str = "paper"
    uses: tuple[UsedDataset, ...]
    introduces: tuple[ListedDataset, ...]
    cited: int
    cited_by: tuple[ListedPaper, ...]
    cited_by_year: dict[int, int]
    references: int
    cites: tuple[ListedPaper, ...]
    neighbours: tuple[ListedPaper, ...]
    nearest_datasets: tuple[ListedDataset, ...]


@dataclass(frozen=True, kw_only=True)
class DatasetProfile(Result, Dataset):
    """`used_with`: its users' other datasets. `neighbours` is empty unless the model knows the dataset."""

    kind: str = "dataset"
    introduced_by: tuple[ListedPaper, ...]
    uses: int
    used_by: tuple[UsingPaper, ...]
    uses_by_year: dict[int, int]
    used_with: tuple[ListedDataset, ...]
    neighbours: tuple[ListedDataset, ...]
