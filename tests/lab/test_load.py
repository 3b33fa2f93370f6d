import pytest

from spadille.lab.load import growth
from spadille.lab.load.faults import FAULTS, compare
from spadille.lab.load.harness import Waits
from spadille.lab.load.simulated_table import Log
from spadille.site.table import store
from tests.support.club import Club
from tests.support.helpers import run


def test_the_server_bench_plays_matches_beside_an_echo_and_leaves_nothing_behind(tmp_path):
    result = run("bench", "server", "--tables", 3, "--bot-tables", 0, "--pace", 0.1, "--seconds", 1)
    assert result.returncode == 0, result.stderr
    assert [result.stdout.count(words) for words in ("echo", "SQLite", "wait: median", " 0 refusals")] == [
        1,
        1,
        2,
        2,
    ]
    assert list((tmp_path / "home").iterdir()) == []


def test_the_bench_takes_only_postgresql_by_url_so_that_it_cannot_fill_a_real_file(tmp_path):
    result = run("bench", "server", "--postgres", tmp_path / "club.db")
    assert (result.returncode, (tmp_path / "club.db").exists()) == (2, False)


def test_waits_are_ranked():
    assert Waits.of([n / 1_000 for n in range(1_000, -1, -1)]) == pytest.approx((500, 990, 1_000))
    assert Waits.of([]) is None


def test_growth_times_both_sides_of_each_comparison():
    for before, after, (low, high) in growth.growth(None, stored=120, hand=2, rounds=1):
        assert 0 < low <= after / before <= high


def test_the_audit_notices_a_lost_move_a_doubled_one_and_a_hanging_table(tmp_path, cleanup):
    club = cleanup(Club(str(tmp_path / "club.db")))
    club.sit_down()
    club.move(3)
    events = club.run(club.database.run(store.events_after, {club.id: 0}))[club.id]

    def faults(events, sent, now=club.now):
        log = Log(dict.fromkeys(range(1, sent + 1), "keep"), set(range(1, sent + 1)), sent + 1)
        return [fault for fault in FAULTS if compare(club.id, events, log, now)[fault]]

    assert faults(events, 3) == []
    assert faults(events[:-1], 3) == ["moves lost"]
    assert faults([*events, events[-1]], 3) == ["moves doubled"]
    assert faults(events, 3, club.now + 60) == ["tables left hanging"]
