import asyncio
from contextlib import closing
from functools import partial
from threading import Thread

import pytest

from spadille import IllegalError, MalformedError, Record, Rules
from spadille.server import bot_pool
from spadille.site.table import NoTableError, lobby
from spadille.site.table.rooms import Viewer
from spadille.table.opening import Plan
from spadille.table.requests import StaleError, grant
from spadille.table.settings import Settings, clean_name
from spadille.table.snapshot import snapshot
from tests.support.club import Club

DUEL = Settings(Rules.of("duel"))


def test_a_repeated_or_late_move_changes_nothing(club):
    club.sit_down()
    seat = club.table.match.turn
    club.move(2)
    with pytest.raises(StaleError):
        club.ask(seat, "move", position=1, action="keep")
    assert club.table.position == 3


def test_a_seat_cannot_move_for_the_other(club):
    club.sit_down()
    with pytest.raises(IllegalError, match="not your turn"):
        club.ask(1 - club.table.match.turn, "move", position=1, action="keep")


def test_a_resignation_is_never_stale_but_a_concession_names_its_hand(club):
    club.sit_down("honeymoon")
    club.ask(0, "concede", hand=1)
    club.wait(8)
    with pytest.raises(StaleError):
        club.ask(0, "concede", hand=1)
    club.ask(1, "resign", position=0)
    assert (club.table.match.scores, club.table.match.winner) == ((0, 1), 0)


def test_the_stored_events_fold_to_the_same_table(club):
    club.sit_down(bot="novice")
    club.move(20)
    club.wait(40)
    before = club.table
    club.restart()
    assert club.table == before


def test_two_servers_on_one_database_settle_a_race_by_the_unique_key(club, database):
    club.sit_down()
    seat = club.table.match.turn
    with closing(Club(database)) as other:
        other.id, other.people = club.id, club.people

        def decide_while_the_other_commits(table, now):
            event = grant(
                club.people[seat].id, {"type": "move", "position": 1, "action": "refuse"}, table, now
            )
            racer = Thread(target=other.move)
            racer.start()
            racer.join()
            return event

        with pytest.raises(StaleError):
            club.run(club.referee.submit(club.id, decide_while_the_other_commits))
    assert club.table.match.hand.actions == ("keep",)


def test_a_page_hears_of_a_move_made_through_another_server(club, database):
    club.sit_down()
    heard = []

    async def watch(other):
        async with club.referee.subscribe(
            club.id, Viewer(None, lambda table, _: heard.append(table.position))
        ):
            await asyncio.to_thread(other.move)
            await club.rooms.catch_up()

    with closing(Club(database)) as other:
        other.id, other.people = club.id, club.people
        club.run(watch(other))
    assert heard == [1, 2]


def test_a_bots_move_that_a_crash_cut_off_is_swept_up(club):
    club.sit_down(bot="book")
    club.move(settle=False)
    assert club.table.match.turn == 1
    club.stay_down(10)
    assert club.table.match.turn == 0


def test_a_bot_that_fails_leaves_no_table_hanging(club, monkeypatch, caplog):
    monkeypatch.setattr(bot_pool, "concedes", lambda *_: 1 / 0)
    club.sit_down(bot="novice")
    club.move()
    assert (club.table.match.turn, "novice failed" in caplog.text) == (0, True)


def test_both_players_values_go_into_the_deal_and_cannot_be_changed(club):
    club.sit_down()
    club.ask(0, "value", hand=2, value="a" * 64)
    for hand in (1, 2, 3):
        with pytest.raises(StaleError):
            club.ask(0, "value", hand=hand, value="b" * 64)
    assert Record.from_json(club.table.record.to_json()).deals[1].values == ("0" * 64, "1" * 64)


def test_an_absent_browser_holds_up_no_deal(club):
    club.sit_down("honeymoon")
    club.ask(0, "value", hand=2, value="a" * 64)
    club.wait(8)
    club.ask(1, "concede", hand=1)
    assert club.table.record.deals[2].values == ("a" * 64, None)


def test_the_first_to_accept_gets_the_seat(club):
    host, *guests = [club.player() for _ in range(4)]
    club.id = club.run(club.lobby.open(host, Plan(DUEL)))

    async def rush():
        await asyncio.gather(*[club.lobby.accept(club.id, player) for player in (host, *guests)])

    club.run(rush())
    # On PostgreSQL the guests are looked up in several threads, so any of them may be the first.
    [seated] = [guest for guest in guests if guest.id in club.table.players]
    club.run(rush())
    assert (club.table.players, club.table.event_count) == ((host.id, seated.id), 3)


