import pytest

from spadille import Match, get_bot, play_out
from spadille.lab import ploys

STRICT = {"deck": "joker-deuce-deuce", "min_bid": 4, "nil": 0, "blind": 6, "hand_limit": 1}


def one_hand(ploy, rules, seed=1):
    return play_out(Match.new(rules, seed=seed, scores=(0, 100)), [ploy, get_bot("book")]).hands[0]


@pytest.mark.parametrize(
    ("ploy", "bid", "keeps"),
    [
        (ploys.always_nil, 0, None),
        (ploys.draws_for_nil, 0, None),
        (ploys.always_thirteen, 13, None),
        (ploys.always_lowest, 1, None),
        (ploys.refuses_all, None, 0),
        (ploys.keeps_all, None, 13),
    ],
)
def test_a_ploy_is_carried_out_as_far_as_the_rules_allow(ploy, bid, keeps):
    hand = one_hand(ploy, {"hand_limit": 1})
    assert bid in (None, hand.bids[0])
    assert keeps in (None, hand.choices(0).count("keep"))
    assert one_hand(ploy, STRICT).bids[0] >= 4


def test_the_feeder_of_bags_bids_two_under_strong_and_takes_fewer_tricks():
    fed, usual = (
        [one_hand(bot, {"hand_limit": 1}, seed) for seed in range(10)]
        for bot in (ploys.feeds_bags, get_bot("strong"))
    )
    assert [hand.bids[0] for hand in fed] == [max(1, hand.bids[0] - 2) for hand in usual]
    assert sum(hand.tricks[0] for hand in fed) < sum(hand.tricks[0] for hand in usual)
