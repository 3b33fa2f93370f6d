"""Deleting a player, and replacing a private link."""

import json

import pytest
from sqlalchemy import JSON, String, select

from spadille.server.cleanup import remove_unused
from spadille.server.guard import COOKIE
from spadille.site.data import leaving
from spadille.site.frame.players import FORMER_NAME
from spadille.site.frame.storage import schema
from spadille.site.frame.storage.database import StorageError
from spadille.site.frame.storage.schema import GOES, STAYS, metadata
from spadille.site.rivals.showing import address
from tests.support.club import Club
from tests.support.guests import Pair, Server
from tests.support.histories import FRIEND, NAME, history, invite, play, released_host, seated_at
from tests.support.visitors import Site, Visitor, words

# Each column of text or JSON is here, or says in the schema what becomes of it when its player leaves.
CLEANED_BY_HAND = {
    "events": "data",
    "reviews": "record",
    "shared_deals": "setup",
    "tables": "host_name guest_name",
}
NAMES_NOBODY = {
    "answers": "topic",
    "attempts": "deal table_id target",
    "declines": "id kind title sides",
    "events": "table_id kind",
    "finished": "table_id review_id summary mistakes",
    "job_errors": "queue error",
    "more_tokens": "token_hash",
    "outbox": "subscription table_id key",
    "passkey_challenges": "id state",
    "passkeys": "id credential",
    "proposals": "id kind title sides",
    "push_keys": "private public for_browsers",
    "ratings": "form match",
    "results": "id kind title",
    "retired_tokens": "token_hash",
    "review_players": "review_id",
    "reviewed_hands": "review_id decisions",
    "reviews": "id",
    "seats": "form state offer",
    "shared_deals": "id",
    "tables": "id status title bot",
    "targets": "deal key record",
    "uploads": "review_id",
    "walkouts": "table_id",
}
WHOLLY_A_PLAYERS = {"players", "rule_sets", "students", "subscriptions"}
DECLARED = {
    column for table in metadata.sorted_tables for column in table.columns if column.info in (GOES, STAYS)
}


def test_every_column_that_can_name_a_player_says_what_becomes_of_it():
    undecided = [
        str(column)
        for name, table in metadata.tables.items()
        for column in table.columns
        if isinstance(column.type, String | JSON)
        and column not in DECLARED
        and column.name not in f"{CLEANED_BY_HAND.get(name, '')} {NAMES_NOBODY.get(name, '')}".split()
        and not (name in WHOLLY_A_PLAYERS and any(one.info == GOES for one in table.columns))
    ]
    assert undecided == []


def execute(club, statement):
    return club.run(club.database.run(lambda connection: connection.execute(statement).rowcount))


def rows(club, table):
    return club.run(club.database.run(lambda connection: connection.execute(select(table)).all()))


def naming(club, *signs):
    """The columns that hold any of these."""
    return {
        column
        for table in metadata.sorted_tables
        for row in rows(club, table)
        for column, value in zip(table.columns, row, strict=True)
        if any(sign in json.dumps(value, ensure_ascii=False) for sign in signs)
    }


def delete(visitor):
    return visitor.post("/me/delete", player=visitor.player.id)


def add_row(club, table, **values):
    """Its other columns are blank."""
    blank = {one.name: {} if isinstance(one.type, JSON) else one.type.python_type() for one in table.columns}
    execute(club, table.insert().values(blank | values))


def add_a_subscription_and_a_passkey(club, player):
    for table in (schema.subscriptions, schema.passkeys):
        add_row(club, table, player=player)


def review_of(visitor, table_id):
    return visitor.post(f"/t/{table_id}/review").headers["location"]


