"""Ways to reach a position, shared by the tests."""

import os
import subprocess
import sys
from random import Random

import pytest
from hypothesis import strategies as st

from spadille import Match, Rules
from spadille.game.cards import STANDARD_DECK, Deck
from spadille.game.notation import parse_cards

SPADILLE = [sys.executable, "-m", "spadille"]

released_rules = st.builds(
    Rules,
    scoring=st.sampled_from(["points", "hands"]),
    target=st.integers(1, 10_000),
    best_of=st.sampled_from([1, 3, 5]),
    nil=st.sampled_from([0, 50, 100, 1_000]),
    nil_bags=st.booleans(),
    bag_limit=st.sampled_from([0, 1, 3, 10, 100]),
    bag_penalty=st.integers(0, 1_000),
    break_spades=st.booleans(),
    see_discard=st.booleans(),
    floor=st.none() | st.integers(-500, -1),
    hand_limit=st.integers(1, 4),
)
seeds = st.integers(0, 2**32)
FAMILY = {"deck": "joker-deuce-deuce", "min_bid": 4, "ten_for_200": True, "set_penalty": False, "blind": 6}
"""Each rule that the first release lacked."""


@st.composite
def _any_rules(draw):
    rules, board = draw(released_rules), draw(st.integers(1, 7))
    return Rules.of(
        rules,
        deck=draw(st.sampled_from(Deck)),
        min_bid=board,
        ten_for_200=draw(st.booleans()),
        set_penalty=draw(st.booleans()),
        blind=draw(st.sampled_from([None, 0 if rules.nil else board, board, 10, 13])),
    )


any_rules = _any_rules()


def need(found, what):
    """What a developer may lack, CI must have."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
    return found


def stock_for(first, second, deck=STANDARD_DECK):
    """A stock that gives these hands to the first and second seat, if both keep every offer."""
    offers = [card for pair in zip(parse_cards(first), parse_cards(second), strict=True) for card in pair]
    dead = [card for card in deck.cards if card not in offers]
    return [card for pair in zip(offers, dead, strict=True) for card in pair]


def after(match, actions):
    for action in actions.split():
        match = match.apply(action)
    return match


def drawn(first, second, rules="duel", **start):
    """A match just after the draw, with seat 0 first."""
    match = Match.new(rules, first=0, **start)
    return after(match.deal(stock_for(first, second, match.rules.deck)), "keep " * 26)


def random_positions(rules, seed, **start):
    """Every position of a match of random moves, from before the first deal to the end."""
    match, random = Match.new(rules, seed=seed, **start), Random(seed)
    yield match
    while not match.over:
        match = match.apply(random.choice(match.legal)) if match.legal else match.deal()
        yield match


def random_match(rules, seed):
    return list(random_positions(rules, seed))[-1]


def run(*arguments, typed="", timeout=120, **options):
    """Run the real command."""
    command = [*SPADILLE, *map(str, arguments)]
    return subprocess.run(
        command, input=typed, capture_output=True, encoding="utf-8", timeout=timeout, **options
    )
