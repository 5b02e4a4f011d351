import pytest


@pytest.mark.parametrize(("typed", "meant"), [("recomend", "'recommend'"), ("status", "'db status'")])
def test_a_mistyped_command_is_answered_with_the_one_meant(run, typed, meant):
    assert meant in run(typed, exit_code=2).stderr
