from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from citescout.reports.layout import arrange, route


@given(st.lists(st.integers(0, 4), min_size=1, max_size=14), st.randoms(use_true_random=False))
def test_no_box_or_line_overlaps_a_box(layers, random):
    pairs = [(a, b) for a in range(len(layers)) for b in range(len(layers)) if layers[a] < layers[b]]
    lines = random.sample(pairs, min(len(pairs), 12))
    centres = arrange(layers, lines, [50] * len(layers), ranked=max(layers))
    half = {slot: 25 if layers[slot[0]] == slot[1] else 0 for slot in centres}
    assert all(slot in centres for line in lines for slot in route(layers, *line))
    assert all(centres[slot] >= half[slot] for slot in centres)
    for one, other in combinations(centres, 2):
        assert one[1] != other[1] or abs(centres[one] - centres[other]) > half[one] + half[other]
    ranked = [centres[slot] for slot in enumerate(layers) if slot[1] == max(layers)]
    assert ranked == sorted(ranked)


def test_lines_that_need_not_cross_do_not():
    centres = arrange([0, 0, 0, 1, 1, 1], [(0, 5), (1, 4), (2, 3)], [50] * 6, ranked=1)
    assert [centres[box, 0] for box in (2, 1, 0)] == [centres[box, 1] for box in (3, 4, 5)]
