from dataclasses import replace
from itertools import combinations

import pytest

from spadille import Match, Rules
from spadille.bots.roster import concedes
from spadille.game.cards import STANDARD_DECK
from spadille.game.sure import is_lost
from spadille.game.tricks import beats, playable
from tests.support.helpers import after, drawn, random_positions


def can_reach(need, mine, theirs, leading, led, broken):
    """With both players helping."""
    if need <= 0 or need > len(mine) + (led is not None and leading):
        return need <= 0
    my_turn = leading == (led is None)
    for card in playable(mine if my_turn else theirs, led, broken, STANDARD_DECK):
        hands = (tuple(held for held in hand if held != card) for hand in (mine, theirs))
        won = led is not None and beats(card, led, STANDARD_DECK) == my_turn
        line = (won, None) if led else (leading, card)
        if can_reach(need - won, *hands, *line, broken or card[1] == "S"):
            return True
    return False


def has_hope(match, seat):
    view = match.view(seat)
    voids, leading = view.voids(1 - seat), (match.turn == seat) == (view.led is None)
    hands = combinations([c for c in view.unseen if c[1] not in voids], len(match.hand.held[1 - seat]))
    return any(can_reach(7 - view.tricks[seat], view.hand, h, leading, view.led, view.broken) for h in hands)


@pytest.mark.parametrize("break_spades", [False, True])
def test_it_agrees_with_trying_every_hand_and_every_line_in_the_last_tricks(break_spades):
    rules, lost = Rules.of("honeymoon", best_of=1, break_spades=break_spades), 0
    for seed in range(120):
        for match in random_positions(rules, seed):
            for seat in (0, 1) if match.hand and len(match.hand.plays) >= 20 else ():
                verdict = is_lost(match.view(seat))
                assert verdict == (not has_hope(match, seat))
                lost += verdict
    assert lost > 50


def test_a_seat_that_goes_on_to_win_was_never_called_lost():
    for seed in range(40):
        positions = list(random_positions(Rules.of("honeymoon", best_of=1), seed))
        assert not any(is_lost(match.view(positions[-1].winner)) for match in positions)


def test_a_hand_is_lost_once_the_opponent_is_known_to_hold_only_trumps():
    match = after(
        drawn("AKQJT98765432...", ".AKQJT.AKQJ.AKQJ", Rules.of("honeymoon", break_spades=True)), "2S"
    )
    assert (is_lost(match.view(0)), is_lost(match.view(1))) == (False, True)
    assert [concedes(name, match.view(1)) for name in ("novice", "expert")] == [False, True]
    assert not is_lost(replace(match.view(1), rules=Rules.of("duel")))


def test_nothing_is_lost_in_the_draw():
    assert not is_lost(Match.new("honeymoon").deal().view())
