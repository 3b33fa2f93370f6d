"""A clock starts only with both friends at the table, and whoever is kept waiting has a way out."""

from contextlib import suppress

import pytest

from spadille import IllegalError
from spadille.server.heartbeat import ATTENDANCE_WAIT
from spadille.table.alerts import alerts
from spadille.table.requests import grant
from spadille.table.snapshot import snapshot
from tests.support.club import Club

WEEK = 7 * 86_400


@pytest.fixture
def club(quick_club):
    return quick_club


def ends(club, seat):
    """How the seat can end the match now, without resigning."""
    for kind in ("claim", "call_off"):
        with suppress(IllegalError):
            grant(club.people[seat].id, {"type": kind}, club.table, club.now)
            return kind
    return None


def after_two_minutes(club, seat):
    club.wait(119, step=1.5)
    assert ends(club, seat) is None
    club.wait(1)
    return ends(club, seat)


def listing(club, seat):
    return club.run(club.matches.unfinished(club.people[seat].id))[0]


@pytest.mark.parametrize("moves", [6, 7])
def test_walking_out_of_a_guided_hand_forfeits(club, moves):
    club.sit_down(newcomers=True)
    club.move(moves)
    club.leave(1)
    assert (listing(club, 1).at_risk, listing(club, 0).may_end_at[0]) == (True, club.now + 120)
    assert snapshot(club.table, 0, club.now)["ways_out"][0] == {"after": 120, "wins": True}
    assert after_two_minutes(club, 0) == "claim"
    club.ask(0, "claim")
    assert club.table.match.winner == 0


def test_walking_out_at_the_first_summary_forfeits(club):
    club.sit_down(newcomers=True)
    club.move(54)
    club.leave(1)
    assert after_two_minutes(club, 0) == "claim"


def test_the_clock_of_the_second_hand_does_not_start_before_a_friend_who_is_away_has_moved(club):
    club.sit_down(newcomers=True)
    club.move(54)
    club.wait(9)
    gone = 1 - club.table.turn
    club.leave(gone)
    club.move()
    assert club.table.deadline is None
    club.arrive(gone)
    club.move()
    assert club.table.deadline


@pytest.mark.parametrize("moves", [0, 1])
def test_a_match_that_had_not_begun_is_called_off_and_counts_for_nobody(club, moves):
    club.sit_down(newcomers=True)
    club.move(moves)
    club.leave(1)
    assert after_two_minutes(club, 0) == "call_off"
    club.ask(0, "call_off")
    [past] = club.run(club.matches.finished(club.people[0].id, 0, 5))
    assert (past.won, club.record_of(club.people[0].id)) == (None, {club.people[1].public_name: (0, 0)})
    told = snapshot(club.table, club.table.match.turn, club.now)
    assert (told["status"], told["winner"], told["turn"], told["mine"]["legal"]) == ("over", None, None, ())
    assert told["mine"]["offer"] is None
    assert snapshot(club.table, 1, club.now)["margin"].startswith(
        f"{club.people[0].public_name} called it off"
    )
    assert club.run(club.lobby.rematch(club.id, club.people[1]))


def paused(club):
    club.sit_down()
    club.move(4)
    club.ask(0, "pause")
    club.ask(1, "pause")


def test_leaving_an_agreed_pause_calls_the_match_off(club):
    paused(club)
    club.leave(1)
    assert after_two_minutes(club, 0) == "call_off"


def test_a_friend_who_never_agrees_to_play_on_holds_nobody(club):
    paused(club)
    club.wait(130)
    assert ends(club, 0) is None
    club.ask(0, "resume")
    assert (after_two_minutes(club, 0), ends(club, 1)) == ("call_off", None)


def test_playing_on_waits_for_a_friend_who_asked_and_then_left(club):
    paused(club)
    left = club.table.clock.starts_at + 15 - club.now
    club.ask(0, "resume")
    club.leave(0)
    club.ask(1, "resume")
    club.wait(60)
    assert club.table.deadline is None
    club.arrive(0)
    assert club.table.deadline == club.now + left + 2


def walked_out(club):
    """Seat 1 has left, and the clock has moved for it until the table paused."""
    club.sit_down()
    club.move(2)
    club.leave(1)
    while not club.table.clock.paused:
        club.wait(1) if club.table.turn == 1 else club.move()


