import pytest

from spadille import IllegalError
from spadille.game.wording import time_left
from spadille.server import cleanup
from spadille.site.rule_sets import form as match_form
from spadille.site.table import store
from spadille.table.settings import DAY
from spadille.table.snapshot import snapshot
from spadille.table.unhurried import runs_out_at

HOUR = 3_600


def pass_time(club, seconds):
    """With the server running all the while."""
    club.now += seconds
    club.run(club.heartbeat.beat(club.now))
    club.run(club.sweeper.sweep())


def listing(club, seat):
    return club.run(club.matches.unfinished(club.people[seat].id))[0]


def stored_kinds(club):
    return [event.kind for event in club.run(club.database.run(store.events_after, {club.id: 0}))[club.id]]


@pytest.mark.parametrize(("days", "notice"), [(1, 12 * HOUR), (3, DAY), (7, DAY)])
def test_with_both_away_the_seat_to_move_is_reminded_once_and_then_forfeits(quick_club, days, notice):
    club = quick_club
    club.sit_down(clock=None, days=days)
    club.move(2)
    late = club.table.turn
    pass_time(club, days * DAY - notice - 1)
    assert not listing(club, late).at_risk
    pass_time(club, 1)
    assert (listing(club, late).at_risk, listing(club, 1 - late).at_risk) == (True, False)
    shown = snapshot(club.table, late, club.now)["day_clock"]
    assert shown == {"left": notice, "reminded": True, "forfeits": True}
    club.stay_down(5)
    pass_time(club, notice - 6)
    assert stored_kinds(club)[-2:] == ["move", "remind"]
    pass_time(club, 1)
    assert club.table.match.winner == 1 - late
    assert snapshot(club.table, late, club.now)["margin"] == "You ran out of time."


def test_a_move_ends_the_reminder_and_the_next_seat_has_all_its_days(club):
    club.sit_down(clock=None, days=3, newcomers=True)
    pass_time(club, 2.5 * DAY)
    assert club.table.reminded_at
    club.move()
    mine = listing(club, club.table.turn)
    assert (mine.runs_out_at, mine.reminded) == ((club.now + 3 * DAY, None), False)


def test_a_late_reminder_still_gives_full_notice_and_time_with_no_server_is_given_back(club):
    club.sit_down(clock=None, days=1)
    club.move(2)
    pass_time(club, HOUR)
    club.stay_down(9 * DAY)
    assert (runs_out_at(club.table), club.table.reminded_at) == (club.now + 23 * HOUR, None)
    pass_time(club, 5 * DAY)  # as if no sweep had reached the table
    assert runs_out_at(club.table) == club.now + 12 * HOUR
    pass_time(club, 11 * HOUR)
    club.stay_down(2 * DAY)
    assert (runs_out_at(club.table), stored_kinds(club).count("remind")) == (club.now + HOUR, 1)


def test_a_player_who_never_drew_does_not_lose_and_the_table_is_not_cleaned_up_first(quick_club):
    club = quick_club
    club.sit_down(clock=None, days=7)
    pass_time(club, 7 * DAY + 1)
    club.run(club.database.run(cleanup.remove_unused, club.now))
    assert club.table.status == "playing"
    pass_time(club, DAY)
    assert (bool(club.table.called_off), club.table.match.winner) == (True, None)


def test_nobody_claims_calls_off_or_pauses_and_a_rematch_keeps_the_days(quick_club):
    club = quick_club
    club.sit_down(clock=None, days=7)
    club.move(2)
    pass_time(club, 7 * DAY + 1)
    for kind in ("claim", "call_off", "pause"):
        with pytest.raises(IllegalError, match=r"ends by itself|cannot be paused"):
            club.ask(1 - club.table.turn, kind)
    club.ask(0, "resign")
    club.id = club.run(club.lobby.rematch(club.id, club.people[1]))
    assert (club.table.settings.days, runs_out_at(club.table)) == (7, None)


def test_a_bot_table_has_no_days(quick_club):
    quick_club.sit_down(clock=None, days=1, bot="book")
    assert quick_club.table.settings.days is None


def test_the_form_and_the_words():
    settings = match_form.settings_for(match_form.choices_in({"duel.clock": str(3 * DAY)}))
    assert (settings.clock, settings.days, settings.show_discards) == (None, 3, True)
    with pytest.raises(match_form.FormError, match="Clock"):
        match_form.settings_for(match_form.choices_in({"duel.clock": str(2 * DAY)}))
    times = [2 * DAY + 4.5 * HOUR, DAY - 5, 5.9 * HOUR, 61, -4]
    assert [time_left(time) for time in times] == ["2 days 4 h", "1 day", "5 h", "2 min", "0 min"]
