import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from spadille.cli.main import application
from spadille.cli.solve import solve
from spadille.game.cards import Deck
from spadille.game.errors import IllegalError, MalformedError
from spadille.solver.problem import Problem

EXAMPLE = {"hands": ["AQ.2..", "K3..4."], "led": None, "broken": False, "goal": "most"}
app = application(["solve"])


def test_a_file_from_windows_gets_an_answer_a_line(tmp_path, capsys):
    lines = [
        EXAMPLE,
        {"hands": [".92..", ["5h"]], "led": "10♥", "goal": "fewest", "note": "other keys are ignored"},
        {"hands": ["KH, JH", "2H"], "led": "QH", "goal": [0, 1.5, -2]},
    ]
    path = tmp_path / "positions.jsonl"
    path.write_bytes("\r\n\r\n".join(map(json.dumps, lines)).encode("utf-16"))
    solve(file=str(path), as_json=True)
    assert capsys.readouterr().out.splitlines() == [
        '{"value": 2, "cards": {"2H": 2}}',
        '{"value": 0, "cards": {"9H": 0, "2H": 1}}',
        '{"value": 1.5, "cards": {"KH": -2, "JH": 1.5}}',
    ]


def test_a_typed_position_lists_its_cards_best_first():
    done = CliRunner().invoke(app, ["solve", ".KJ3..", ".2.A.", "--led", "QH", "--goal", "-5,3,1.5,0"])
    assert done.stdout.splitlines() == [
        "Mover:     K♥ J♥ 3♥",
        "Opponent:  2♥ A♦, having led Q♥",
        "Payoff with best play: 1.5",
        "      1.5  J♥ 3♥",
        "        0  K♥",
    ]


@pytest.mark.parametrize(
    ("arguments", "value"),
    [
        *(([hand, "K43..4."], 2) for hand in ["♠AQ10 ♥2", "S AQT H 2 D - C -", "SAQTH2DC", "AQT.2.—.—"]),
        (["-.AQ.2.-", "K.3.4.-"], 1),
        (["--goal", "-1,0,7", "- AQ - -", "--unbroken", "--", "-.3.4.-"], 7),
    ],
)
def test_a_hand_may_be_typed_in_any_style_and_begin_with_a_dash(arguments, value):
    done = CliRunner().invoke(app, ["solve", "--json", *arguments])
    assert json.loads(done.stdout)["value"] == value


def test_a_promoted_deuce_is_shown_and_played_among_the_spades():
    done = CliRunner().invoke(
        app, ["solve", "BA.K.2.", "L2..A.", "--led", "KS", "--deck", "joker-deuce-deuce"]
    )
    assert done.stdout.splitlines() == [
        "Mover:     BJ 2♦ A♠ K♥",
        "Opponent:  LJ 2♠ A♦, having led K♠",
        "Most tricks with best play: 3",
        "        3  2♦ A♠",
        "        2  BJ",
    ]


def test_each_line_of_a_file_has_its_own_deck():
    decks = [{}, *({"deck": deck} for deck in Deck)]
    typed = "\n".join(json.dumps({"hands": ["AS AD", "2S 2D"]} | deck) for deck in decks)
    done = CliRunner().invoke(app, ["solve", "--file", "-", "--json"], input=typed)
    assert [json.loads(line)["value"] for line in done.stdout.splitlines()] == [2, 2, 2, 1, 0]


def test_a_mistyped_option_is_not_taken_for_a_hand():
    assert "No such option" in CliRunner().invoke(app, ["solve", "AS", "KS", "--jsno"]).output


def test_a_bad_line_stops_the_answers_and_is_named(run_here):
    done = run_here("solve", "--file", "-", "--json", typed=json.dumps(EXAMPLE) + '\n{"hands": ["AS", "AS"]}')
    assert (done.returncode, done.stderr) == (2, "standard input: line 2: Both hands hold A♠.\n")
    assert json.loads(done.stdout)["value"] == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["AS"], "Give two hands"),
        (["AS", "1S"], 'The opponent\'s hand: "1S" is not a card.'),
        (["AS", "KS", "--goal", "1,x"], '--goal: A payoff must be a finite number, not "x".'),
        (["AS 2H", "3H", "--led", "KS", "--unbroken"], "K♠ cannot have been led"),
        (["--file", "-", "--unbroken"], "With --file, each line gives its own"),
        (["--file", "-", "--deck", "standard"], "With --file, each line gives its own"),
        (["AS", "KS", "--deck", "tarot"], "--deck: Expected"),
        (["--file", "missing.jsonl"], "missing.jsonl: It cannot be read"),
    ],
)
def test_a_mistake_exits_2_with_its_cause(run_here, arguments, cause):
    done = run_here("solve", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith(cause)


@pytest.mark.parametrize(
    ("change", "error", "cause"),
    [
        ({"hands": "AQ.2.."}, MalformedError, "two hands"),
        ({"hands": ["AS", 3]}, MalformedError, "Expected a list"),
        ({"hands": ["AA...", "KQ..."]}, MalformedError, "there twice"),
        ({"hands": ["AQ.2..", "K3..."]}, IllegalError, "3 and 2 cards"),
        ({"hands": ["AKQJT98765432.A..", "..AKQJT98765432.A"]}, IllegalError, "at most 13"),
        ({"led": "5D"}, IllegalError, "one card fewer"),
        ({"led": "4D"}, IllegalError, "cannot still be in a hand"),
        ({"led": 4}, MalformedError, "not a card"),
        ({"hands": ["BJ", "AS"]}, MalformedError, 'The big joker is not in the deck "standard"'),
        ({"deck": "jokers"}, MalformedError, '2♥ is not in the deck "jokers"'),
        ({"hands": ["AS", ""], "led": "LJ"}, MalformedError, "The little joker is not in the deck"),
        ({"hands": ["AS KS", "AH"], "led": "2D", "deck": "joker-deuce-deuce"}, IllegalError, "not broken"),
        ({"deck": "tarot"}, MalformedError, "joker-deuce-deuce"),
        ({"broken": "no"}, MalformedError, "true or false"),
        ({"goal": "best"}, MalformedError, "or a list of payoffs"),
        ({"goal": [0, 1, 2]}, MalformedError, "that is 4, not 3"),
        ({"goal": [0, 1, 2, float("nan")]}, MalformedError, "finite number"),
        ({"goal": [0, 1, 2, True]}, MalformedError, "finite number"),
    ],
)
def test_an_impossible_position_is_refused(change, error, cause):
    with pytest.raises(error, match=cause):
        Problem.from_json(EXAMPLE | change)


def test_the_command_line_loads_without_numba():
    program = "import sys, spadille.cli.solve, spadille.cli.bench; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
