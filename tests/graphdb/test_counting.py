from graphdb.counting import counted


def test_only_one_takes_the_singular():
    assert [counted(count, "paper") for count in (0, 1, 3000)] == ["0 papers", "1 paper", "3,000 papers"]
    assert [counted(count, "query", "queries") for count in (1, 2)] == ["1 query", "2 queries"]
