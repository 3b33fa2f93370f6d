import json

import pytest

from spadille import Rules, read_view
from spadille.game.sure import sure_actions


def test_the_same_seed_gives_the_same_puzzles_and_the_answers_are_all_the_sure_cards(run_here):
    options = "puzzles --kind sure --count 2 --rules honeymoon --rule deck=jokers --json --seed"
    first, again, other = (run_here(*options.split(), seed).stdout for seed in (1, 1, 2))
    assert first == again != other
    puzzles = [json.loads(line) for line in first.splitlines()]
    assert [puzzle["kind"] for puzzle in puzzles] == ["sure", "sure"]
    for puzzle in puzzles:
        view = read_view(puzzle["view"])
        assert view.rules == Rules.of("honeymoon", deck="jokers")
        assert set() < set(puzzle["answers"]) == set(sure_actions(view)) < set(view.legal)
        assert puzzle["reason"]


def test_each_kind_comes_in_turn_and_the_answers_come_last(run_here):
    questions, answers = run_here("puzzles", "--seed", 1, "--count", 2, "--rule", "target=50").stdout.split(
        "Answers"
    )
    assert all(words in questions for words in ("1: sure", "2: bid", "Your hand"))
    assert all(words in answers for words in ("1. Play", "2. Bid"))


@pytest.mark.parametrize(
    ("options", "error"),
    [("--kind bid --rules honeymoon", "no bids"), ("--kind easy", "--kind"), ("--count 0", "--count")],
)
def test_bad_options_are_refused(run_here, options, error):
    ended = run_here("puzzles", *options.split())
    assert (ended.returncode, ended.stdout) == (2, "")
    assert error in ended.stderr
