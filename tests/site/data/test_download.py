"""What a server's file holds, and what it must not."""

import json
import re

import pytest

from spadille import Record
from spadille.site.frame.storage.schema import events
from tests.support.histories import FRIEND, NAME, history, invite, play, play_the_daily_deal
from tests.support.visitors import Site, Visitor, todays_deal


@pytest.fixture
def site(quick_club, cleanup):
    return cleanup(Site(quick_club))


def by_id(visitor):
    return {match["id"]: match for match in visitor.get("/me/data").json()["matches"]}


def table_at(club, table_id):
    return club.run(club.referee.table(table_id))


def test_it_holds_every_match_set_and_puzzle_and_no_secret(site):
    made, club = history(site), site.club
    made.zoe.post("/tables", form="duel", friend=1)
    answer = made.zoe.get("/me/data")
    file, matches = answer.json(), by_id(made.zoe)
    assert set(matches) == {made.as_guest, made.bot_over, made.bot_in_play, made.daily, made.friend_in_play}
    assert (file["rule_sets"][0]["name"], len(file["puzzles"]["repeats"])) == ("Ours", 1)
    assert (matches[made.as_guest]["seats"], matches[made.as_guest]["record"]["players"]) == (
        [1],
        [FRIEND, NAME],
    )

    secrets = [made.bo.player.id, made.zoe.token, str(todays_deal(club).seed)]
    for table_id, match in matches.items():
        table = table_at(club, table_id)
        assert (
            Record.from_json(match["record"]).to_json() == made.zoe.get(f"/t/{table_id}/record.json").json()
        )
        secrets.append(table.next_deal.secret)
        if table.status == "playing":
            secrets += [" ".join(table.match.hand.stock[:4]), table.record.deals[table.hands_dealt].secret]
    assert len(secrets) == 12
    assert [secret for secret in secrets if secret in answer.text] == []


def test_a_daily_deal_that_is_not_played_out_shows_no_cards(site):
    player = Visitor(site)
    table_id = play_the_daily_deal(player, hands=1)
    deal, text = todays_deal(site.club), player.get("/me/data").text
    assert [sign for sign in (*(stock[:14] for stock in deal.stocks), str(deal.seed)) if sign in text] == []
    assert by_id(player)[table_id]["elsewhere"]


def test_an_opponents_draws_out_of_turn_leave_no_trace(site):
    people = Visitor(site), Visitor(site)
    invite(*people)
    play(people[0], 2)
    waiting, moving = people[1 - people[0].table.turn], people[people[0].table.turn]
    before = moving.get("/me/data").text
    site.club.now += 5
    waiting.ask("move", position=waiting.table.position, action="keep")
    assert waiting.table.ahead.choices
    assert moving.get("/me/data").text == before


def test_a_damaged_match_is_named_and_the_rest_is_given(site):
    player, club = Visitor(site), site.club
    damaged, sound = (player.open("honeymoon", "book").table_id for _ in range(2))
    harm = events.update().where(events.c.table_id == damaged, events.c.number == 2).values(kind="?")
    club.run(club.database.run(lambda connection: connection.execute(harm)))
    file = player.get("/me/data").json()
    assert ([match["id"] for match in file["matches"]], file["unreadable"]) == ([sound], [damaged])


def test_a_server_restores_nothing(site):
    player = Visitor(site)
    assert (
        player.request("POST", "/me/data", content=json.dumps(player.get("/me/data").json())).status_code
        == 405
    )
    assert "Restore" not in player.get("/me").text


def test_the_privacy_page_is_short(site):
    text = re.search(r"<main.*</main>", Visitor(site).get("/privacy").text, re.DOTALL)[0]
    assert 100 < len(re.sub(r"<[^>]+>", " ", text).split()) < 200
