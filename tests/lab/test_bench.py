from spadille.lab.bench import long_match, record_cost


def test_the_long_match_has_exactly_the_hands_asked_for():
    assert len(long_match(60).results) == 60


def test_the_memory_for_a_record_grows_linearly():
    assert record_cost(100).megabytes < 6 * record_cost(20).megabytes