def test_coming_back_to_an_empty_table_starts_no_clock_and_wins_nothing(club):
    walked_out(club)
    club.leave(0)
    club.arrive(1)
    club.ask(1, "resume")
    assert (after_two_minutes(club, 1), ends(club, 0), club.table.deadline) == (None, None, None)
    assert (listing(club, 0).at_risk, listing(club, 0).my_turn) == (False, True)
    assert listing(club, 1).may_end_at[0] == club.now - 120 + WEEK


@pytest.mark.parametrize(("stay", "ending"), [(5, "claim"), (125, "call_off")])
def test_coming_back_in_time_to_an_empty_table_counts_only_for_one_who_then_waits(club, stay, ending):
    walked_out(club)
    club.leave(0)
    club.arrive(1)
    club.ask(1, "resume")
    club.wait(stay, step=1.5)
    club.leave(1)
    club.arrive(0)
    assert after_two_minutes(club, 0) == ending


def test_the_clock_stops_when_the_one_who_walked_out_returns_to_nobody(club):
    club.sit_down()
    club.move(2)
    club.leave(1)
    club.wait(5)
    club.leave(0)
    club.arrive(1)
    club.wait(120, step=1.5)
    assert (club.table.deadline, club.table.record.timeouts) == (None, {})


def test_leaving_to_wait_keeps_the_claim(club):
    walked_out(club)
    club.leave(0)
    club.wait(120)
    club.arrive(0)
    assert ends(club, 0) == "claim"


def test_after_a_long_wait_a_page_left_open_starts_no_clock(club):
    walked_out(club)
    club.wait(120)
    club.arrive(1)
    club.ask(1, "resume")
    assert (club.table.deadline, ends(club, 0), ends(club, 1)) == (None, "claim", None)
    club.move(2)
    assert (bool(club.table.deadline), ends(club, 0)) == (True, None)


def test_looking_in_for_a_moment_does_not_turn_a_loss_into_no_result(club):
    club.sit_down(newcomers=True)
    club.move(6 + club.table.turn)
    club.leave(1)
    club.wait(130)
    club.arrive(1)
    assert (ends(club, 0), ends(club, 1)) == ("claim", None)
    club.leave(1)
    assert ends(club, 0) == "claim"


def test_tapping_back_and_leaving_again_does_not_turn_a_loss_into_no_result(club):
    walked_out(club)
    club.wait(120, step=1.5)
    club.arrive(1)
    club.ask(1, "resume")
    club.leave(1)
    assert ends(club, 0) == "claim"


def test_whoever_walked_out_cannot_erase_the_claim_of_one_who_waits_at_home(club):
    club.sit_down()
    club.move(3 - club.table.turn)
    club.leave(1)
    club.wait(5)
    club.leave(0)
    club.wait(120, step=1.5)
    club.arrive(1)
    club.move()
    club.stay_down(2 * WEEK)
    with pytest.raises(IllegalError, match="You left play first"):
        club.ask(1, "call_off")
    club.arrive(0)
    club.ask(0, "claim")
    assert club.table.match.winner == 0


def test_one_who_waits_at_home_is_told_when_the_friend_is_back_in_time(club):
    club.sit_down()
    club.move(2)
    club.leave(1)
    club.wait(5)
    club.leave(0)
    club.arrive(1)
    assert (club.people[0].id, f"{club.people[1].public_name} is waiting for you") in [
        (a.player, a.title) for a in alerts(club.table)
    ]


def test_the_clock_never_moves_for_one_who_waits_on_their_own_turn(club):
    club.sit_down()
    club.move(2)
    waiter = club.table.turn
    club.leave(1 - waiter)
    assert (after_two_minutes(club, waiter), club.table.record.timeouts) == ("claim", {})


@pytest.mark.parametrize("order", [(1, 0), (0, 1)])
def test_a_reload_just_as_the_friend_leaves_keeps_the_claim(club, order):
    club.sit_down()
    club.move(2)
    for seat in order:
        club.leave(seat)
        club.wait(1)
    club.arrive(0)
    club.wait(120, step=1.5)
    assert ends(club, 0) == "claim"


def test_agreeing_to_the_pause_of_one_who_then_left_gives_no_claim(club):
    club.sit_down()
    club.move(2)
    club.ask(1, "pause")
    club.leave(1)
    club.ask(0, "pause")
    assert after_two_minutes(club, 0) == "call_off"


