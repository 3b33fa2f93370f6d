import json
import os
import signal
import subprocess
import sys

import pytest

from spadille import Match, Record, get_bot, load_record, play_out, save_record
from spadille.game.cards import STANDARD_DECK, show
from tests.support.helpers import SPADILLE, drawn, run


@pytest.fixture
def path(tmp_path):
    return tmp_path / "match.json"


def script(rules, seed):
    """A whole match against book, and the lines that seat 0 types to play it."""
    lines, book = [], get_bot("book", seed)

    def player(view):
        action = book(view)
        lines.append({"keep": "k", "refuse": "R"}.get(action, action.replace("T", "10").lower()) + "\n")
        return action

    return play_out(Match.new(rules, seed=seed), [player, book]), lines


@pytest.mark.parametrize("rules", ["duel", "honeymoon"])
def test_a_pipe_plays_a_whole_match_within_80_columns(path, rules):
    match, lines = script(rules, 1)
    done = run("play", "--rules", rules, "--seed", 1, "--save", path, typed="help\n" + "".join(lines))
    assert (done.returncode, done.stderr, load_record(path).match) == (0, "", match)
    assert "the match, " in done.stdout
    assert "\x1b" not in done.stdout
    assert max(len(line) for line in done.stdout.splitlines() if str(path) not in line) <= 80


def test_a_match_left_and_resumed_ends_as_if_it_never_stopped(run_here, path):
    match, lines = script("duel", 2)
    left = run_here("play", "--seed", 2, "--save", path, typed="".join(lines[:40]))
    assert (left.returncode, left.stdout.splitlines()[-1]) == (0, f"  spadille play --resume {path}")
    run_here("play", "--resume", path, typed="".join(lines[40:50]) + "quit\n")
    run_here("play", "--resume", path, typed="".join(lines[50:]))
    assert load_record(path).match == match


def test_a_wrong_line_gets_its_reason_and_changes_nothing(run_here, path):
    done = run_here(
        "play", "--seed", 3, "--save", path, typed="banana\nqh\nconcede\n\n" + "k" * 999 + "\nk\n"
    )
    for reason in ("is not a move", "keep or refuse 4♦", "cannot be conceded", "too long"):
        assert reason in done.stdout
    assert load_record(path).match.hand.choices(0) == ("keep",)


def test_the_terminal_shows_every_card_seen_and_no_other(run_here, path):
    done = run_here(
        "play", "--seed", 3, "--rule", "see_discard=false", "--save", path, typed="k\nr\n" * 6 + "k\n"
    )
    table = done.stdout.partition("Hand 1")[2]
    assert {card for card in STANDARD_DECK.cards if show(card) not in table} == set(
        load_record(path).match.view(0).unseen
    )


def test_undo_goes_back_to_the_start_of_the_hand_even_after_resuming(run_here, path):
    run_here("play", "--seed", 3, "--save", path, typed="k\nk\n")
    done = run_here("play", "--resume", path, typed="undo\nundo\nundo\nr\nr\nk\n")
    assert done.stdout.count("taken back") == 2
    assert "no move to take back" in done.stdout
    record = load_record(path)
    assert record.match.hand.choices(0) == ("refuse", "refuse", "keep")
    assert len(record.helped[1]) == 2


def test_a_move_that_was_taken_back_is_still_marked_after_resuming(run_here, path):
    run_here("play", "--rules", "honeymoon", "--seed", 3, "--save", path, typed="k\nk\nundo\nundo\n")
    run_here("play", "--resume", path, typed="r\nr\nr\nconcede\nk\n")
    record = load_record(path)
    assert ([len(moves) for moves in record.helped.values()], record.extras) == ([2], {})


def test_finish_plays_out_a_hand_only_once_its_score_is_settled(run_here, path):
    spades = "AS KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"
    save_record(Record(drawn(spades, spades.replace("S", "H")), bots=(None, "book")), path)
    done = run_here("play", "--resume", path, typed="finish\n13\nfinish\n")
    assert "so play on" in done.stdout
    assert "Type finish" in done.stdout
    assert load_record(path).match.scores[0] == 130


def test_conceding_and_resigning_are_recorded(run_here, path):
    done = run_here("play", "--rules", "honeymoon", "--save", path, typed="concede\nresign\n")
    match = load_record(path).match
    assert (match.scores, match.ending.by, match.winner) == ((0, 1), "resign", 1)
    assert "You resigned. Owl wins the match." in done.stdout


@pytest.mark.parametrize(
    "setting", [{"PYTHONIOENCODING": "ascii"}, {"PYTHONIOENCODING": "cp437"}, {"LC_ALL": "C"}]
)
def test_a_terminal_without_unicode_gets_plain_letters(setting):
    done = run("play", "--seed", 3, typed="qh\nk\nscore\n", env=os.environ | setting)
    assert done.stdout.isascii()
    assert "keep or refuse 4D." in done.stdout


def test_no_color_removes_every_escape_code():
    terminal = os.environ | {"FORCE_COLOR": "1", "TERM": "xterm", "NO_COLOR": ""}
    assert "\x1b[" in run("play", env=terminal).stdout
    assert "\x1b" not in run("play", env=terminal | {"NO_COLOR": "1"}).stdout


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_signal_loses_no_move(path, name):
    command = [*SPADILLE, "play", "--seed", "3", "--save", str(path)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as game:
        print("k\nr", file=game.stdin, flush=True)
        next(line for line in game.stdout if "You throw away" in line)
        game.send_signal(getattr(signal, name))
        assert ("--resume" in game.stdout.read()) == (name != "SIGKILL")
    assert load_record(path).match.hand.choices(0) == ("keep", "refuse")


def test_without_a_file_name_the_match_is_saved_in_the_data_folder(run_here, tmp_path):
    done = run_here("play", typed="k\n")
    [saved] = (tmp_path / "home" / "matches").iterdir()
    assert str(saved) in done.stdout
    assert load_record(saved).match.seed is None


def test_saving_never_overwrites_another_file(run_here, path):
    path.write_text("precious")
    done = run_here("play", "--save", path)
    assert (done.returncode, path.read_text()) == (2, "precious")


def test_a_record_never_starts_a_program(run_here, path, tmp_path):
    save_record(Record(Match.new(), bots=(None, f"cmd:touch {tmp_path}/ran")), path)
    done = run_here("play", "--resume", path)
    assert (done.returncode, (tmp_path / "ran").exists()) == (2, False)
    assert run_here("play", "--resume", path, "--bot", "novice").returncode == 0
    assert json.loads(path.read_text())["bots"] == [None, "novice"]


def test_a_resumed_match_keeps_its_rules_and_seats(run_here, path):
    save_record(Record(Match.new(first=1), ("book", "Ada"), ("book", None)), path)
    assert run_here("play", "--resume", path, "--rule", "target=5").returncode == 2
    run_here("play", "--resume", path, typed="resign\n")
    assert load_record(path).match.winner == 0


def test_under_uv_the_command_to_resume_starts_with_uv_run(path):
    assert (
        "  uv run spadille play --resume" in run("play", "--save", path, env=os.environ | {"UV": "uv"}).stdout
    )


def test_a_bid_may_be_typed_with_its_word_in_any_case(run_here, path):
    run_here("play", "--seed", 3, "--save", path, typed="k\n" * 13 + "BID 3\n")
    assert load_record(path).match.hand.bids[0] == 3
