from dataclasses import replace

import numpy as np
import pytest

from spadille.bots.thinking.belief import likely_worlds
from spadille.bots.thinking.kernels.worlds import HAND
from spadille.bots.thinking.weights import shipped_weights
from spadille.game.cards import STANDARD_DECK
from spadille.solver.masks import PLACE
from tests.bots.positions import holding
from tests.support.helpers import after

MINE, THROWN = "KT742.J85.K93.Q6", "3.A432.542.T7432"
SPADES = STANDARD_DECK.in_suit(STANDARD_DECK.cards, "S")


def holds(match, cards):
    """How many of these cards seat 0 expects the opponent to have drawn."""
    hands = likely_worlds(match.view(0), 2_000, np.random.default_rng(1), shipped_weights())[:, HAND]
    return sum((hands >> PLACE[card] & 1).mean() for card in cards)


def position(actions="", theirs="AQ9.KQ76.AQ8.AK5", **options):
    return after(holding(MINE, theirs, THROWN, **options), actions)


def test_the_opponent_has_thirteen_cards_and_none_that_it_saw_itself():
    assert holds(position(), STANDARD_DECK.cards) == pytest.approx(13)
    assert holds(position(), ["AH", "KS"]) == 0


def test_a_discard_that_it_did_not_see_may_be_anywhere():
    assert holds(position(rules={"see_discard": False}), ["AH"]) > 0.3


def test_it_remembers_a_void():
    assert (
        holds(
            position("5 6 5H 9S", theirs="AQ965..AQ876.AK5"), STANDARD_DECK.in_suit(STANDARD_DECK.cards, "H")
        )
        == 0
    )


def test_a_spade_led_early_shows_a_hand_of_spades():
    match = after(holding(".AKQJT.AKQJ.AKQJ", "AKQJT98765432...", first=1), "13 1 2S")
    assert holds(match, SPADES) == 13


def test_an_unseen_spade_is_likelier_to_have_been_kept_than_a_small_club():
    assert holds(position(), ["5S"]) > 0.65 > 0.35 > holds(position(), ["5C"])


def test_more_keeps_than_there_are_good_cards_unseen_mean_a_careless_draw():
    def spades(keeps):
        return holds(holding(MINE, thrown="J98.AKQ.A2.AK432", keeps=(6, keeps)), SPADES)

    assert spades(5) > 4 > 3 > spades(11)


def test_refusals_that_no_sensible_player_would_make_are_not_read():
    # Half of the unseen cards are worth keeping, so some must have been offered.
    assert holds(position(keeps=(6, 0)), SPADES) == pytest.approx(3.5, abs=0.4)


def test_a_higher_bid_means_more_spades():
    assert holds(position("8", first=1), SPADES) > holds(position("4", first=1), SPADES) + 0.4


def test_a_blind_bid_says_nothing_of_the_hand():
    def worlds(blind):
        view = replace(position().view(0), bids=(None, blind), blind=1)
        return likely_worlds(view, 50, np.random.default_rng(1), shipped_weights()).tolist()

    assert worlds(4) == worlds(9)


def test_a_bid_that_no_hand_fits_is_not_believed():
    honest = holds(position(first=1, keeps=(6, 2)), SPADES)
    assert holds(position("13", first=1, keeps=(6, 2)), SPADES) == pytest.approx(honest, abs=0.2)


def test_a_player_who_lets_a_king_win_probably_lacks_the_ace():
    before, ducked = position("6 7"), position("6 7 KD 8D")
    assert holds(before, ["AD"]) > 0.6
    assert 0 < holds(ducked, ["AD"]) < 0.4


def test_a_false_bid_fades_as_the_cards_contradict_it():
    # Two tricks are bid, and then come three aces and a king.
    play = "5 AD 3D AC 6C KC QC AS 2S"
    rules = {"break_spades": False}
    hidden = ["QS", "JS", "9S", "8S", "6S", "5S"]

    def gap(actions):
        true, false = (position(f"{bid} {actions}", first=1, keeps=(6, 8), rules=rules) for bid in (7, 2))
        return holds(true, hidden) - holds(false, hidden)

    assert gap(play) < gap("5") / 2


def test_a_nil_from_far_behind_says_little_about_the_hand():
    def spades(actions, **start):
        return holds(position(actions, first=1, **start), SPADES)

    assert spades("nil") + 0.5 < spades("nil", scores=(0, -300)) < spades("")
