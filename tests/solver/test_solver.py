from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spadille.game.cards import RANKS, STANDARD_DECK, SUITS, Deck
from spadille.game.notation import parse_cards
from spadille.game.tricks import playable
from spadille.lab.solver_bench import random_deals
from spadille.solver import search
from spadille.solver.masks import NO_CARD, PLACE, PLACES, bit_layout, cards_of, mask_of
from spadille.solver.problem import Problem
from spadille.solver.search import solve
from spadille.solver.transpositions import new_table, nodes
from tests.solver import minimax

# One table for the whole file, as a bot keeps one for every sample and payoff.
TABLE = new_table(1)


@st.composite
def positions(draw, replying, broken):
    random = Random(draw(st.integers(0, 2**32)))
    return random_position(random, draw(st.sampled_from([1, 2, 3, 4, 5, 5, 6, 6])), replying, broken)


def random_position(random, cards, replying, broken):
    suits = random.sample(SUITS, random.randint(2, 4))
    deck = random.choice(list(Deck))
    dealt = random.sample([card for card in deck.cards if deck.suit_of[card] in suits], 2 * cards)
    mine, theirs = tuple(dealt[:cards]), tuple(dealt[cards:])
    led = random.choice(playable(theirs, None, broken, deck)) if replying else None
    return mine, tuple(card for card in theirs if card != led), led, broken, deck


def as_masks(mine, theirs, led, broken, deck):
    layout = bit_layout(deck)
    return layout.mask_of(mine), layout.mask_of(theirs), layout.place.get(led, NO_CARD), broken


def check(position, payoff):
    expected = minimax.card_values(*position, payoff)
    masks, payoff, out = as_masks(*position), np.array(payoff, float), np.full(PLACES, np.nan)
    assert search.value(*masks, payoff, TABLE) == max(expected.values())
    legal = search.card_values(*masks, payoff, TABLE, out)
    layout = bit_layout(position[-1])
    assert {card: out[layout.place[card]] for card in layout.cards_of(legal)} == expected
    assert np.count_nonzero(~np.isnan(out)) == len(expected)
    return max(expected.values())


every_turn = pytest.mark.parametrize("replying", [False, True], ids=["on lead", "replying"])
broken_or_not = pytest.mark.parametrize("broken", [False, True], ids=["unbroken", "broken"])


@every_turn
@broken_or_not
@given(data=st.data())
def test_most_tricks_agree_with_minimax(replying, broken, data):
    position = data.draw(positions(replying, broken))
    assert search.most_tricks(*as_masks(*position), TABLE) == check(position, range(14))


@every_turn
@broken_or_not
@given(data=st.data())
def test_fewest_tricks_agree_with_minimax(replying, broken, data):
    check(data.draw(positions(replying, broken)), range(0, -14, -1))


@every_turn
@broken_or_not
@settings(max_examples=100)
@given(
    data=st.data(), payoff=st.lists(st.integers(-3, 3) | st.floats(allow_nan=False), min_size=7, max_size=7)
)
def test_any_payoff_list_agrees_with_minimax(replying, broken, data, payoff):
    check(data.draw(positions(replying, broken)), payoff)


@every_turn
@broken_or_not
@given(data=st.data(), wanted=st.integers(0, 127))
def test_a_set_of_counts_can_be_forced_just_when_minimax_says(replying, broken, data, wanted):
    position = data.draw(positions(replying, broken))
    expected = minimax.card_values(*position, [wanted >> tricks & 1 for tricks in range(7)])
    assert search.can_force(*as_masks(*position), wanted, TABLE) == any(expected.values())


@pytest.mark.parametrize("seed", range(4))
def test_longer_hands_agree_with_minimax(seed):
    random = Random(seed)
    position = random_position(random, 7, replying=seed % 2, broken=seed < 2)
    check(position, range(8))
    check(position, random.sample(range(8), 8))


def test_proofs_left_by_one_goal_do_not_mislead_another():
    random = Random(0)
    for _ in range(40):
        position = random_position(random, 4, random.random() < 0.5, random.random() < 0.5)
        for payoff in (range(5), *(random.sample(range(5), 5) for _ in range(6))):
            check(position, payoff)


def test_every_way_to_share_one_suit_agrees_with_minimax():
    suit = [rank + "H" for rank in RANKS[:8]]
    for mine in combinations(suit, 4):
        check(
            (mine, tuple(card for card in suit if card not in mine), None, True, STANDARD_DECK),
            [3, 0, 4, 1, 2],
        )


def test_the_card_on_the_table_splits_a_sequence():
    problem = Problem(parse_cards("KH JH"), parse_cards("2H"), led="QH", goal=(0, 1, 5))
    assert solve(problem).cards == {"KH": 5, "JH": 1}


def test_ducking_with_the_highest_card_can_matter():
    problem = Problem(parse_cards("9H 2H"), parse_cards("5H"), led="TH", goal="fewest")
    assert solve(problem) == (0, {"9H": 0, "2H": 1})


def test_the_rule_on_breaking_spades_can_cost_a_trick():
    hands = parse_cards("A.A.."), parse_cards("2..2.")
    assert solve(Problem(*hands, broken=True)).value == 2
    assert solve(Problem(*hands, broken=False)) == (1, {"AH": 1})


def test_payoffs_that_a_float_cannot_tell_apart_stay_exact():
    problem = Problem(parse_cards("KH JH"), parse_cards("2H"), led="QH", goal=(0, 10**400 + 1, 10**400))
    assert solve(problem).cards == {"KH": 10**400, "JH": 10**400 + 1}


def test_a_finished_hand_is_worth_its_only_payoff():
    assert solve(Problem((), (), goal=(7,))) == (7, {})


def test_a_whole_suit_fits():
    spades, clubs = mask_of(STANDARD_DECK.cards[:13]), mask_of(STANDARD_DECK.cards[39:])
    assert search.most_tricks(spades, clubs, NO_CARD, False, TABLE) == 13
    assert search.most_tricks(clubs, spades, NO_CARD, False, TABLE) == 0
    assert search.most_tricks(clubs, clubs >> 16, NO_CARD, False, TABLE) == 13


def values_of(deals, table_for):
    random = Random(1)
    return [
        search.value(*deal, NO_CARD, False, np.array(random.sample(range(14), 14), float), table_for())
        for deal in deals
    ]


def test_a_crowded_table_shared_by_threads_never_changes_an_answer():
    deals = random_deals(200)
    expected = values_of(deals, new_table)
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(values_of, [deals] * 2, [lambda: TABLE] * 2)) == [expected] * 2


def test_the_best_card_of_a_full_deal_has_the_value_of_the_deal():
    random, out = Random(2), np.empty(PLACES)
    for deal in random_deals(100):
        for payoff in (np.arange(14.0), np.array(random.sample(range(14), 14), float)):
            legal = search.card_values(*deal, NO_CARD, True, payoff, TABLE, out)
            best = max(out[PLACE[card]] for card in cards_of(legal))
            assert search.value(*deal, NO_CARD, True, payoff, new_table(1)) == best


def test_a_solved_position_is_not_searched_again():
    table, [deal] = new_table(), random_deals(1)
    search.most_tricks(*deal, NO_CARD, True, table)
    searched = nodes(table)
    search.most_tricks(*deal, NO_CARD, True, table)
    assert nodes(table) == searched > 0


def test_a_table_keeps_to_its_size():
    assert new_table(5).nbytes // 2**20 == 4
    with pytest.raises(ValueError, match="at least one megabyte"):
        new_table(0)
