"""Positions with 14 to 16 live spades, which outgrow both 16 bits and the tables of suits."""

from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spadille.game.cards import SPADES, Deck
from spadille.game.tricks import beats, playable
from spadille.solver import search
from spadille.solver.masks import NO_CARD, bit_layout
from spadille.solver.problem import Problem
from spadille.solver.search import solve
from spadille.solver.transpositions import key_of, new_table
from tests.solver import minimax

DECK = Deck.JOKER_DEUCE_DEUCE
TRUMPS = DECK.in_suit(DECK.cards, SPADES)
SIDE_CARDS = [card for card in DECK.cards if card not in TRUMPS]
TABLE = new_table(1)

every_length = pytest.mark.parametrize("spades", [14, 15, 16])


def deal(random, spades, cards):
    live = random.sample(TRUMPS, spades) + random.sample(SIDE_CARDS, 2 * cards - spades)
    random.shuffle(live)
    return tuple(live[:cards]), tuple(live[cards:])


def less(hand, card):
    return tuple(held for held in hand if held != card)


def value_on_lead(leader, follower, broken, payoff):
    mask_of = bit_layout(DECK).mask_of
    return search.value(mask_of(leader), mask_of(follower), NO_CARD, broken, np.array(payoff, float), TABLE)


def value_of_lead(lead, mine, theirs, broken, payoff):
    """The first trick is played by the game's rules, with every reply, and the solver plays the rest."""
    values = []
    for reply in playable(theirs, lead, broken, DECK):
        me, them, now = less(mine, lead), less(theirs, reply), broken or lead in TRUMPS or reply in TRUMPS
        if beats(reply, lead, DECK):
            values.append(-value_on_lead(them, me, now, [-paid for paid in payoff[-2::-1]]))
        else:
            values.append(value_on_lead(me, them, now, payoff[1:]))
    return min(values)


@every_length
@settings(max_examples=30)
@given(seed=st.integers(0, 2**32), cards=st.integers(8, 13), broken=st.booleans())
def test_a_position_is_worth_the_minimax_of_the_positions_after_a_trick(spades, seed, cards, broken):
    random = Random(seed)
    mine, theirs = deal(random, spades, cards)
    counts = list(range(cards + 1))
    for payoff in (counts, counts[::-1], random.sample(counts, len(counts))):
        # These two are asked first, before the table has the positions that follow.
        value = value_on_lead(mine, theirs, broken, payoff)
        answer = solve(Problem(mine, theirs, None, broken, tuple(payoff), DECK), TABLE)
        leads = playable(mine, None, broken, DECK)
        assert answer == (value, {lead: value_of_lead(lead, mine, theirs, broken, payoff) for lead in leads})


@pytest.mark.parametrize(("spades", "cards", "replying"), [(14, 7, True), (15, 8, False), (16, 8, False)])
def test_long_spades_agree_with_minimax(spades, cards, replying):
    random = Random(spades)
    mine, theirs = deal(random, spades, cards)
    led = random.choice(theirs) if replying else None
    position, payoff = (mine, less(theirs, led), led, True), tuple(random.sample(range(cards + 1), cards + 1))
    assert solve(Problem(*position, payoff, DECK)).cards == minimax.card_values(*position, DECK, payoff)


def test_a_spade_under_the_top_thirteen_still_ruffs():
    mine, theirs = (*TRUMPS[:12], "AH"), (*TRUMPS[12:], *DECK.in_suit(DECK.cards, "C")[:9])
    assert solve(Problem(mine, theirs, broken=False, deck=DECK)) == (12, {"AH": 12})
    assert value_on_lead(mine, theirs, False, range(14)) == 12
    assert value_on_lead(mine, theirs, True, range(14)) == 13


def test_no_two_positions_share_a_key():
    bits = [*range(17), *(first + place for first in (17, 33, 49) for place in range(14))]
    keys = [key_of(0, True), *(key_of(1 << bit, False) for bit in bits)]
    assert sum(keys).bit_count() == len(keys)
