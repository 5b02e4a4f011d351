"""The plain HVGAE in neighbour-sampled batches, with our fan-outs and layer-wise inference.

PyG's `NeighborLoader` needs pyg-lib or torch-sparse, which have no wheel on PyPI. `_subgraph` gives what it
would, in plain torch.
"""

from collections.abc import Iterator

import torch
from torch import Tensor
from torch_geometric.utils import cumsum, degree

from benchmarks.plain_hvgae import Batch, PlainHvgae
from graphdb.snapshot import Snapshot
from trainer.hvgae.settings import Settings
from trainer.text_features import PAPERS_AT_ONCE, Halves


class SampledHvgae(PlainHvgae):
    def __init__(self, snapshot: Snapshot, text: Halves, settings: Settings) -> None:
        super().__init__(snapshot, text, settings)
        self.settings, self.starts = settings, cumsum(degree(self.cites[0], self.papers, torch.long))

    def asking(self, users: int) -> int:
        """As many as we ask in a step."""
        return min(self.settings.batch, 1 + users // 3, int(3 * users**0.5))

    def batch(self, needed: Tensor) -> Batch:
        count = self.settings.batch // 4
        present = self.cites[:, torch.randint(self.cites.shape[1], (count,))]
        absent = torch.stack([present[0], torch.randint(self.papers, (count,))])
        seeds = torch.cat([needed, *present, absent[1]]).unique()
        nodes, edge_index = self._subgraph(seeds)
        hidden = self.convolve(self.x[nodes], edge_index)
        return Batch(seeds, hidden.index_select(0, torch.searchsorted(nodes, seeds)), present, absent)

    def inferred(self) -> Iterator[tuple[Tensor, Tensor]]:
        blocks, x = torch.arange(self.papers).split(PAPERS_AT_ONCE), self.x
        for layer in (self.first, self.second):
            edges = (torch.stack(self.leaving(papers, self.cites)[::-1]) for papers in blocks)
            x = torch.cat(
                [layer((x, x[papers]), near).relu() for papers, near in zip(blocks, edges, strict=True)]
            )
        return zip(blocks, x.split(PAPERS_AT_ONCE), strict=True)

    def _subgraph(self, seeds: Tensor) -> tuple[Tensor, Tensor]:
        """The ascending papers that were reached, and the sampled edges between their positions."""
        nodes, frontier, sampled = seeds, seeds, []
        for most in self.settings.neighbours:
            first = self.starts[frontier, None]
            degrees, turns = self.starts[frontier + 1, None] - first, torch.arange(most)
            drawn = torch.where(degrees > most, (torch.rand(len(frontier), most) * degrees).long(), turns)
            sampled.append(self.cites[:, (first + drawn)[turns < degrees]])
            reached = sampled[-1][1].unique()
            frontier = reached[~torch.isin(reached, nodes)]
            nodes = torch.cat([nodes, frontier])
        nodes = nodes.sort().values
        return nodes, torch.searchsorted(nodes, torch.cat(sampled, dim=1).flip(0))