def entangle(made, site):
    """Offers and results in both directions, shared hands, reviews, and a row in each table of her own."""
    zoe, bo, cy, club = made.zoe, made.bo, Visitor(site, "Cy"), site.club
    seated_at(rematch := bo.post(f"/t/{made.as_guest}/rematch").headers["location"], bo)
    zoe.post(f"{rematch}/accept")
    seated_at(rematch, zoe)
    zoe.ask("resign")
    bo.post(f"{rematch}/rematch")
    with_cy = invite(zoe, cy)
    cy.ask("resign")
    zoe.post(f"/t/{with_cy}/rematch")
    zoe.post("/tables", form="duel", friend=1)
    zoe.post(f"{address(zoe.player.id, bo.player.id)}/paper", won=3, lost=1)
    cy.post(f"{address(zoe.player.id, cy.player.id)}/paper", won=3, lost=1)
    for one, other in ((zoe, bo), (cy, zoe)):
        pair = {"player": one.player.id, "rival": other.player.id}
        add_row(club, schema.hidden_rivals, **pair)
        add_row(club, schema.declines, **pair)
        add_row(club, schema.ratings, player=one.player.id, opponent=other.player.id)
    add_row(club, schema.seats, player=zoe.player.id)
    add_row(club, schema.walkouts, player=zoe.player.id, table_id=with_cy)
    add_row(club, schema.answers, player=zoe.player.id)
    add_a_subscription_and_a_passkey(club, zoe.player.id)
    zoe.post("/me/new-link", player=zoe.player.id)

    made.review = review_of(bo, made.as_guest)
    made.own_review = review_of(zoe, made.bot_over)
    review_of(zoe, made.bot_in_play)
    record = zoe.get(f"/t/{made.bot_over}/record.json").json() | {"players": [NAME, "Gran"]}
    zoe.request("POST", "/review", content=json.dumps(record))
    made.tried, made.untried, made.by_bo = (
        sharer.post(f"/t/{table_id}/deal", hand=1, seat=seat).json()["address"]
        for sharer, table_id, seat in (
            (zoe, made.bot_over, 0),
            (zoe, made.bot_in_play, 0),
            (bo, made.as_guest, 1),
        )
    )
    cy.start(made.tried).play()
    return cy


def test_nothing_names_a_deleted_player_and_opponents_keep_what_is_theirs(club, database, cleanup):
    site = cleanup(Site(club))
    made = history(site)
    zoe, bo, cy = made.zoe, made.bo, entangle(made, site)
    assert naming(club, zoe.player.id) >= DECLARED, "give her a row with each column that can name her"
    other_server = cleanup(Club(database))
    assert NAME in other_server.run(other_server.referee.table(made.as_guest)).record.players
    (won, lost), sheet = club.record_of(bo.player.id)[NAME], bo.get(f"/t/{made.as_guest}/record.json").json()

    assert delete(zoe).status_code == 200
    assert {str(column) for column in naming(club, zoe.player.id, NAME)} == set()
    assert club.run(club.players.find(zoe.token)) is None
    assert club.record_of(bo.player.id) == {FORMER_NAME: (won + 1, lost)}  # she has resigned
    assert bo.get(f"/t/{made.as_guest}/record.json").json() == sheet | {"players": [FRIEND, FORMER_NAME]}
    assert other_server.run(other_server.referee.table(made.as_guest)).record.players[1] == FORMER_NAME
    assert bo.review(made.review)["names"] == ["You", FORMER_NAME]
    for one in (bo, cy):
        offers = club.run(club.rivalries.offers(one.player.id))
        assert (offers.challenges, offers.proposals, club.run(club.matches.unfinished(one.player.id))) == (
            [],
        ) * 3
    rivalry = address(bo.player.id, leaving.former_id(zoe.player.id))
    for visitor, page in ((bo, "/me"), (bo, rivalry), (cy, made.tried), (cy, made.by_bo)):
        assert FORMER_NAME in words(visitor.get(page)), page
    assert cy.get(f"/t/{made.as_guest}/record.json").json()["players"][1] == FORMER_NAME
    for gone in (made.untried, made.own_review, f"/t/{made.bot_over}", f"/t/{made.bot_in_play}"):
        assert bo.get(gone).status_code == 404, gone
    for offer in (f"/t/{made.as_guest}/rematch", f"{rivalry}/challenge", f"{rivalry}/paper"):
        assert bo.post(offer, won=1, lost=0).status_code == 400, offer
    assert delete(zoe).status_code == 200  # a second tap

    delete(bo), delete(cy)
    assert [rows(club, table) for table in (schema.players, schema.tables, schema.reviews)] == [[]] * 3


@pytest.fixture
def site(quick_club, cleanup):
    return cleanup(Site(quick_club))


