import pytest

from spadille import MalformedError, Rules


def test_a_duel_has_the_traditional_values():
    assert Rules.of("duel").to_json() == {
        "scoring": "points",
        "target": 300,
        "best_of": 3,
        "nil": 100,
        "nil_bags": True,
        "bag_limit": 10,
        "bag_penalty": 100,
        "break_spades": True,
        "see_discard": True,
        "floor": None,
        "hand_limit": 50,
    }


def test_honeymoon_differs_only_in_scoring_and_in_breaking_spades():
    assert Rules.of("Honeymoon") == Rules.of(Rules.of("duel"), scoring="hands", break_spades=False)


def test_missing_keys_come_from_the_preset_that_scoring_implies():
    assert Rules.of({"scoring": "hands"}) == Rules.of("honeymoon")
    assert Rules.of({"target": 200}).break_spades


def test_an_unknown_key_names_the_nearest_known_one():
    with pytest.raises(MalformedError, match=r'no rule "bag_limt"\. Did you mean "bag_limit"'):
        Rules.of({"bag_limt": 5})


@pytest.mark.parametrize(
    ("key", "low", "high"),
    [
        ("target", 1, 10_000),
        ("best_of", 1, 99),
        ("nil", 0, 1_000),
        ("bag_limit", 0, 100),
        ("bag_penalty", 0, 1_000),
        ("floor", -10_000, -1),
        ("hand_limit", 1, 1_000),
    ],
)
def test_each_number_is_allowed_exactly_within_its_range(key, low, high):
    for value in (low, high):
        assert getattr(Rules.of({key: value}), key) == value
    for value in (low - 1, high + 1, str(low), True, 1.5):
        with pytest.raises(MalformedError, match=f'rule "{key}"'):
            Rules.of({key: value})


@pytest.mark.parametrize("rules", [{"best_of": 4}, {"nil_bags": 1}, {"scoring": "tricks"}, "bridge", 3, None])
def test_other_values_are_refused(rules):
    with pytest.raises(MalformedError):
        Rules.of(rules)
