"""Rated matches, from the form to the list of players."""

import asyncio
import html
import re
from functools import partial

import pytest
from sqlalchemy import select

from spadille import Rules, get_bot
from spadille.coach.position_address import analysis_address
from spadille.game.errors import IllegalError, MalformedError
from spadille.site.frame.storage.database import StorageError
from spadille.site.frame.storage.schema import players, ratings
from spadille.site.ratings import Rating, Result, queries, restore_ratings
from spadille.site.rivals.showing import address
from spadille.site.table import BatchWriter
from spadille.table.clock import GRACE
from spadille.table.duties import VALUE_WAIT
from spadille.table.requests import grant
from spadille.table.settings import ABANDONED_DAYS, AIDS, DAY, Settings
from tests.support.club import Club, on_sqlite
from tests.support.guests import table_fields
from tests.support.visitors import Site, Visitor, words

LONG = ABANDONED_DAYS * DAY


@pytest.fixture
def site(quick_club, cleanup):
    return cleanup(Site(quick_club))


def execute(club, statement):
    return club.run(club.database.run(lambda connection: connection.execute(statement)))


def history(club, player, form="duel"):
    return club.run(club.database.run(queries.history_of, player.id, form))


def outcomes(club):
    return [[step.result.won for step in history(club, player)] for player in club.people]


def stay_up(club, seconds):
    """In one step, which is not taken for an outage."""

    async def last_alive(now, changed_at=None):
        return now

    club.heartbeat.last_alive = last_alive
    club.wait(seconds, step=seconds)


def result_of(visitor):
    return " ".join(re.sub("<[^>]+>", "", visitor.get(f"/t/{visitor.table_id}/next-step").text).split())


def rated(visitor, bot="book", form="duel", **options):
    return visitor.start("/tables", rated="true", **table_fields(form, bot, options))


def test_a_rated_match_against_a_bot_shows_on_the_table_the_result_and_you(site):
    ada = rated(Visitor(site), "random", "honeymoon")
    assert "Rated Honeymoon" in words(ada.get(f"/t/{ada.table_id}"))
    assert "Rated Honeymoon" in words(ada.get("/"))
    assert "Turn on Rated" in words(ada.get("/me"))
    while ada.table.status != "over":
        ada.move() if ada.table.match.hand else site.club.wait(VALUE_WAIT)
    (step,) = history(site.club, ada.player, "honeymoon")
    assert step.result.won
    assert f"Provisional rating: {round(step.after.points)} (+{step.change})" in result_of(ada)
    assert f"{round(step.after.points)} Honeymoon rating Provisional, after 1 match" in words(ada.get("/me"))
    assert not history(site.club, ada.player, "duel")

    ada.open(bot="random").move().move().ask("resign")
    assert "Not rated" in words(ada.get(f"/t/{ada.table_id}"))
    assert "rating" not in result_of(ada)
    assert not history(site.club, ada.player, "duel")


def test_a_rated_match_has_standard_rules_and_no_help(site):
    ada = (
        rated(Visitor(site), target=150, my_start=100, clock=30, **dict.fromkeys(AIDS, "true")).move().move()
    )
    table = ada.table
    assert table.settings == Settings(Rules.of("duel"), 30, show_discards=False, rated=True)
    assert not table.untimed
    for aid in ("hint", "blunders", "tracker", "verdicts"):
        assert "This table has no" in words(ada.get(f"/t/{table.id}/{aid}"))
    for request in ("undo", "draw_rest"):
        with pytest.raises(IllegalError, match="t this table"):
            ada.ask(request, position=table.position, hand=1)
    assert ada.post(f"/t/{table.id}/review").status_code == 400
    assert ada.post(f"/t/{table.id}/deal", hand=1, seat=0).status_code == 400
    assert ada.get(f"/t/{table.id}/record.json").json()["hands"] == []
    position = analysis_address(table.match.view(0))
    assert ada.get(position).status_code == 403
    assert ada.ask("resign").get(position).status_code == 200


@pytest.mark.parametrize(
    "change",
    [{"rules": Rules.of("duel", target=150)}, {"head_start": [5, 0]}, *({aid: True} for aid in AIDS)],
)
def test_no_other_way_in_makes_a_rated_table_with_help(change):
    with pytest.raises(MalformedError, match="A rated match has standard rules"):
        Settings.from_json({"rules": "duel", "rated": True} | change)