def test_a_rematch_is_kept_for_the_opponent_and_keeps_the_head_start_with_its_owner(club):
    club.sit_down(head_start=(100, 0))
    with pytest.raises(IllegalError, match="finished match"):
        club.run(club.lobby.rematch(club.id, club.people[0]))
    club.ask(0, "resign")
    again = partial(club.lobby.rematch, club.id)
    club.id = club.run(again(club.people[1]))
    club.run(club.lobby.accept(club.id, club.player()))
    assert club.run(again(club.people[0])) == club.id
    assert (club.table.players, club.table.match.scores) == ((club.people[1].id, club.people[0].id), (0, 100))


def test_an_invitation_expires_and_a_played_match_is_kept(club):
    club.sit_down(clock=None)
    invitation = club.run(club.lobby.open(club.player(), Plan(DUEL)))
    club.stay_down(7 * 86_400 - 1)
    assert club.run(club.referee.table(invitation))
    club.stay_down(2)
    club.run(club.lobby.withdraw(club.table))
    with pytest.raises(NoTableError):
        club.run(club.referee.table(invitation))
    assert club.table.status == "playing"


def test_idle_tables_leave_memory_and_come_back_whole(club):
    club.sit_down(clock=None)
    before = club.table
    club.wait(61)
    assert not list(club.rooms)
    assert club.table == before


def test_a_server_has_a_limit_on_open_tables(club, monkeypatch):
    monkeypatch.setattr(lobby, "MAX_ACTIVE", 1)
    club.sit_down()
    with pytest.raises(lobby.LimitError, match="limit of 1 open"):
        club.run(club.lobby.open(club.player(), Plan(DUEL)))


def test_a_players_record_is_kept_against_each_bot_and_friend(club):
    club.sit_down(bot="book")
    club.ask(0, "resign")
    records = [club.record_of(player.id) for player in club.people]
    host, guest = (player.public_name for player in club.people)
    assert records == [{"Owl": (0, 1), guest: (0, 1)}, {host: (1, 0)}]


def test_discards_are_on_show_by_default_only_where_there_is_no_clock():
    duel, honeymoon = (Settings.from_json({"rules": rules}) for rules in ("duel", "honeymoon"))
    assert (duel.clock, duel.show_discards, honeymoon.clock, honeymoon.show_discards) == (
        15,
        False,
        None,
        True,
    )


def test_a_name_is_one_short_harmless_line():
    assert clean_name("  Zoë\n\t\u202e<b>\x00 ") == "Zoë <b>"
    with pytest.raises(MalformedError, match="24"):
        clean_name("x" * 25)


def test_a_rematch_that_was_taken_back_or_played_out_can_be_asked_for_again(club):
    club.sit_down()
    club.ask(0, "resign")
    again = partial(club.lobby.rematch, club.id)
    first = club.run(again(club.people[1]))
    club.run(club.lobby.cancel(first, club.people[1].id))
    assert club.table.rematch is None
    club.id = club.run(again(club.people[1]))
    club.run(again(club.people[0]))
    assert club.table.record.players == (club.people[1].public_name, club.people[0].public_name)
    club.ask(0, "resign")
    assert club.run(again(club.people[0])) not in (first, club.id)


def test_two_who_ask_for_a_rematch_at_once_meet_at_one_table(club):
    club.sit_down()
    club.ask(0, "resign")

    async def both():
        return await asyncio.gather(*[club.lobby.rematch(club.id, one) for one in club.people])

    club.id, other = club.run(both())
    assert (other, club.table.status) == (club.id, "playing")
    assert [len(club.run(club.matches.unfinished(one.id))) for one in club.people] == [1, 1]


def test_a_snapshot_says_when_a_bid_is_made_or_set_and_what_sandbags_have_cost(quick_club):
    club = quick_club
    club.sit_down(Rules.of(bag_limit=1, bag_penalty=7), clock=None, bot="book")
    seen = []
    while not club.table.match.results:
        club.move(1)
        seen.append(snapshot(club.table, 0, club.now)["contracts"])
    result = club.table.match.results[0]
    assert seen[0] == [None, None]
    assert seen[-1] == [
        {"state": "made" if tally.contract > 0 else "set", "penalty": 7 * tally.overtricks}
        for tally in result.tallies
    ]
    for seat in (0, 1):
        assert {pair[seat]["state"] for pair in seen if pair[seat]} <= {"open", seen[-1][seat]["state"]}
