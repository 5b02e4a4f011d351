from dataclasses import replace

import numpy as np
import pytest

from benchmarks import plain_pyg
from citescout.models.view import GraphView
from citescout.training.held_out import full_cases
from tests.support.planted import planted
from trainer.hvgae.settings import DEFAULT
from trainer.text_features import TextFeatures


@pytest.mark.parametrize("rival", plain_pyg.RIVALS)
def test_a_plain_rival_has_our_weights_in_number_and_finds_the_planted_datasets(rival):
    from benchmarks.plain_hvgae import PlainHvgae

    graph, settings = planted(160), replace(DEFAULT, steps=15)
    known = graph.restrict(2020)
    text = TextFeatures.fit(known.titles, known.abstracts)[1]
    cases = full_cases(graph, GraphView.of(known), np.flatnonzero(graph.years == 2020))
    ours, plain = plain_pyg._ours(known, text, settings, 0), plain_pyg._plain(rival, known, text, settings, 0)
    assert sum(weights.numel() for weights in PlainHvgae(known, text, settings).parameters()) == sum(
        weights.size for weights in ours.weights.values()
    )
    assert plain_pyg.recall_at_5(plain, cases) > 0.9
