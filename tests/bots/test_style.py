from dataclasses import replace

import pytest

from spadille import Match, Rules, get_bot, play_out
from spadille.bots import book
from spadille.bots.thinking.equity import Situation, chances_by_tricks
from spadille.bots.thinking.style import USUAL_GREED, odds_of_replies
from spadille.bots.thinking.weights import shipped_weights
from spadille.game.cards import STANDARD_DECK
from spadille.game.view import EarlierHand
from tests.support.helpers import FAMILY


def odds(plays, bids=(5, 6), seat=1):
    return odds_of_replies((EarlierHand(0, bids, tuple(plays.split())),), seat, STANDARD_DECK)


def takes_all(view):
    return book.play(view, to_win=True) if view.phase == "play" else get_bot("book")(view)


def fourth_hand(opponent, seed, rules="duel"):
    match = Match.new(Rules.of(rules, target=10_000, hand_limit=4), seed=seed)
    return play_out(match, [get_bot("strong"), opponent]).rewound(4).view(0)


def greed(view):
    return Situation.of(view).greed(shipped_weights())


@pytest.mark.parametrize(
    ("plain", "waste"),
    [
        pytest.param("9H KH 2H 3H", "9H 2H 3H KH", id="ducking"),
        pytest.param("9H 2S 2C 3C", "9H 2C 3C 2S", id="not ruffing"),
        pytest.param("AH 2H KH 9H", "AH 9H KH 2H", id="shedding a high card"),
        pytest.param("2H 5H KH 3H", "2H KH 5H 3H", id="winning too dearly"),
    ],
)
def test_a_wasted_card_speaks_against_greed_and_the_plain_one_for_it(plain, waste):
    assert odds(waste) < 1 < odds(plain)


def test_a_choice_between_equal_cards_says_nothing():
    assert odds("2H AH KH 3H") == odds("2H KH AH 3H") == 1
    # The king has gone, so the ace and the queen are as good as each other.
    assert odds("KH 2H 3H AH QH 4H") == odds("KH 2H 3H QH AH 4H")


def test_a_hand_with_a_nil_and_the_other_seats_replies_say_nothing():
    assert odds("9H 2H 3H KH", bids=(0, 6)) == odds("9H 2H 3H KH", bids=(6, 0)) == 1
    assert odds("9H 2H 3H KH", seat=0) == 1


@pytest.mark.parametrize("rules", [{}, FAMILY])
def test_three_hands_tell_a_player_who_takes_every_trick_from_one_who_ducks(rules):
    for opponent, low, high in ((takes_all, 0.8, 1), (get_bot("strong"), 0, USUAL_GREED)):
        assert low < sum(greed(fourth_hand(opponent, seed, rules)) for seed in range(8)) / 8 < high


def test_a_greedy_opponent_is_easier_to_beat_from_the_same_score():
    view = replace(fourth_hand(takes_all, 1), rules=Rules.of("duel"), scores=(0, 0), bags=(3, 3))
    read, unread = (
        chances_by_tricks(one, (6, 6), shipped_weights())[6] for one in (view, replace(view, earlier=()))
    )
    assert read > unread + 0.05


def test_where_bags_cost_nothing_taking_every_trick_shows_no_greed():
    for rules in ({"bag_limit": 0}, {"bag_penalty": 0}):
        assert greed(fourth_hand(takes_all, 1, rules)) == USUAL_GREED
