"""The plain blunders that no bot above `novice` may make."""

import pytest

from spadille import get_bot
from tests.bots.positions import ending, holding

pytestmark = pytest.mark.parametrize("name", ["book", "strong"])


def reply(name, heard, **start):
    match = holding("AQ94.K3.AT72.J63", thrown="5.T98.9865.T9875", first=1, **start)
    return int(get_bot(name)(match.apply(str(heard)).view()))


def test_it_bids_higher_against_a_nil(name):
    assert reply(name, 0) >= reply(name, 7) + 2


def test_it_does_not_believe_a_wild_bid(name):
    assert reply(name, 1) - reply(name, 13) <= 1


def test_it_does_not_risk_a_full_bid_when_a_small_one_wins_the_match(name):
    assert reply(name, 7, scores=(290, 0)) < reply(name, 7)


def test_it_does_not_make_a_bid_that_loses_the_match_when_one_more_wins_it(name):
    usual = reply(name, 7)
    assert reply(name, 7, scores=(325 - 10 * usual, 260)) == usual + 1


def test_it_takes_bags_to_set_an_opponent_who_would_go_out(name):
    match = ending("AK.AK2..", "2.Q43.A.", bids="2 5", taken=4, led="QH", scores=(0, 270))
    assert get_bot(name)(match.view()) in ("AH", "KH")