def test_two_on_one_device_are_never_rated(site):
    assert not Visitor(site).start("/tables", rated="true", two="yes").table.settings.rated


def test_only_one_rated_match_against_a_bot_is_open_at_a_time(site):
    ada = rated(Visitor(site))
    refused = ada.post("/tables", rated="true", bot="novice")
    assert "Finish or resign your rated match against Owl first" in words(refused)
    assert ada.post("/tables", bot="novice").status_code == 303
    assert rated(ada.ask("resign"), "novice").table.settings.rated


def test_a_friend_sees_that_it_is_rated_before_accepting(site):
    ada, bo = Visitor(site), Visitor(site)
    bo.table_id = last = ada.open().table_id
    bo.post(f"/t/{last}/accept")
    ada.ask("resign")
    challenge = f"{address(ada.player.id, bo.player.id)}/challenge"
    ada.post(challenge, form="duel", rated="true")
    offer = ada.table.rematch.table
    assert "Rated Duel" in words(bo.get("/"))
    # The finished table's button does not give the terms, so it leads to the page that does.
    assert bo.post(f"/t/{last}/rematch", offer=offer).headers["location"] == f"/t/{offer}"
    assert "challenges you Rated Duel" in words(bo.get(f"/t/{offer}"))
    bo.post(f"/t/{last}/rematch", offer=offer, read="true")
    ada.table_id = bo.table_id = offer
    assert bo.table.status == "playing"

    bo.ask("resign").post(f"/t/{offer}/rematch")
    ada.table_id = ada.post(f"/t/{offer}/rematch").headers["location"].removeprefix("/t/")
    assert (ada.table.status, ada.table.settings.rated) == ("playing", True)


@on_sqlite
@pytest.mark.parametrize("ending", ["resign", "concede", "stay away"])
def test_one_in_which_a_player_never_moved_is_called_off(club, ending):
    club.sit_down("honeymoon", clock=None, rated=True)
    club.move()
    stay_up(club, LONG) if ending == "stay away" else club.ask(0, ending, hand=1)
    assert club.table.called_off
    assert not execute(club, select(ratings)).all()


@on_sqlite
@pytest.mark.parametrize("clock", [None, 15])
def test_leaving_a_match_against_a_bot_loses_it_even_if_the_server_was_off(club, clock):
    club.sit_down(clock=clock, bot="book", rated=True)
    club.move(2)
    club.wait(70 if clock else 0)
    club.stay_down(LONG - 60)
    assert club.table.status == "playing"
    club.stay_down(60)
    assert outcomes(club) == [[False], []]


@on_sqlite
@pytest.mark.parametrize("bot", [None, "book"])
def test_a_restart_costs_a_rated_player_no_time(club, bot):
    club.sit_down(bot=bot, rated=True)
    club.move(2)
    left = club.table.deadline - club.now
    club.stay_down(30)
    assert club.table.deadline - club.now == left


def test_running_out_of_time_brings_no_good_players_move(quick_club):
    club = quick_club
    club.sit_down(rated=True)
    club.move(2)
    pups = [get_bot("novice", seed) for seed in range(20)]
    while (owls := get_bot("book")(view := club.table.match.view())) in {pup(view) for pup in pups}:
        club.move()
    stay_up(club, club.table.deadline - club.now + GRACE)
    assert club.table.match.hand.actions[-1] == pups[0](view) != owls


def test_a_pause_that_both_leave_is_called_off(quick_club):
    club = quick_club
    club.sit_down(rated=True)
    club.move(2)
    club.ask(0, "pause")
    club.ask(1, "pause")
    stay_up(club, LONG)
    assert (club.table.status, outcomes(club)) == ("over", [[], []])


def walk_out(club, seat):
    club.leave(seat)
    club.wait(5)
    club.leave(1 - seat)


def never_end_a_pause(club, seat):
    club.ask(seat, "pause")
    club.ask(1 - seat, "pause")
    club.ask(1 - seat, "resume")


def stop_moving(club, seat):
    while club.table.turn != seat:
        club.move()


