"""A position has one answer wherever it is asked, and that answer is as precise as it looks."""

from dataclasses import replace
from random import Random
from statistics import pstdev
from urllib.parse import parse_qsl, urlsplit

import pytest

from spadille import Match, Rules, get_bot
from spadille.bots.thinking.worths import FAR_BEHIND
from spadille.coach.advice import advise
from spadille.coach.analysis import Analysis
from spadille.coach.position_address import analysis_address
from spadille.coach.reasons.stakes import MUCH_WORSE
from spadille.coach.review import judge
from spadille.coach.typed_position import typed_view
from tests.support.helpers import run

LATE = {"hand": "AQ94.K3.AT72.J63", "bids": "?,6", "scores": "250,250"}


def on_the_board(view):
    return Analysis.at(dict(parse_qsl(urlsplit(analysis_address(view)).query))).decision


def test_a_hint_the_review_and_the_board_agree_in_either_seat_and_any_order():
    match, book, dice = Match.new(seed=3, scores=(120, 90), bags=(7, 2)).deal(), get_bot("book"), Random(0)
    for move in range(1, 40):
        view = match.view()
        if move in (6, 25, 27, 28, 29, 34, 39):
            hint, decision = advise(view).to_json(), judge(move, match, book(view))
            shuffled = replace(view, hand=tuple(dice.sample(view.hand, len(view.hand))))
            assert advise(on_the_board(view)).to_json() == advise(shuffled).to_json() == hint
            assert [decision.best, decision.worth, decision.reason] == list(hint.values())[:3]
        match = match.apply(book(view))


def test_a_figure_is_good_to_about_a_point_even_when_the_hand_decides_the_match():
    view = typed_view(Rules.of(), **LATE)
    looks = [advise(view, seed) for seed in range(5)]
    shown = [bid for bid in view.legal if looks[0].cost(bid)[0] < MUCH_WORSE]
    assert max(pstdev(look.worths[bid].chance for look in looks) for bid in shown) < 0.013
    assert not any(one.cost(other.action)[1] for one in looks for other in looks)


def test_a_move_that_was_measured_roughly_has_no_figure():
    assert MUCH_WORSE <= FAR_BEHIND
    printed = run("advise", *(word for key, text in LATE.items() for word in (f"--{key}", text))).stdout
    assert "13 much worse" in " ".join(printed.split())


@pytest.mark.parametrize(("diamonds", "hardly"), [("T98", True), ("AT2", False)])
def test_a_choice_that_hardly_matters_says_so_first(diamonds, hardly):
    view = typed_view(Rules.of(), hand=f"AQ94.K3.{diamonds}.J632", bids="7,6", plays="KD", second=True)
    assert advise(view).reason.startswith("It hardly matters") == hardly
