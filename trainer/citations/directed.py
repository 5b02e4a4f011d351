"""The default autoencoder. A paper gets one vector for citing and another for being cited.

It learns only from citations that its encoder cannot see. Trained on visible ones, as is usual, it would
learn to copy its input, which says nothing of the links that are missing.
"""

import math

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from graphdb.progress import progress_bar
from graphdb.snapshot import Edges
from trainer.citations.neighbourhoods import STANDING_WIDTH, channels, links_matrix, standing
from trainer.citations.settings import DirectedSettings
from trainer.run import Run
from trainer.text_features import Matrix

ENCODED_AT_ONCE = 8192


class Encoder(nn.Module):
    """One role of a paper. It starts as the sum of the channels, so that like papers start out linked."""

    def __init__(self, dimensions: int, settings: DirectedSettings) -> None:
        super().__init__()
        count, width = 3 + len(settings.hops), settings.hidden_width
        self.judge = nn.Sequential(nn.Linear(STANDING_WIDTH, 32), nn.ReLU(), nn.Linear(32, 1 + count))
        self.scales = nn.Parameter(torch.ones(count, dimensions))
        self.dropout = nn.Dropout(settings.dropout)
        self.refine = nn.Sequential(
            nn.Linear(dimensions + STANDING_WIDTH, width), nn.ReLU(), nn.Linear(width, dimensions)
        )

    def forward(self, seen: Tensor, standings: Tensor) -> tuple[Tensor, Tensor]:
        """Vectors (papers, dimensions) and biases (papers, 1). A paper's standing weighs its channels."""
        judged = self.judge(standings)
        mixed = torch.bmm(0.5 + 0.5 * judged[:, None, 1:], seen * self.scales)[:, 0]
        refined = self.refine(torch.cat([self.dropout(mixed), standings], dim=1))
        return mixed + 0.3 * refined, judged[:, :1] - 1.5


class DirectedAutoencoder(nn.Module):
    """The logit that A cites B is citing(A) · cited(B). The last two columns carry the two biases."""

    def __init__(self, dimensions: int, settings: DirectedSettings) -> None:
        super().__init__()
        self.as_citing, self.as_cited = Encoder(dimensions, settings), Encoder(dimensions, settings)

    def citing(self, seen: Tensor, standings: Tensor) -> Tensor:
        vectors, biases = self.as_citing(seen, standings)
        return torch.cat([vectors, biases, torch.ones_like(biases)], dim=1)

    def cited(self, seen: Tensor, standings: Tensor) -> Tensor:
        vectors, biases = self.as_cited(seen, standings)
        return torch.cat([vectors, torch.ones_like(biases), biases], dim=1)


def fit_directed(
    features: Matrix, years: NDArray[np.int32], citations: Edges, settings: DirectedSettings, run: Run
) -> tuple[Matrix, Matrix]:
    papers = len(features)

    def inputs(visible: Edges) -> tuple[Tensor, Tensor]:
        cites = links_matrix(visible, papers)
        seen, standings = channels(features, cites, settings.hops), standing(cites, years)
        return torch.from_numpy(seen).to(run.device), torch.from_numpy(standings).to(run.device)

    rounds, steps = _schedule(citations.shape[1], settings)
    with run.seeded() as random, progress_bar("Learning citations", rounds, "round") as bar:
        model = DirectedAutoencoder(features.shape[1], settings).to(run.device)
        optimiser = torch.optim.AdamW(model.parameters(), weight_decay=settings.weight_decay, fused=True)
        cycle = torch.optim.lr_scheduler.OneCycleLR(
            optimiser, settings.learning_rate, total_steps=max(rounds * steps, 1), pct_start=0.1
        )
        for _ in range(rounds):
            hidden = _hide(citations, papers, settings, random)
            seen, standings = inputs(citations[:, ~hidden])
            for batch in np.array_split(random.permutation(citations[:, hidden], axis=1), steps, axis=1):
                strangers = random.integers(papers, size=(2, min(settings.negatives, papers)))
                optimiser.zero_grad()
                torch.autograd.backward(_loss(model, seen, standings, batch, strangers))
                optimiser.step()
                cycle.step()
            del seen
            bar.update()
    seen, standings = inputs(citations)
    blocks = list(
        zip(torch.split(seen, ENCODED_AT_ONCE), torch.split(standings, ENCODED_AT_ONCE), strict=True)
    )
    with torch.no_grad():
        model.eval()
        citing, cited = (
            torch.cat([role(*block) for block in blocks]) for role in (model.citing, model.cited)
        )
    return citing.cpu().numpy(), cited.cpu().numpy()


def _schedule(citations: int, settings: DirectedSettings) -> tuple[int, int]:
    """The number of rounds, and of steps in each."""
    if not citations:
        return 0, 0
    hidden = citations * (settings.hidden_share + settings.blanked_share)
    rounds = int(np.clip(settings.citations_per_run / hidden, settings.fewest_rounds, settings.rounds))
    return rounds, math.ceil(hidden / settings.batch)


def _hide(
    citations: Edges, papers: int, settings: DirectedSettings, random: np.random.Generator
) -> NDArray[np.bool_]:
    """At least one citation. Blanked papers teach it to place a paper whose references nobody has listed."""
    blanked = random.random(papers) < settings.blanked_share
    hidden: NDArray[np.bool_] = blanked[citations[0]] | (
        random.random(citations.shape[1]) < settings.hidden_share
    )
    hidden[random.integers(len(hidden))] = True
    return hidden


def _loss(
    model: DirectedAutoencoder, seen: Tensor, standings: Tensor, batch: Edges, strangers: NDArray[np.int64]
) -> Tensor:
    """A hidden citation must outscore random pairs, its paper's other choices, and its own reverse."""
    count, turned = batch.shape[1], math.ceil(batch.shape[1] / 4)
    sizes = [count, turned, strangers.shape[1]]
    rows = np.concatenate([batch, batch[::-1, :turned], strangers], axis=1)
    starts, ends = torch.from_numpy(rows).to(seen.device)
    citing, citing_back, any_citing = model.citing(seen[starts], standings[starts]).split_with_sizes(sizes)
    cited, cited_back, any_cited = model.cited(seen[ends], standings[ends]).split_with_sizes(sizes)
    true, backwards = (citing * cited).sum(dim=1), (citing_back * cited_back).sum(dim=1)
    pairs = functional.softplus(-true).mean() + functional.softplus(any_citing @ any_cited.T).mean()
    choices = functional.softplus((citing @ any_cited.T).logsumexp(dim=1) - true).mean()
    direction = functional.softplus(backwards - true[:turned]).mean()
    return pairs + 0.5 * choices + 0.3 * direction