@on_sqlite
@pytest.mark.parametrize(("clock", "abandon"), [(15, walk_out), (15, never_end_a_pause), (None, stop_moving)])
@pytest.mark.parametrize("seat", [0, 1])
def test_whoever_holds_up_a_match_between_people_loses_it(club, clock, abandon, seat):
    club.sit_down(clock=clock, rated=True)
    club.move(4)
    abandon(club, seat)
    stay_up(club, DAY)
    for request in ("call_off", "claim"):
        with pytest.raises(IllegalError):
            club.ask(seat, request)
    (listing,) = club.run(club.matches.unfinished(club.people[seat].id))
    assert listing.at_risk if clock else listing.runs_out_at[0] == club.table.abandoned_at
    stay_up(club, LONG)
    assert outcomes(club) == [[seat == 1], [seat == 0]]


def test_a_match_is_rated_once_whatever_fails(club):
    def crash(*_):
        raise StorageError("The server died.")

    club.sit_down(clock=None, rated=True)
    club.move(2)
    club.server[BatchWriter].listeners.append(crash)
    with pytest.raises(StorageError):
        club.ask(0, "resign")
    club.restart()
    assert (club.table.status, outcomes(club)) == ("playing", [[], []])
    club.ask(0, "resign")
    club.restart()
    club.run(club.lobby.rematch(club.id, club.people[0]))  # a later event at the same table
    assert outcomes(club) == [[False], [True]]
    # Each is rated against what the other had before the match.
    assert [history(club, player)[0].result.against for player in club.people] == [Rating(), Rating()]


def test_matches_that_end_at_once_all_count(club, database, cleanup):
    """On PostgreSQL, they end on two servers."""
    club.sit_down(clock=None, rated=True)
    ids, settings = [], club.table.settings
    for _ in range(4):
        club.move(2)
        ids.append(club.id)
        club._begin(settings, None)
    referees = [club.referee, cleanup(Club(database)).referee if club.database.shared else club.referee]
    resign = partial(grant, club.people[0].id, {"type": "resign"})

    async def all_at_once():
        await asyncio.gather(*(referees[n % 2].submit(one, resign) for n, one in enumerate(ids)))

    club.run(all_at_once())
    assert outcomes(club) == [[False] * 4, [True] * 4]
    assert all(step.change < 0 for step in history(club, club.people[0]))


def earn_a_rating(visitor, against):
    results = [Result(f"m{n}", n, n % 2 == 0, f"p{n % 5}", Rating(against, 60), True) for n in range(30)]
    visitor.club.run(visitor.club.database.run(restore_ratings, visitor.player.id, {"duel": results}))


def test_the_list_has_those_who_chose_it_under_their_public_names(club, cleanup):
    site = cleanup(Site(club))
    ada, bo, cy, di = (Visitor(site, name) for name in ("Ada", "Bo", "Cy", "Di"))
    for visitor, against in ((ada, 1000), (bo, 1200), (cy, 1100)):
        earn_a_rating(visitor, against)
    for visitor in (ada, bo, di):
        visitor.post("/players", listed="true")
    reader = Visitor(site)
    reader.token = ""

    def listed():
        page = html.unescape(words(reader.get("/players")))
        found = {page.find(one.player.public_name): one for one in (ada, bo, cy, di)}
        return [found[place] for place in sorted(found) if place >= 0]

    assert listed() == [bo, ada]
    execute(club, players.update().where(players.c.id == bo.player.id).values(taken_off=True))
    assert listed() == [ada]
    ada.post("/players", listed="false")
    assert listed() == []


def test_a_site_that_only_its_own_computer_reaches_lists_no_people(site):
    ada = Visitor(site)
    assert "List me" in words(ada.get("/players"))
    page = words(ada.get("http://127.0.0.1/players"))
    assert ("List me" in page, "best players" in page, "1555" in page) == (False, False, True)
    assert "best players" not in words(ada.get("http://127.0.0.1/me"))


def test_deleting_a_player_loses_their_match_and_forgets_their_rating(site):
    club, ada = site.club, Visitor(site)
    club.people = [ada.player, club.player()]
    club._begin(Settings(Rules.of("duel"), rated=True), None)
    club.move(2)
    ada.post("/me/delete", player=ada.player.id)
    assert outcomes(club) == [[], [True]]
    assert ada.player.id not in str(execute(club, select(ratings)).all())
