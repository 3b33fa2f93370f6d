"""Bots named as MODULE:FUNCTION."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from spadille import MalformedError, Match, load_record, play_out
from spadille.lab.arena.outside_bots import BotError, BotFile, load_bot, local_sources
from tests.support.helpers import FAMILY, run

DOCS = Path(__file__).parents[2] / "docs"
VIEW = Match.new(seed=1).deal().view()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The current folder, with nothing of it left imported afterwards."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield tmp_path
    for name in [name for name in sys.modules if name.startswith(("mine", "my_bot", "better_bot"))]:
        del sys.modules[name]


def installed_command(*arguments):
    """-P keeps the current folder off the path, as it is for the `spadille` script."""
    command = [sys.executable, "-P", "-m", "spadille", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)


def test_the_page_on_writing_bots_gets_the_results_that_it_shows(folder):
    page = (DOCS / "writing-bots.md").read_text("utf-8")
    for code, name in re.findall(r"(?s)```python\n(# (\S+)\n.*?)```", page):
        (folder / name).write_text(code, "utf-8")
    assert len((folder / "my_bot.py").read_text("utf-8").splitlines()) <= 15
    sessions = re.findall(r"(?s)```console\n\$ uv run spadille (.*?)\n(.*?)```", page)
    assert sessions
    for command, shown in sessions:
        done = installed_command(*shlex.split(command), "--workers", 1)
        assert (done.stdout + done.stderr).startswith(shown.removesuffix("...\n"))
    bots = [load_bot(f"{name}:choose") for name in ("my_bot", "better_bot")]
    assert (
        play_out(Match.new(FAMILY | {"hand_limit": 3}, seed=1, scores=(0, 100)), bots).hands[0].actions[0]
        == "pass"
    )


@pytest.mark.slow
def test_the_page_on_writing_bots_trains_one_that_beats_random_play(folder):
    [code] = re.findall(
        r"(?s)```python\n(# learner.py\n.*?)```", (DOCS / "writing-bots.md").read_text("utf-8")
    )
    (folder / "learner.py").write_text(code.replace("train(500)", "train(40)"), "utf-8")
    subprocess.run([sys.executable, "learner.py"], check=True)
    contest = "--rules", "honeymoon", "--matches", 100, "--workers", 1
    done = installed_command("arena", "learner:choose", "random", *contest)
    assert int(re.search(r"A won (\d+) of 100", done.stdout)[1]) >= 85


def test_what_a_bot_prints_stays_out_of_the_json_and_its_name_in_a_file_is_never_run(folder):
    code = "open('imported', 'w').close()\ndef choose(view):\n    print('hmm')\n    return view.legal[0]\n"
    (folder / "mine.py").write_text(code)
    contest = "--rules", "honeymoon", "--matches", 2, "--resume", "totals.json"
    done = installed_command("arena", "mine:choose", "book", *contest, "--json", "--records", ".")
    assert (json.loads(done.stdout)["bots"], done.stderr[:4]) == (["mine:choose", "book"], "hmm\n")
    assert load_record("000001.json").bots == ("engine", "book")

    (folder / "imported").unlink()
    record = json.loads((folder / "000001.json").read_text("utf-8"))
    (folder / "open.json").write_text(json.dumps(record | {"hands": [], "bots": [None, "mine:choose"]}))
    assert run("arena", "book", "book", *contest).returncode == 2
    assert run("play", "--resume", "open.json").returncode == 2
    assert not (folder / "imported").exists()


@pytest.mark.parametrize(
    ("name", "code", "words"),
    [
        ("mine.py:choose", "", "Write MODULE:FUNCTION"),
        ("bots/mine:choose", "", "Write MODULE:FUNCTION"),
        ("mine:", "", "Write MODULE:FUNCTION"),
        ("mines:choose", "", 'no module "mines" in '),
        ("mines.deep:choose", "", 'no module "mines.deep"'),
        ("mine:choose", "", r'no function "choose" in .*mine\.py'),
        ("mine:choose", "choose = 3", 'no function "choose"'),
        ("mine:choose", "def choose(", r"SyntaxError: .*mine\.py, line 1"),
        ("mine:choose", "\nimport lacking", r"No module named 'lacking' \(.*mine\.py, line 2\)"),
        ("mine:choose", "raise SystemExit", "cannot be imported. SystemExit"),
    ],
)
def test_a_bot_that_cannot_be_loaded_is_bad_input(folder, name, code, words):
    (folder / "mine.py").write_text(code)
    with pytest.raises(MalformedError, match=words):
        load_bot(name)


@pytest.mark.parametrize(
    ("function", "words"),
    [
        ("lambda view: random.choice([])", r"failed in the draw of hand 1\. IndexError: .*mine\.py, line 2"),
        ("lambda view: sys.exit(3)", "SystemExit: 3"),
        ("lambda: 'keep'", "takes 0 positional arguments"),
        ("lambda view: None", "returned None in the draw of hand 1. The legal moves were keep refuse."),
        ("lambda view: 'AS'", "returned 'AS'"),
    ],
)
def test_a_bot_that_goes_wrong_is_named_with_the_cause(folder, function, words):
    (folder / "mine.py").write_text(f"import random, sys\nchoose = {function}")
    with pytest.raises(BotError, match=f'^The bot "mine:choose" .*{words}'):
        load_bot("mine:choose")(VIEW)


def test_a_bot_may_be_a_method_in_a_package_and_use_any_notation(folder):
    (folder / "mine").mkdir()
    (folder / "mine" / "deep.py").write_text("class A:\n    def choose(self, view): return 'Keep'\na = A()")
    assert load_bot("mine.deep:a.choose")(VIEW) == "keep"
    assert local_sources(["mine.deep:a.choose", "book", "cmd:mine"]) == {}


def test_a_source_that_was_sent_is_run_as_it_is_now(folder):
    sent = [BotFile("mine.py", f"choose = lambda view: '{choice}'".encode()) for choice in VIEW.legal]
    assert tuple(load_bot("mine:choose", source)(VIEW) for source in sent) == VIEW.legal
