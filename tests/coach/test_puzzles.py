import json
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from functools import reduce
from random import Random
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spadille import IllegalError, SpadilleError, read_view
from spadille.coach.advice import advise
from spadille.coach.puzzles.attempt import Attempt
from spadille.coach.puzzles.making import puzzle_at
from spadille.coach.puzzles.puzzle import (
    BOT_RATINGS,
    FORMS,
    KINDS,
    RULE_SETS,
    chance_to_solve,
    difficulty,
    starting_set,
)
from spadille.coach.puzzles.screen import screen
from spadille.coach.puzzles.student import DAY, MAX_REPEATS, Student
from spadille.game.sure import sure_actions, winner_on
from spadille.game.view import EarlierHand
from tests.coach.puzzling import asked, finished, of_kind, right_moves, wrong_moves
from tests.support.helpers import seeds


def doing(puzzle, **state):
    return Student(attempt=Attempt(puzzle, "new"), **state)


def copies(puzzle, ratings):
    """Another score makes another position."""
    positions = (puzzle.position | {"scores": [number % 50, number // 50]} for number in range(len(ratings)))
    return [
        replace(puzzle, position=one, rating=rating) for one, rating in zip(positions, ratings, strict=True)
    ]


def test_the_starting_set_has_every_choice_and_each_puzzle_can_be_got_wrong():
    puzzles = starting_set()
    wanted = {(kind, form, name) for kind in KINDS for form in FORMS for name in RULE_SETS}
    found = {(puzzle.kind, *puzzle.played_under) for puzzle in puzzles}
    assert found == {one for one in wanted if one[:2] != ("bid", "honeymoon")}
    assert len({puzzle.id for puzzle in puzzles}) == len(puzzles)
    for puzzle in puzzles:
        assert set() < set(puzzle.answers) < set(puzzle.position["legal"])
        assert puzzle.rating == difficulty(puzzle.solved_by)
        for action, worth in puzzle.worth.items():
            loss = puzzle.worth[puzzle.answers[0]] - worth
            assert loss < 0.0052 if action in puzzle.answers else loss > 0.0098


def test_the_draws_have_as_many_keeps_as_refusals_under_each_set_of_rules():
    found = Counter((puzzle.played_under, *puzzle.answers) for puzzle in of_kind("draw"))
    assert all(found[rules, "keep"] == found[rules, "refuse"] for rules, _ in found)


@pytest.mark.parametrize("kind", ["bid", "draw"])
def test_a_shipped_puzzle_marks_each_move_as_the_coach_does(kind):
    """`python -m spadille.lab.puzzle_set` checks them all."""
    for puzzle in of_kind(kind)[::10]:
        advice = advise(puzzle.view)
        assert {move for move in puzzle.view.legal if not advice.cost(move)[1]} == set(puzzle.answers)
        # Processors round differently, and then sample other hands.
        assert advice.worths[advice.action].chance == pytest.approx(max(puzzle.worth.values()), abs=0.025)


@settings(max_examples=25)
@given(st.sampled_from(of_kind("sure")), seeds, st.booleans())
def test_sure_cards_always_win_and_the_defence_punishes_any_other(puzzle, seed, slips):
    assert puzzle.answers == sure_actions(puzzle.view)
    attempt, rng = Attempt(puzzle, "new"), Random(seed)
    while not attempt.over:
        wrong = wrong_moves(attempt) if slips and attempt.slip is None and rng.random() < 0.6 else ()
        attempt = attempt.moved(rng.choice(wrong or right_moves(attempt) or attempt.view.legal))
    # This checks that some hand could have played the defence's cards.
    end = read_view(attempt.view.to_json())
    assert end.over
    assert (
        (winner_on(end, end.bids, end.tricks[end.seat]) == end.seat)
        == attempt.solved
        == (attempt.slip is None)
    )


@pytest.mark.parametrize("kind", ["bid", "draw"])
def test_every_answer_is_right_and_no_other_move(kind):
    for puzzle in of_kind(kind)[::8]:
        right = [move for move in puzzle.view.legal if Attempt(puzzle, "new").moved(move).solved]
        assert sorted(right) == sorted(puzzle.answers)


@pytest.mark.parametrize("kind", KINDS)
def test_the_screen_is_the_same_whatever_the_answer(kind):
    puzzle = of_kind(kind)[0]
    other = replace(puzzle, answers=tuple(wrong_moves(Attempt(puzzle, "new"))), reason="", worth={}, rating=1)
    assert screen(doing(puzzle), 0) == screen(doing(other), 0)


def test_a_puzzle_that_fewer_bots_solve_is_rated_higher():
    ratings = [difficulty({bot: place >= cut for place, bot in enumerate(BOT_RATINGS)}) for cut in range(6)]
    assert ratings == [200, *map(pytest.approx, (600, 1000, 1400, 1800), [0.05] * 4), 2400]


@pytest.mark.parametrize("strength", [600, 1700])
def test_the_puzzles_follow_the_players_results(strength):
    puzzles, rng, served = copies(of_kind("draw")[0], range(200, 2400, 5)), Random(1), []
    student = Student().posed(puzzles, 0)
    for _ in range(60):
        served.append(rating := student.attempt.puzzle.rating)
        student = asked(
            finished(student, rng.random() < chance_to_solve(strength, rating)), "next", 0, puzzles
        )
    assert student.rating == pytest.approx(strength, abs=200)
    assert fmean(served[30:]) == pytest.approx(strength - 100, abs=250)
    assert len(set(served)) == len(served)


def test_a_mistake_comes_back_at_growing_intervals_and_starts_again_if_it_is_missed():
    student, now, waits = finished(doing(of_kind("bid")[0], topic="mistakes"), False), 0, []
    rating = student.rating
    for solve in (True, True, False, True, True, True, True, True):
        [repeat] = student.repeats
        student = asked(student, "next", now)
        assert student.posed(starting_set(), repeat.due - 1).attempt is None
        waits.append((repeat.due - now) / DAY)
        now = repeat.due
        student = finished(student.posed(starting_set(), now), solve, now)
    assert waits == [1, 3, 7, 1, 3, 7, 21, 60]
    assert (student.repeats, student.rating) == ((), rating)


def test_a_missed_puzzle_comes_back_as_the_set_has_it_now_or_not_at_all():
    puzzle = of_kind("bid")[0]
    student = asked(finished(doing(replace(puzzle, reason="Outdated."), topic="mistakes"), False), "next")
    assert student.posed(starting_set(), DAY).attempt.puzzle == puzzle
    withdrawn = student.posed(of_kind("draw"), DAY)
    assert (withdrawn.attempt, withdrawn.repeats) == (None, ())


def test_only_the_first_try_counts_and_a_line_cannot_be_skipped_midway():
    puzzle = next(one for one in of_kind("sure") if not Attempt(one, "new").moved(one.answers[0]).over)
    missed = finished(doing(puzzle), False)
    again = finished(asked(missed, "again"), True)
    assert (again.rating, again.solved, again.repeats) == (missed.rating, 0, missed.repeats)
    assert missed.rating < Student().rating

    begun = asked(doing(puzzle), "move", action=puzzle.answers[0])
    with pytest.raises(IllegalError, match="You have begun this line"):
        asked(begun, "next")
    assert asked(begun, "choose", topic="bid").attempt == begun.attempt


def test_choices_narrow_the_set_and_a_set_that_is_used_up_goes_round_unrated():
    student = asked(Student(), "choose", topic="draw", form="honeymoon", rule_set="the works")
    served = []
    while student.attempt.source == "new":
        served.append(student.attempt.puzzle)
        student = asked(student, "next")
    assert {(one.kind, *one.played_under) for one in served} == {("draw", "honeymoon", "the works")}
    assert student.attempt.puzzle == served[0]
    assert finished(student, True).rated == 0
    assert asked(student, "choose", topic="bid").attempt.puzzle.played_under == ("duel", "the works")


def test_what_is_kept_of_a_player_is_bounded():
    found = copies(of_kind("bid")[0], [None] * 200)
    student = reduce(lambda one, puzzle: one.with_mistake(puzzle, 0), found, Student())
    assert len(student.repeats) == MAX_REPEATS


REQUESTS = st.sampled_from(
    [{"type": kind} for kind in ("move", "move", "move", "move", "give up", "again", "next", "other")]
    + [{"type": "choose", "topic": topic} for topic in (*KINDS, "mixed", "mistakes", "other")]
)


@settings(max_examples=20)
@given(st.lists(REQUESTS, min_size=8, max_size=20), seeds)
def test_any_requests_leave_a_player_who_can_be_stored_and_a_repeat_changes_nothing(requests, seed):
    student, rng, now = Student(step=seed), Random(seed), 0
    for request in requests:
        now += rng.choice([1, DAY])
        old = student.posed(starting_set(), now)
        moves = old.attempt.view.legal if old.attempt else ()
        sent = request | {"at": old.at, "action": rng.choice(moves or ["AS"])}
        try:
            student = old.granted(sent, starting_set(), now)
        except SpadilleError:
            continue
        assert not json.loads(json.dumps(screen(student, now, old)))["stale"]
        assert Student.from_json(json.loads(json.dumps(student.to_json()))) == student
        assert student.granted(sent, starting_set(), now) is student


def test_doing_puzzles_needs_only_the_standard_library():
    program = """
import sys
sys.modules.update(dict.fromkeys(["numpy", "numba", "platformdirs", "charset_normalizer", "sqlalchemy"]))
from spadille.coach.puzzles.screen import screen
from spadille.coach.puzzles.student import Student
from spadille.game.view import EarlierHand
from tests.coach.puzzling import asked, finished
for topic in ("sure", "bid", "draw"):
    print(screen(finished(asked(Student(), "choose", topic=topic), False), 0)["puzzle"]["verdict"]["right"])
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["False"] * 3


def test_a_puzzle_does_not_rest_on_earlier_hands_that_its_solver_cannot_see():
    view = replace(next(one.view for one in starting_set() if one.kind == "sure"), hand_number=2)
    earlier = (EarlierHand(0, (5, 6), ("9H", "KH", "8H", "3H")),)
    assert puzzle_at(replace(view, earlier=earlier)).view == view
