"""Time that was not the player's is not charged, and the clock's moves are the player's to know."""

import asyncio

import pytest

from spadille.server import heartbeat
from spadille.site.table import store
from spadille.table.requests import StaleError
from spadille.table.snapshot import snapshot
from tests.table.test_clock import left, start_the_clock


def test_a_pause_asked_for_while_the_server_was_stopped_costs_no_time(club):
    seat = start_the_clock(club)
    club.wait(5)
    club.now += 30
    club.ask(1 - seat, "pause")
    club.wait(1)
    assert (left(club), club.table.record.timeouts) == (9, {})


@pytest.mark.parametrize(("module", "query"), [(store, "append"), (heartbeat, "_beat"), (store, "claim_due")])
def test_a_stop_in_the_middle_of_any_write_costs_no_time(club, monkeypatch, module, query):
    def stopping(*arguments):
        monkeypatch.undo()
        club.now += 30
        return work(*arguments)

    async def move_beside_a_sweep():
        await asyncio.gather(club.request(seat, "move", position=2, action="keep"), club.sweeper.sweep())

    club.sit_down()
    club.move()
    club.wait(3)
    seat, work = club.table.turn, getattr(module, query)
    monkeypatch.setattr(module, query, stopping)
    club.run(move_beside_a_sweep())
    club.wait(2)
    assert (left(club) >= 15, club.table.record.timeouts) == (True, {})


@pytest.mark.parametrize("restarted", [False, True])
def test_setting_the_system_clock_back_changes_no_clock_and_later_outages_are_forgiven(club, restarted):
    start_the_clock(club)
    club.wait(5)
    if restarted:
        club.stay_down(-3_600)
    else:
        club.now -= 3_600
    club.wait(0.5)
    assert 9 <= left(club) <= 10
    club.wait(left(club) - 8)
    club.stay_down(100)
    assert left(club) == 8
    club.wait(9)
    assert club.table.record.timeouts == {1: (3,)}


def test_a_table_that_was_paused_when_the_clock_was_set_back_plays_on_with_its_time(quick_club):
    club = quick_club
    start_the_clock(club)
    club.ask(0, "pause")
    club.ask(1, "pause")
    club.now -= 3_600
    club.wait(10)
    club.ask(0, "resume")
    club.ask(1, "resume")
    assert left(club) == 15 + 2
    club.move()
    assert left(club) == 15 + 2


@pytest.mark.parametrize(("bot", "seconds_left"), [("book", 10), (None, 4)])
def test_waiting_for_the_coach_is_free_against_a_bot(quick_club, bot, seconds_left):
    club = quick_club
    club.sit_down(bot=bot)
    club.move(2)
    club.wait(left(club) - 10)
    hint, tracker = club.referee.clock_held(club.table), club.referee.clock_held(club.table)
    for wait in (hint, tracker):
        club.run(wait.__aenter__())
    for wait in (hint, tracker):
        club.wait(3)
        club.run(wait.__aexit__(None, None, None))
    assert left(club) == seconds_left


def test_a_move_made_while_the_coach_works_starts_the_clock_again(quick_club):
    club = quick_club
    club.sit_down(bot="book")
    club.move(2)
    hint = club.referee.clock_held(club.table)
    club.run(hint.__aenter__())
    club.move()
    club.run(hint.__aexit__(None, None, None))
    assert (left(club), club.table.clock.holds) == (15 + 2, 0)


def test_the_clock_makes_the_bid_that_was_picked_and_tells_only_its_owner(quick_club):
    club = quick_club
    club.sit_down()
    club.move(26)
    seat = club.table.turn
    unpicked = [snapshot(club.table, reader, club.now) for reader in (1 - seat, None)]
    for bid in ("3", "13"):
        club.ask(seat, "pick", hand=1, action=bid)
    assert [snapshot(club.table, reader, club.now) for reader in (1 - seat, None)] == unpicked
    club.wait(left(club) + 1)
    assert snapshot(club.table, seat, club.now)["mine"]["missed"] == [
        {"phase": "bid", "action": "13", "offer": None}
    ]
    club.move()
    with pytest.raises(StaleError):
        club.ask(seat, "pick", hand=1, action="4")


def test_a_player_is_told_of_every_move_that_they_missed_until_they_move(quick_club):
    club, offers = quick_club, []
    seat = start_the_clock(club)
    for _ in range(2):
        offers.append(club.table.match.view().offer)
        club.wait(left(club) + 1)
        club.move()
    assert [move.offer for move in club.table.missed[seat]] == offers
    club.move()
    assert club.table.missed == ((), ())


def test_a_slow_commit_is_not_charged_though_the_heart_beats(quick_club, monkeypatch):
    def slow(*arguments):
        monkeypatch.undo()
        club.now = club.heartbeat.last = club.now + 28
        return append(*arguments)

    club, append = quick_club, store.append
    start_the_clock(club)
    monkeypatch.setattr(store, "append", slow)
    club.move()
    assert (left(club), club.table.record.timeouts) == (15 + 2, {})


def test_giving_time_back_to_many_tables_is_not_taken_for_another_outage(quick_club, monkeypatch):
    def slowly(connection, changes):
        club.now += 0.04 * len(changes)
        return append(connection, changes)

    club, append, ids = quick_club, store.append, []
    for _ in range(45):
        club.sit_down(bot="random")
        club.move(2)
        ids.append(club.id)
    monkeypatch.setattr(store, "append", slowly)
    club.stay_down(30)
    counts = club.run(club.database.run(store.event_counts, ids))
    club.wait(1, step=0.5)
    assert club.run(club.database.run(store.event_counts, ids)) == counts


def test_while_the_server_recovers_a_table_gets_its_time_back_only_once(quick_club):
    club, heartbeat = quick_club, quick_club.heartbeat
    start_the_clock(club)
    club.now += 30
    heartbeat.note_awake(club.now)
    before = club.table.event_count
    for _ in range(2):
        club.move()
        for _ in range(3):
            club.now += 1
            heartbeat.note_awake(club.now)
    assert club.table.event_count == before + 3  # an outage and two moves
    club.now += 30
    heartbeat.note_awake(club.now)
    club.move()
    assert club.table.event_count == before + 5
