import re
from itertools import combinations_with_replacement
from math import comb
from random import Random

import pytest

from spadille.game.cards import STANDARD_DECK, SUITS
from spadille.game.notation import parse_cards
from spadille.lab.dds import as_pbn, race, random_problem
from spadille.lab.solver_bench import WORKS, cost_of, random_deals
from spadille.lab.solver_proof import check_cuts
from tests.support.helpers import run


def test_the_bench_prints_the_node_count_of_any_other_run():
    total = sum(cost_of(work, random_deals(20)).nodes for work in WORKS.values())
    printed = run("bench", "--hands", 1, "--deals", 20, "--decks").stdout
    assert f"Nodes searched:              {total:,}\n" in printed
    assert "Two threads against one:" in printed
    assert len(re.findall(r"jokers [\d.]+, joker-deuce [\d.]+, joker-deuce-deuce [\d.]+", printed)) == 8


def test_the_cuts_hold_in_every_position_of_up_to_eight_cards():
    findings = list(check_cuts(8))
    assert [(found.costly_leads, found.costly_cashes) for found in findings] == [(0, 0)] * 8
    # Two cards lie in one of four shapes, with two owners, and spades broken or not.
    assert findings[0].positions == 4 * 2 * 2
    # Sixteen cards lie in any shape whose side suits have 13 or fewer, so all of them may be spades.
    sides = [lengths for lengths in combinations_with_replacement(range(14), 3) if sum(lengths) <= 16]
    assert findings[7].positions == len(sides) * comb(16, 8) * 2


def test_the_dummies_for_dds_can_never_win_a_trick():
    north, east, south, west = map(parse_cards, as_pbn(random_problem(Random(0)))[2:].split())
    assert sorted(north + east + south + west) == sorted(STANDARD_DECK.cards)
    assert not STANDARD_DECK.in_suit(south + west, "S")
    for suit in SUITS:
        live, dead = STANDARD_DECK.in_suit(north + east, suit), STANDARD_DECK.in_suit(south + west, suit)
        assert all(STANDARD_DECK.rank_of[low] < STANDARD_DECK.rank_of[high] for low in dead for high in live)


def test_dds_gives_the_same_answers():
    pytest.importorskip("endplay")
    assert race(20).disagreements == 0
