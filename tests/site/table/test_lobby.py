"""Offers that go stale, names that change, and what is left by visitors who never move."""

import pytest
from sqlalchemy import func, select

from spadille import Match, Rules, get_bot, play_out
from spadille.server import cleanup
from spadille.site.frame.storage.database import StorageError
from spadille.site.frame.storage.schema import events, players, tables
from spadille.site.table import NoTableError
from spadille.table.opening import Plan, plan_retry
from spadille.table.settings import Settings

DUEL = Settings(Rules.of("duel"))
WEEK = 7 * 86_400


def offered(club):
    """The table of a rematch that seat 0 has offered."""
    club.sit_down()
    club.ask(0, "resign")
    club.now += 1
    return club.run(club.lobby.rematch(club.id, club.people[0]))


def count(club, table):
    return club.run(club.database.run(lambda c: c.scalar(select(func.count()).select_from(table))))


def test_an_offer_is_over_once_it_is_played_and_a_stale_tap_opens_nothing(quick_club):
    club = quick_club
    next_id, old = offered(club), club.id
    club.run(club.lobby.accept(next_id, club.people[1]))
    assert club.table.rematch.state == "accepted"
    club.id = next_id
    club.ask(0, "resign")
    assert club.run(club.lobby.with_current_offer(old)).rematch is None
    assert club.run(club.lobby.rematch(old, club.people[1], next_id)) == next_id
    assert club.run(club.matches.unfinished(club.people[1].id)) == []


def test_an_offer_can_be_declined_by_the_other_player_and_made_again(quick_club):
    club = quick_club
    next_id = offered(club)
    for seat, state in ((0, "offered"), (1, "declined"), (1, "declined")):
        club.run(club.lobby.decline(club.id, club.people[seat].id, next_id))
        assert club.table.rematch.state == state
    assert club.run(club.matches.unfinished(club.people[0].id)) == []
    assert club.run(club.lobby.rematch(club.id, club.people[1], next_id)) is None
    again = club.run(club.lobby.rematch(club.id, club.people[0]))
    club.run(club.lobby.decline(club.id, club.people[1].id, next_id))
    assert club.table.rematch == (again, 0, "offered")


def test_an_offer_lapses_with_its_invitation_and_leaves_the_old_date_alone(quick_club):
    club = quick_club
    offered(club)
    ended_at = club.now - 1
    club.stay_down(WEEK + 1)
    assert club.table.rematch is None
    assert {past.changed_at for past in club.run(club.matches.finished(club.people[0].id, 0, 5))} == {
        ended_at
    }


def test_the_rematch_of_a_retry_is_a_whole_new_match(quick_club):
    club = quick_club
    before = play_out(Match.new(seed=1), [get_bot("book")] * 2).rewound(3, 0)
    club.people = [club.player()]
    club.id = club.run(club.lobby.open(club.people[0], plan_retry(before, "book")))
    club.ask(0, "resign")
    club.id = club.run(club.lobby.rematch(club.id, club.people[0]))
    match = club.table.match
    assert (match.scores, match.bags, match.rules, club.table.prearranged) == (
        (0, 0),
        (0, 0),
        before.rules,
        False,
    )


def test_a_new_name_or_none_reaches_every_open_invitation(quick_club):
    club = quick_club
    host = club.player()
    invitations = [club.run(club.lobby.open(host, Plan(DUEL))) for _ in range(2)]
    for name, shown in (("Ada", "Ada"), ("", host.public_name)):
        club.run(club.lobby.rename(host, name))
        assert [club.run(club.referee.table(each)).host_name for each in invitations] == [shown] * 2


@pytest.mark.parametrize("named", [None, 0, 1])
def test_a_player_with_no_name_is_called_the_same_in_every_rematch(quick_club, named):
    club = quick_club
    club.sit_down(clock=None)
    names = {one.id: one.public_name for one in club.people}
    if named is not None:
        club.people[named] = club.run(club.lobby.rename(club.people[named], "Ada"))
        names[club.people[named].id] = "Ada"
    for asks in (1, 1, 0, 1, 0):
        club.ask(0, "resign")
        asker = club.people[asks]
        club.id = club.run(club.lobby.rematch(club.id, asker))
        club.run(club.lobby.rename(asker, asker.name))
        club.run(club.lobby.accept(club.id, club.people[1 - asks]))
        assert dict(zip(club.table.players, club.table.record.players, strict=True)) == names


def sweep_up(club):
    while club.run(club.database.run(cleanup.remove_unused, club.now)):
        pass


def test_players_who_never_moved_leave_nothing_and_all_others_stay(club):
    club.player()
    club.sit_down(bot="book", clock=None, newcomers=True)
    unplayed = club.id
    club.sit_down(bot="book", clock=None, newcomers=True)
    club.move()
    club.now += WEEK - 1
    sweep_up(club)
    assert (count(club, players), count(club, tables)) == (5, 2)
    club.now += 2
    sweep_up(club)
    assert (count(club, players), count(club, tables), club.table.played) == (1, 1, True)
    with pytest.raises(NoTableError):
        club.run(club.referee.table(unplayed))


def test_past_the_limit_the_oldest_unplayed_go_sooner(club, monkeypatch):
    monkeypatch.setattr(cleanup, "MOST_KEPT", 2)
    for _ in range(5):
        club.now += 1
        club.sit_down(bot="book", clock=None, newcomers=True)
    sweep_up(club)
    assert count(club, tables) == 5
    club.now += 3_600
    sweep_up(club)
    assert (count(club, tables), club.table.status) == (2, "playing")


def test_the_health_check_fails_when_a_move_would_and_leaves_nothing(club):
    def rename(old, new):
        with club.database.engine.begin() as connection:
            connection.exec_driver_sql(f"ALTER TABLE events RENAME COLUMN {old} TO {new}")
        club.wait(2)

    club.wait(1)
    club.run(club.health.check())
    rename("data", "gone")
    with pytest.raises(StorageError):
        club.run(club.health.check())
    rename("gone", "data")
    club.run(club.health.check())
    club.now += 60
    with pytest.raises(StorageError, match="clocks are not running"):
        club.run(club.health.check())
    assert (count(club, tables), count(club, events)) == (0, 0)
