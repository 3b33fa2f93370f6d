from itertools import dropwhile

import pytest
from hypothesis import given, settings

from spadille import SpadilleError
from spadille.coach.analysis import Analysis
from spadille.coach.position_address import analysis_address, fields_of
from spadille.coach.stepping import Position
from spadille.game.actions import KEEP
from tests.coach.test_position_address import fields_in, known, random_hand
from tests.support.helpers import any_rules, seeds

HAND = {"hand": "AQ94.K3.AT72.J63"}


@settings(max_examples=10)
@given(any_rules, seeds)
def test_stepping_through_any_hand_gives_each_view_that_the_game_gives(rules, seed):
    moves = list(dropwhile(lambda move: move[0].turn, random_hand(rules, seed)))
    position = Analysis.at(fields_of(moves[0][0].view(0))).position
    for match, action in moves:
        view = match.view(0)
        if position.awaited == "offer":
            position = position.after(view.offer)
        assert known(position.view) == known(view)
        assert position.awaited == ("move" if view.legal else "theirs")
        earlier, position = position.view, position.after(action)
        if position.awaited == "second":
            draw = match.apply(action).hand.draws(0)[-1]
            position = position.after(draw.thrown if action == KEEP else draw.taken)
        if view.phase in ("bid", "play"):
            assert known(position.view.before()) == known(earlier)
    assert (position.awaited, position.options) == ("nothing", ())


@pytest.mark.parametrize(
    ("moves", "made", "words"),
    [
        ("4,5,AS", 2, "broken"),
        ("4,5,KH,3H", 3, "seen already"),
        ("4,5,KH,2C,3H,AH", 5, "did not follow"),
        ("4,keep", 1, "cannot come next"),
        ("4,5,KH,BJ", 3, "cannot come next"),
        ("4,what", 1, "what"),
    ],
)
def test_the_moves_stop_at_a_contradiction_which_is_named(moves, made, words):
    analysis = Analysis.at(HAND | {"moves": moves})
    assert (len(analysis.moves), words in analysis.problem) == (made, True)
    with pytest.raises(SpadilleError, match=words):
        _ = analysis.decision


def test_a_position_gets_the_same_advice_however_it_was_reached():
    stepped = Analysis.at(HAND | {"moves": "4,5,KH,AH,2C"})
    assert stepped.decision == Analysis.at(fields_in(analysis_address(stepped.decision))).decision


def test_a_discard_that_nobody_remembers_may_be_left_out():
    position = Position(Analysis.at({"offer": "AS"}).position.view).after("keep").after("-")
    assert (position.view.hand, position.view.discards, position.awaited) == (("AS",), (), "theirs")
