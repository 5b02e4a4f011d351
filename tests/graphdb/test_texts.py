from dataclasses import replace

import numpy as np

from graphdb.texts import Texts
from tests.support.planted import planted

WORDS = ["", "naïve\n", "图", "", "last"]


def test_texts_read_as_the_list_that_they_were_made_of():
    texts = Texts.of(WORDS)
    assert list(texts) == [texts[row] for row in np.arange(5)] == WORDS and texts[-1] == "last"
    assert list(texts[1:3]) == WORDS[1:3] and not list(Texts.of([])) and list(Texts.of([""])) == [""]


def test_a_part_of_a_snapshot_shares_its_texts():
    listed = planted(40)
    whole = replace(listed, titles=Texts.of(listed.titles))
    part = whole.restrict(hidden=[0, 7])
    assert (
        list(part.titles) == listed.restrict(hidden=[0, 7]).titles and part.titles.data is whole.titles.data
    )
