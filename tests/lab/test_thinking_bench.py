from random import Random

import pytest

from spadille import Match, get_bot, play_out
from spadille.cli.bench_thinking import calibration, plans
from spadille.files.records import save_record
from spadille.game.errors import MalformedError
from spadille.game.record import Record
from spadille.lab.coach_bench import promises_in_a_record
from spadille.lab.thinking_bench import forecasts, steps


@pytest.mark.parametrize("seed", [1, 3], ids=["drawn for nil", "under house rules"])
def test_the_last_keep_agrees_with_the_bid(seed):
    assert abs(steps("level", seed).last_keep) < 0.02


def test_each_seat_has_a_forecast_for_each_phase_of_each_hand(tmp_path, capsys):
    record = Record(play_out(Match.new({"hand_limit": 2}, seed=1), [get_bot("book")] * 2))
    found = list(forecasts(record, 1, Random(1)))
    assert [one.phase for one in found] == ["draw", "bid", "play", "between hands", "draw", "bid", "play"] * 2
    assert sum(one.won for one in found) == 7
    assert [round(one.after_hand) for one in found[4::7]] == [one.won for one in found[4::7]]
    assert [one.phase for one in forecasts(record, 0, Random(1))] == ["between hands"] * 2
    save_record(record, tmp_path / "1.json")
    calibration(tmp_path)
    assert capsys.readouterr().out.count("+- inf unsure\n") > 3


def test_the_plans_of_experts_late_hands_are_checked_against_what_came(tmp_path, capsys):
    start = Match.new({"target": 100, "hand_limit": 1}, seed=1)
    match = play_out(start, [get_bot("book"), get_bot("expert", 0)])
    [promised] = promises_in_a_record(record := Record(match, bots=("book", "expert")), Random(1))
    [ending] = [one for one in promised if one.plan == "end the match"]
    assert ending.kept == (ending.chance > 0.5)
    save_record(record, tmp_path / "1.json")
    plans(tmp_path)
    assert "in 1 late hands" in capsys.readouterr().out


def test_a_folder_with_no_records_is_named(tmp_path):
    with pytest.raises(MalformedError, match="no record of a finished match"):
        calibration(tmp_path)
