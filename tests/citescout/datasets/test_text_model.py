"""Descriptions, on a planted graph and without a server."""

import numpy as np
import pytest

from citescout.datasets.scoring.familiarity import chance_by_words
from citescout.datasets.scoring.text_model import mixed
from citescout.models.view import GraphView
from citescout.text.glossary import glossary_of
from tests.support.planted import planted, words_of

VIEW = GraphView.of(planted(160))
FOREIGN = "Palladium catalysed coupling of aryl halides in water gives biaryls under mild conditions. "


@pytest.mark.parametrize("length", [1, 2, 6])
def test_without_an_encoder_the_fields_words_pass_however_few(length):
    assert chance_by_words(VIEW, [" ".join(words_of(3)[:length])]) > 0.5


@pytest.mark.parametrize("text", ["palladium", FOREIGN + words_of(3)[0], "the 12 of", ""])
def test_without_an_encoder_other_words_do_not(text):
    assert chance_by_words(VIEW, [text]) < 0.2


def test_in_a_mix_agreement_leads_and_neither_side_has_a_veto():
    cited, worded = np.array([0.4, 0.6, -np.inf, -np.inf]), np.array([0.4, -np.inf, 0.3, -np.inf])
    both, only_cited, only_worded, neither = mixed(cited, worded, 0.5)
    assert both > 0.4 > only_cited > only_worded > 0 and neither == -np.inf


def test_the_glossary_names_a_task_and_leaves_other_subjects_alone(encoder):
    glossary = glossary_of(encoder)
    plain, foreign = (glossary.gloss(encoder(text)) for text in ("unblur my shaky photos", FOREIGN))
    assert plain.terms[0] == "image deblurring" and plain.trust > 0.5
    assert foreign.trust == 0
