import pytest

from spadille import Match, get_bot, play_out
from spadille.cli.bench_thinking import calibration
from spadille.files.records import save_record
from spadille.game.errors import MalformedError
from spadille.game.record import Record
from spadille.lab.thinking_bench import forecasts, steps


@pytest.mark.parametrize("seed", [1, 3], ids=["drawn for nil", "under house rules"])
def test_the_last_keep_agrees_with_the_bid(seed):
    assert abs(steps("level", seed).last_keep) < 0.02


def test_each_seat_has_a_forecast_for_each_phase_of_each_hand(tmp_path, capsys):
    record = Record(play_out(Match.new({"hand_limit": 2}, seed=1), [get_bot("book")] * 2))
    found = list(forecasts(record))
    assert [one.phase for one in found] == ["draw", "bid", "play"] * 4
    assert sum(one.won for one in found) == 6
    assert sum(one.jump is not None for one in found) == 2
    save_record(record, tmp_path / "1.json")
    calibration(tmp_path)
    assert capsys.readouterr().out.count(" 50.0%          4\n") == 3


def test_a_folder_with_no_records_is_named(tmp_path):
    with pytest.raises(MalformedError, match="no record of a finished match"):
        calibration(tmp_path)
