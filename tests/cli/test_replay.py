import json

import pytest

from spadille import Record, save_record
from tests.game.test_record import RECORD, with_hand
from tests.support.helpers import run


@pytest.fixture
def good(tmp_path):
    path = tmp_path / "good.json"
    path.write_text(json.dumps(RECORD | with_hand(timeouts=[29])))
    return path


def test_the_score_sheet_is_readable(run_here, good):
    assert run_here("replay", good).stdout.splitlines() == [
        "You against book · Duel to 300",
        "",
        "         You                              book",
        " hand    bid took points  score bags      bid took points  score bags",
        "    1      7    8    +71     71    1        6    5    -60    -60    0",
        "",
        "The match is unfinished.",
    ]


def test_moves_are_listed_with_the_numbers_that_errors_use(run_here, good):
    listing = run_here("replay", good, "--moves").stdout
    assert "  29. You   led A♥ (by the clock)\n  30. book  played 8♥: trick 1 to You" in listing


def test_json_has_a_line_for_each_file_even_a_damaged_one(good, tmp_path):
    bad = tmp_path / "bad.json"
    bad.write_text(json.dumps(RECORD | with_hand(actions="keep AS")))
    done = run("replay", good, bad, "-", "--json", typed=good.read_text())
    sheets = [json.loads(line) for line in done.stdout.splitlines()]
    assert (done.returncode, [sheet.get("scores") for sheet in sheets]) == (2, [[71, -60], None, [71, -60]])
    assert done.stderr == f'{bad}: hand 1, move 2 ("AS"): The draw is not over: keep or refuse 7♠.\n'


def test_a_name_stays_text(run_here, good):
    save_record(Record(Record.from_json(RECORD).match, ("[red]x[/]", "\x1b[2J\n")), good)
    assert run_here("replay", good).stdout.startswith("[red]x[/] against \\x1b[2J\\n ")