def test_a_request_to_play_on_cannot_be_wiped(club):
    paused(club)
    club.ask(0, "resume")
    with pytest.raises(IllegalError):
        club.ask(1, "decline")
    assert after_two_minutes(club, 0) == "call_off"


def test_a_reload_is_never_held_against_a_player(club):
    club.sit_down(newcomers=True)
    club.move(2)
    idler = club.table.turn
    club.leave(1 - idler)
    club.arrive(1 - idler)
    assert after_two_minutes(club, 1 - idler) == "call_off"
    club.leave(idler)
    club.wait(5)
    club.leave(1 - idler)
    club.arrive(idler)
    assert after_two_minutes(club, idler) == "call_off"


def test_reconnecting_or_asking_to_pause_holds_nobody_for_longer(club):
    club.sit_down(newcomers=True)
    club.move(2)
    idler = club.table.turn
    club.wait(100, step=1.5)
    club.leave(idler)
    club.arrive(idler)
    club.ask(idler, "pause")
    club.wait(20)
    assert ends(club, 1 - idler) == "call_off"


@pytest.mark.parametrize(("gap", "ending"), [(1, "call_off"), (5, "claim")])
def test_an_empty_table_has_no_clock_and_nobody_is_blamed_if_both_go_at_once(club, gap, ending):
    club.sit_down()
    club.move(2)
    club.leave(1)
    club.wait(gap)
    club.leave(0)
    club.wait(120, step=1.5)
    club.arrive(0)
    assert (ends(club, 0), club.table.record.timeouts) == (ending, {})


@pytest.mark.parametrize(("gap", "ending"), [(1, "call_off"), (5, "claim")])
def test_a_page_that_closes_just_after_an_outage_has_not_walked_out(club, gap, ending):
    club.sit_down(newcomers=True)
    club.move(2)
    club.now += 10
    club.wait(gap)
    club.leave(1)
    club.wait(120, step=1.5)
    assert ends(club, 0) == ending


def test_a_bot_table_that_the_clock_has_paused_is_listed_as_the_players_turn(club):
    club.sit_down(bot="book")
    club.move(2)
    club.wait(70)
    assert (club.table.clock.paused, listing(club, 0).my_turn) == (True, True)


def test_a_rematch_that_its_host_has_left_starts_no_clock(club):
    club.sit_down()
    club.ask(0, "resign")
    old = club.id
    club.id = club.run(club.lobby.rematch(old, club.people[0]))
    club.run(club.lobby.rematch(old, club.people[1]))
    club.arrive(1)
    club.wait(9)
    club.move(club.table.turn)
    club.leave(1)
    club.arrive(0)
    club.move()
    assert (after_two_minutes(club, 0), club.table.record.timeouts) == ("call_off", {})


def test_a_friend_who_does_not_return_after_an_outage_loses_nothing(club):
    club.sit_down()
    club.move(2)
    club.stay_down(600, pages_return=False)
    club.arrive(0)
    assert (after_two_minutes(club, 0), club.table.record.timeouts) == ("call_off", {})


def test_a_player_whose_server_died_is_missed_by_another_and_not_blamed(club, cleanup):
    club.sit_down()
    club.move(2)
    club.wait(1)
    other = cleanup(Club(str(club.database.backend.path)))
    other.id, other.people, other.now = club.id, club.people, club.now
    other.arrive(0)
    other.wait(1 + ATTENDANCE_WAIT)
    assert (other.table.attendance.away, other.table.deadline) == ({1}, None)
    other.wait(120, step=1.5)
    assert ends(other, 0) == "call_off"


def test_with_no_clock_the_one_who_waits_can_call_it_off_after_a_week(club):
    club.sit_down(clock=None)
    club.move(3)
    waiter = 1 - club.table.turn
    assert listing(club, waiter).may_end_at == (club.now + WEEK, None)
    club.stay_down(WEEK - 1)
    assert ends(club, waiter) is None
    club.stay_down(1)
    assert (ends(club, waiter), ends(club, 1 - waiter)) == ("call_off", None)


def test_against_a_bot_there_is_nothing_to_claim(club):
    club.sit_down(bot="book")
    club.stay_down(WEEK - 60)
    assert ends(club, 0) is None
