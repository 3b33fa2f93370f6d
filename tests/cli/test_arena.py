import json
import os
import shlex
import signal
import subprocess
import sys
import time

import pytest

from spadille import load_record
from tests.support.helpers import SPADILLE, run

SHORT = ("book", "novice", "--rule", "target=100")


def untimed(text):
    return {key: value for key, value in json.loads(text).items() if key != "milliseconds"}


def report(*arguments):
    done = run("arena", *arguments, "--json")
    assert (done.returncode, done.stderr) == (0, "")
    return untimed(done.stdout)


def test_results_follow_from_the_seed_whatever_the_workers_or_a_break(tmp_path):
    whole = report(*SHORT, "--matches", 12, "--workers", 1)
    report(*SHORT, "--matches", 4, "--resume", tmp_path / "a.json")
    assert report(*SHORT, "--matches", 12, "--workers", 3, "--resume", tmp_path / "a.json") == whole
    assert report(*SHORT, "--matches", 12, "--seed", 2)["play"] != whole["play"]


def test_it_tells_people_the_result_and_keeps_records_that_replay(tmp_path):
    said = run("arena", *SHORT, "--matches", 3, "--records", tmp_path / "kept").stdout
    for words in (
        "of 4 matches",
        "95% interval",
        "Elo",
        "contracts made",
        "bags a hand",
        "nils",
        "ms a move",
    ):
        assert words in said
    assert [load_record(path).match.over for path in (tmp_path / "kept").iterdir()] == [True] * 4


def test_sprt_stops_early_and_at_the_same_pair_with_any_workers():
    one, two = (report("book", "random", "--sprt", "--gain", 100, "--workers", n) for n in (1, 2))
    assert one == two
    assert one["sprt"]["verdict"] == "shown"
    assert one["matches"] < 100


def test_an_outside_engine_can_take_part():
    served = "cmd:" + shlex.join([*SPADILLE, "engine", "--bot", "book"])
    pairs = report(served, "book", "--rules", "honeymoon", "--matches", 4, "--workers", 1)["pairs"]
    assert pairs == {"lost": 0, "split": 2, "won": 0}


def test_an_engine_that_dies_is_named_with_the_pair():
    done = run("arena", "book", "cmd:" + shlex.join([sys.executable, "-c", "raise SystemExit(3)"]))
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("pair 1: The engine")
    assert "exit status 3" in done.stderr


@pytest.mark.skipif(os.name == "nt", reason="needs process groups")
def test_ctrl_c_prints_what_it_has_and_how_to_go_on(tmp_path):
    command = [*SPADILLE, "arena", *SHORT, "--matches", "1000000", "--json", "--records", tmp_path / "kept"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, start_new_session=True, **pipes) as arena:
        while arena.poll() is None and not (tmp_path / "kept" / "000004.json").exists():
            time.sleep(0.02)
        os.killpg(arena.pid, signal.SIGINT)
        out, complaint = arena.communicate(timeout=60)
    partial, [advice] = untimed(out), complaint.splitlines()
    assert (arena.returncode, partial["interrupted"]) == (1, True)
    more = ("--matches", partial["matches"] + 2)
    assert report(*SHORT, *more, "--resume", shlex.split(advice)[-1]) == report(*SHORT, *more)


def test_a_bot_answers_to_the_name_that_the_pages_give_it():
    assert report("Owl", "pup", "--matches", 2) == report("book", "novice", "--matches", 2)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["book", "bok"], 'no bot called "bok"'),
        (["my_bot.py", "book"], "MODULE:FUNCTION"),
        (["book", "book", "--matches", "0"], "--matches"),
        (["book", "book", "--gain", "nan"], "--gain"),
        (["book", "book", "--records", __file__], "not a folder"),
        (["book", "book", "--resume", __file__], "not valid JSON"),
        (["book", "cmd:"], "no command follows"),
    ],
)
def test_bad_input_is_refused_with_its_cause(run_here, arguments, cause):
    done = run_here("arena", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
