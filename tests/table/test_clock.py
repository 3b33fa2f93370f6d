import asyncio

import pytest

from spadille import IllegalError, get_bot
from spadille.table.requests import StaleError
from tests.support.club import on_sqlite


def left(club):
    return club.table.deadline - club.now


def start_the_clock(club, **table):
    club.sit_down(**table)
    club.move(2)
    club.wait(2)
    return club.table.match.turn


def let_one_seat_stay_away(club):
    away = start_the_clock(club)
    while not club.table.clock.paused:
        club.wait(1) if club.table.match.turn == away else club.move()
    return away


@on_sqlite
def test_the_clock_first_starts_when_both_seats_have_moved(club):
    club.sit_down()
    club.move()
    club.wait(60)
    assert (club.table.deadline, club.table.position) == (None, 2)
    club.move()
    assert left(club) == 15 + 2


@on_sqlite
def test_there_is_no_clock_in_a_newcomers_first_hand(club):
    club.sit_down("honeymoon", newcomers=True)
    club.move(4)
    assert club.table.deadline is None
    club.ask(0, "concede", hand=1)
    club.wait(60)
    assert (club.table.hands_dealt, club.table.deadline) == (2, None)
    club.move(2)
    assert club.table.deadline


def test_after_the_grace_book_moves_and_the_move_is_marked(club):
    start_the_clock(club)
    view = club.table.match.view()
    club.wait(15.9)
    assert club.table.position == 3
    club.wait(0.2)
    [hand] = club.table.record.to_json()["hands"]
    assert (hand["actions"].split()[2], hand["timeouts"]) == (get_bot("book")(view), [3])


@on_sqlite
def test_showing_a_trick_and_a_score_is_not_charged(club):
    club.sit_down()
    club.move(28)
    club.wait(2)
    club.move()
    assert left(club) == 15
    club.move()
    assert left(club) == 15 + 2.5
    club.wait(8)
    club.move(24)
    assert left(club) == 15 + 20
    club.move()
    assert left(club) == 15 + 20


@pytest.mark.parametrize("lag", range(12))
def test_a_move_that_races_the_deadline_counts_once(club, lag):
    seat = start_the_clock(club)
    club.wait(15.5)
    club.now += 1

    async def late_move():
        for _ in range(lag):
            await club.database.run(lambda connection: None)
        await club.request(seat, "move", position=3, action="keep")

    async def race():
        return await asyncio.gather(late_move(), club.sweeper.sweep(), return_exceptions=True)

    refusal, _ = club.run(race())
    assert club.table.position == 4
    assert isinstance(refusal, StaleError) == bool(club.table.record.timeouts)


def test_three_expiries_in_a_row_pause_the_table_until_that_player_returns(club):
    away = let_one_seat_stay_away(club)
    assert len(club.table.record.timeouts[1]) == 3
    with pytest.raises(IllegalError, match="paused"):
        club.move()
    with pytest.raises(IllegalError, match="come back"):
        club.ask(1 - away, "resume")
    club.wait(30)
    club.ask(away, "resume")
    assert left(club) >= 15


@on_sqlite
def test_a_move_of_ones_own_breaks_the_run_of_expiries(club):
    seat = start_the_clock(club)
    for expire in (True, True, False, True, True):
        club.wait(left(club) + 1) if expire else club.move()
        club.move()
    assert (club.table.clock.paused, club.table.clock.expiries[seat]) == (False, 2)


def test_a_friend_may_claim_the_match_after_two_minutes_and_no_sooner(club):
    away = let_one_seat_stay_away(club)
    club.wait(119)
    club.stay_down(600)
    with pytest.raises(IllegalError, match="two minutes"):
        club.ask(1 - away, "claim")
    club.wait(1)
    with pytest.raises(IllegalError):
        club.ask(away, "claim")
    club.ask(1 - away, "claim")
    assert club.table.record.to_json()["end"] == {"by": "forfeit", "seat": away}


@on_sqlite
def test_coming_back_in_time_ends_the_right_to_claim(club):
    away = let_one_seat_stay_away(club)
    club.wait(119)
    club.ask(away, "resume")
    club.wait(2)
    with pytest.raises(IllegalError):
        club.ask(1 - away, "claim")


@on_sqlite
def test_friends_pause_and_go_on_by_consent_and_keep_their_time(club):
    start_the_clock(club)
    club.ask(0, "pause")
    club.ask(1, "decline")
    club.wait(5)
    club.ask(1, "pause")
    assert not club.table.clock.paused
    club.ask(0, "pause")
    club.wait(100)
    club.ask(0, "resume")
    assert club.table.clock.paused
    club.ask(1, "resume")
    assert left(club) == 10 + 2


@on_sqlite
def test_a_player_pauses_a_bot_alone(club):
    club.sit_down(bot="book")
    club.ask(0, "pause")
    assert club.table.clock.paused


def test_time_in_which_no_server_ran_is_not_charged(club):
    start_the_clock(club)
    club.wait(5)
    club.stay_down(3_600)
    club.stay_down(0)
    assert (left(club), club.table.position) == (10, 3)


def test_a_table_without_a_clock_waits_for_days(club):
    club.sit_down(clock=None)
    club.move(2)
    club.stay_down(30 * 86_400)
    club.move()
    assert (club.table.position, club.table.record.timeouts) == (4, {})