@pytest.mark.parametrize("release", ["0.1", "0.2", "0.3"])
def test_a_player_of_a_released_database_is_deleted_whole(release, tmp_path, cleanup):
    host = released_host(release, tmp_path, cleanup)
    club = host.club
    assert schema.reviews.c.record in naming(club, host.player.name)
    delete(host)
    assert {str(column) for column in naming(club, host.player.id, host.player.name)} == set()


def test_a_review_that_does_not_say_whose_it_is_goes_with_the_second_of_its_players(site):
    zoe, bo = Visitor(site, NAME), Visitor(site, FRIEND)
    table_id = invite(zoe, bo)
    play(zoe, 2)
    review = review_of(bo.ask("resign"), table_id)
    execute(site.club, schema.review_players.delete())  # as the first release stored it
    delete(zoe)
    assert bo.review(review)["names"] == [FORMER_NAME, "You"]
    delete(bo)
    assert rows(site.club, schema.reviews) == []


def test_a_deletion_that_fails_midway_can_be_asked_for_again(site, monkeypatch):
    def fail(*_):
        raise StorageError("The disk is full.")

    zoe, bo = Visitor(site, NAME), Visitor(site)
    invite(zoe, bo)
    play(zoe, 2)
    with monkeypatch.context() as patch:
        patch.setattr(leaving, "_leave_deals", fail)
        assert delete(zoe).status_code == 503
    assert delete(zoe).status_code == 200
    assert not naming(site.club, zoe.player.id, NAME)
    assert site.club.record_of(bo.player.id) == {FORMER_NAME: (1, 0)}


def test_a_page_deletes_only_the_player_that_it_showed(site):
    zoe, bo = Visitor(site), Visitor(site)
    assert bo.post("/me/delete", player=zoe.player.id).status_code == 400
    bo.token = "signed out"
    assert delete(bo).status_code == 403
    assert len(rows(site.club, schema.players)) == 2


def new_link(visitor):
    answer = visitor.post("/me/new-link", player=visitor.player.id)
    return answer.cookies[COOKIE], answer.json()["receipt"]


def test_a_new_link_shuts_out_the_old_one_and_all_that_was_added_with_it(club, cleanup):
    site = cleanup(Site(club))
    zoe, intruder = Visitor(site), Visitor(site)
    intruder.token, intruder.player = leaked, _ = zoe.token, zoe.player
    spare, spare_receipt = new_link(intruder)
    add_a_subscription_and_a_passkey(club, zoe.player.id)

    token, receipt = new_link(zoe)
    # If the answer is lost, the browser still has its old token, and must not be locked out.
    assert zoe.post("/me/sign-out-others", receipt=receipt).status_code == 400
    zoe.token = token
    assert zoe.post("/me/sign-out-others", receipt=receipt).status_code == 200
    assert [club.run(club.players.find(one)) for one in (token, leaked, spare)] == [zoe.player, None, None]
    assert rows(club, schema.passkeys) == rows(club, schema.subscriptions) == []
    intruder.token = spare
    assert intruder.post("/me/sign-out-others", receipt=spare_receipt).status_code == 403

    # Her other browser and the intruder hold the same old token, and must not become one new player.
    intruder.token = leaked
    assert intruder.post("/me/name", name="New").cookies[COOKIE] != leaked
    assert club.run(club.players.find(leaked)) is None
    club.run(club.database.run(remove_unused, 1e12))
    assert rows(club, schema.retired_tokens) == []


@pytest.mark.slow
def test_a_new_link_closes_the_other_browsers_sockets_on_another_server(postgres, guest, cleanup):
    here, there = cleanup(Server(postgres)), cleanup(Server(postgres))
    intruder, zoe = guest(there), guest(here)
    pair = Pair(intruder, guest(there))
    lines = [pair.lines[0], intruder.connect("")]
    zoe.http.post("/me", data={"link": intruder.http.cookies[COOKIE]})
    player = zoe.http.get("/me").text.partition('data-replace="')[2].partition('"')[0]
    zoe.http.post("/me/sign-out-others", data=zoe.http.post("/me/new-link", data={"player": player}).json())
    for line in lines:
        assert "signed out" in line.hear("closed")["reason"]
        assert list(line.socket) == []
    assert (intruder.connect(pair.path).at(0)["seat"], zoe.connect(pair.path).at(0)["seat"]) == (None, 0)
    pair.lines[1].send("resign")
    assert pair.lines[1].until(lambda message: message.get("status") == "over")
