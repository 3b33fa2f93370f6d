import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spadille import IllegalError, Match, Record, read_view
from spadille.game.actions import BIDS, BLIND_CHOICES, CHOICES
from spadille.game.cards import EVERY_CARD
from tests.support.helpers import any_rules, random_match, random_positions, seeds


def some_position(rules, seed):
    return Random(seed).choice([match for match in random_positions(rules, seed) if match.hand])


@given(any_rules, seeds)
def test_all_52_cards_are_always_somewhere(rules, seed):
    for match in random_positions(rules, seed):
        if hand := match.hand:
            thrown = [draw.thrown for seat in (0, 1) for draw in hand.draws(seat)]
            undrawn = hand.stock[2 * len(thrown) :]
            assert sorted([*hand.held[0], *hand.held[1], *hand.plays, *thrown, *undrawn]) == sorted(
                rules.deck.cards
            )


@given(any_rules, seeds)
def test_every_match_ends_within_its_limit_and_the_loser_is_not_ahead(rules, seed):
    match = random_match(rules, seed)
    assert len(match.results) <= (rules.hand_limit if rules.bidding else rules.best_of)
    assert match.scores[match.winner] >= match.scores[1 - match.winner]
    assert match.scores == tuple(sum(result.points[seat] for result in match.results) for seat in (0, 1))


@given(any_rules, seeds, st.sampled_from(["play on", "resign", "forfeit", "concede"]), st.integers(0, 1))
def test_a_record_replays_to_the_same_match(rules, seed, ending, seat):
    match = some_position(rules, seed)
    if ending in ("resign", "forfeit") or (ending == "concede" and not rules.bidding):
        match = getattr(match, ending)(seat)
    for record in (Record(match, ("Ada", "book"), (None, "book")), Record(random_match(rules, seed))):
        assert Record.from_json(json.loads(json.dumps(record.to_json()))) == record


@given(any_rules, seeds)
def test_exactly_the_legal_actions_are_accepted(rules, seed):
    match = some_position(rules, seed)
    for action in (*BLIND_CHOICES, *CHOICES, *BIDS, *EVERY_CARD):
        if action in match.legal:
            assert match.apply(action).hands[-1].actions[-1] == action
        else:
            with pytest.raises(IllegalError):
                match.apply(action)


@given(any_rules, seeds, st.integers(0, 1))
def test_matches_that_differ_only_in_hidden_cards_give_equal_views(rules, seed, seat):
    match = some_position(rules, seed)
    hand, random = match.hand, Random(seed)
    # What the seat saw is worked out here from the stock, not taken from the view under test.
    seen, choices = set(hand.plays), [action for action in hand.actions if action in CHOICES]
    for turn in range(seat ^ hand.first, min(26, len(choices) + (hand.phase != "blind")), 2):
        seen.add(hand.stock[2 * turn])
        if turn < len(choices) and (rules.see_discard or choices[turn] == "refuse"):
            seen.add(hand.stock[2 * turn + 1])
    hidden = [place for place, card in enumerate(hand.stock) if card not in seen]

    stock, twins = list(hand.stock), 0
    before = Match(rules, match.first, match.start, None, match.results)
    for _ in range(12):
        trial = stock.copy()
        a, b = random.sample(hidden, 2)
        trial[a], trial[b] = trial[b], trial[a]
        twin = before.deal(trial)
        try:
            for action in hand.actions:
                twin = twin.apply(action)
        except IllegalError:
            continue  # the swap made an earlier card a revoke
        assert twin.view(seat) == match.view(seat)
        stock, twins = trial, twins + 1
    assert twins


@given(any_rules, seeds, st.integers(0, 1))
def test_a_view_reads_back_from_its_json(rules, seed, seat):
    view = some_position(rules, seed).view(seat)
    assert read_view(json.loads(json.dumps(view.to_json()))) == view


@given(any_rules, seeds)
def test_a_shown_void_is_a_real_one(rules, seed):
    match = some_position(rules, seed)
    for seat in (0, 1):
        assert not match.view(1 - seat).voids(seat) & {
            rules.deck.suit_of[card] for card in match.hand.held[seat]
        }
