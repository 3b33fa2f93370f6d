"""Where leaving, pairing, ratings and the host's page meet."""

import asyncio
import json
import re
from contextlib import ExitStack
from pathlib import Path

import pytest

from spadille.game.finish import reason_to_finish
from spadille.server import cleanup as cleaning
from spadille.server.host_page import Office
from spadille.server.storage.database import ServerDatabase
from spadille.server.wifi.host_key import load_host_key
from spadille.site.data import leaving
from spadille.site.frame.players import FORMER_NAME, SignedOutError
from spadille.site.frame.storage import schema
from spadille.site.ratings.queries import history_of
from spadille.site.rivals.showing import address
from spadille.table.alerts import alerts
from spadille.table.duties import VALUE_WAIT
from spadille.table.opening import Plan
from spadille.table.settings import DAY, Settings
from tests.server.test_host_page import AS_HOST
from tests.site.data.test_leaving import delete, naming, new_link, rows
from tests.site.pairing.test_pairing import Seeker, pair, seat_together
from tests.site.ratings.test_rated_matches import earn_a_rating
from tests.support.club import Club, on_sqlite
from tests.support.histories import NAME, invite, play
from tests.support.visitors import Site, words

ROOT = Path(__file__).parents[3]


@pytest.fixture
def site(club, cleanup):
    site = cleanup(Site(club))
    with ExitStack() as site.tabs:
        yield site


def history(visitor, form="duel"):
    return visitor.club.run(visitor.club.database.run(history_of, visitor.player.id, form))


def test_a_request_that_was_on_its_way_cannot_seat_a_deleted_player(club, site):
    zoe, bo = Seeker(site, NAME), Seeker(site)
    invitation = bo.post("/tables", form="duel", friend=1).headers["location"].removeprefix("/t/")
    delete(zoe)
    for late in (
        club.lobby.open(zoe.player, Plan(Settings.from_json({"rules": "duel"}), "book")),
        club.lobby.accept(invitation, zoe.player),
    ):
        with pytest.raises(SignedOutError):
            club.run(late)
    assert not naming(club, zoe.player.id, NAME)
    assert Seeker(site).post(f"/t/{invitation}/accept").status_code == 303


@on_sqlite
def test_a_match_that_begins_during_a_deletion_is_ended_too(club, site, monkeypatch):
    zoe, bo = Seeker(site, NAME), Seeker(site)
    bo.table_id = bo.post("/tables", form="duel", friend=1).headers["location"].removeprefix("/t/")
    zoe.post("/tables", form="duel", friend=1)
    end = leaving._end

    async def end_while_she_accepts(*arguments):
        await club.lobby.accept(bo.table_id, zoe.player)
        monkeypatch.undo()
        await end(*arguments)

    monkeypatch.setattr(leaving, "_end", end_while_she_accepts)
    delete(zoe)
    assert (bo.table.status, bo.table.record.players[1]) == ("over", FORMER_NAME)


def test_a_review_that_was_being_begun_does_not_keep_a_deleted_name(club, site, monkeypatch):
    zoe, bo = Seeker(site, NAME), Seeker(site)
    invite(bo, zoe)
    play(zoe, 2)
    bo.ask("resign")
    reading, deleted = asyncio.Event(), asyncio.Event()

    async def slowly(work, *arguments):
        reading.set()
        await deleted.wait()
        return work(*arguments)

    async def begin():
        job = asyncio.create_task(club.progress.step())
        await reading.wait()
        return job

    async def finish(job):
        deleted.set()
        await job

    monkeypatch.setattr(club.server.host.background, "run", slowly)
    job = club.run(begin())
    delete(zoe)
    club.run(finish(job))
    assert not naming(club, NAME)
    club.run(club.progress.step())
    assert [FORMER_NAME in row.record["players"] for row in rows(club, schema.reviews)] == [True]


@pytest.mark.parametrize("pace", [{}, {"days": "yes"}])
def test_a_listed_stranger_who_leaves_a_rated_match_loses_it_and_is_shown_nowhere(club, site, pace):
    zoe, bo = Seeker(site, NAME), Seeker(site)
    first, second = seat_together(club, zoe, bo, **pace)
    first.move(), second.move()
    earn_a_rating(zoe, 1000)
    zoe.post("/players", listed="true")
    signs = zoe.player.id, zoe.player.public_name, NAME
    assert signs[1] in words(bo.get("/players"))

    assert delete(zoe).status_code == 200
    assert not naming(club, *signs)
    assert [(step.result.won, step.result.paired) for step in history(bo)] == [(True, True)]
    table, rivalry = f"/t/{bo.table_id}", address(bo.player.id, leaving.former_id(zoe.player.id))
    pages = ["/", "/me", "/me/data", "/players", "/rivals", rivalry, table, f"{table}/next-step"]
    answers = [bo.get(page) for page in pages]
    assert {answer.status_code for answer in answers} == {200}
    shown = [answer.text for answer in answers] + [json.dumps(bo.listen(f"{table}/live"))]
    shown.append(json.dumps(bo.review(bo.post(f"{table}/review").headers["location"])))
    assert [sign for sign in signs if sign in " ".join(shown)] == []
    told = [alert.title for alert in alerts(bo.table) if alert.player == bo.player.id]
    assert told == ([f"You beat {FORMER_NAME}"] if pace else [])


@on_sqlite
def test_one_who_leaves_while_being_asked_costs_the_other_nothing(club, site):
    zoe, bo = Seeker(site).look(), Seeker(site).look()
    pair(club)
    zoe.yes(), bo.yes()
    delete(zoe)
    pair(club)
    assert (zoe.state, bo.state, rows(club, schema.tables)) == ("gone", "waiting", [])


def test_the_host_takes_a_player_off_the_list_and_out_of_pairing_and_puts_them_back(club, site):
    club.server[Office].key = "key"
    ada, bo = Seeker(site), Seeker(site)
    earn_a_rating(ada, 1000)
    ada.post("/players", listed="true")
    name = ada.player.public_name
    found = bo.request("GET", "/host", params={"find": name}, headers=AS_HOST).text
    form = {"player": re.search(r'name="player" value="(\w+)"', found)[1]}
    ada.look(), bo.look()
    pair(club)

    bo.request("POST", "/host/players", data=form | {"off": 1}, headers=AS_HOST)
    pair(club)
    assert (ada.state, bo.state, ada.post("/opponent").status_code) == ("gone", "waiting", 403)
    ada.post("/players", listed="true")
    assert name not in words(bo.get("/players"))
    assert "host has taken you off" in words(ada.get("/players"))

    bo.request("POST", "/host/players", data=form, headers=AS_HOST)
    ada.look()
    pair(club)
    assert (name in words(bo.get("/players")), ada.state, bo.state) == (True, "asked", "asked")


def test_the_hosts_key_is_on_the_containers_volume_where_the_docs_look_for_it(tmp_path, monkeypatch):
    image = (ROOT / "Dockerfile").read_text("utf-8").rpartition("\nFROM ")[2]
    home, volume, start = (re.search(rf"{key}(\S+)", image)[1] for key in ("_HOME=", "VOLUME ", "WORKDIR "))
    typed = re.search(
        r"docker compose exec spadille cat (\S+)", (ROOT / "docs/hosting.md").read_text("utf-8")
    )
    monkeypatch.setenv("SPADILLE_HOME", f"{tmp_path}{home}")
    assert load_host_key() == Path(f"{tmp_path}{start}", typed[1]).read_text() == load_host_key()
    assert home == volume
    assert f"- data:{volume}\n" in (ROOT / "compose.yaml").read_text("utf-8")


@on_sqlite
def test_a_browser_that_becomes_another_player_leaves_no_seat_to_be_paired_with(club, site):
    phone, laptop = Seeker(site), Seeker(site)
    phone.post("/opponent", days="yes")
    phone.post("/me", link=phone.token)
    assert len(rows(club, schema.seats)) == 1
    phone.post("/me", link=laptop.token)
    laptop.post("/opponent", days="yes")
    pair(club)
    assert rows(club, schema.tables) == []


@on_sqlite
def test_a_result_does_not_offer_to_replace_a_seat_that_is_open(club, site):
    ada, _ = seat_together(club, Seeker(site), Seeker(site))
    ada.ask("resign")
    assert "Find another opponent" in words(ada.get(f"/t/{ada.table_id}"))
    ada.post("/opponent", days="yes")
    shown = words(ada.get(f"/t/{ada.table_id}"))
    assert ("Find another opponent" in shown, "Your seat is open" in shown) == (False, True)


@on_sqlite
def test_a_seat_outlasts_a_replaced_link_and_a_visitors_first_week(club, site):
    ada = Seeker(site)
    club.now += DAY / 2
    ada.post("/opponent", days="yes")
    ada.token, receipt = new_link(ada)
    ada.post("/me/sign-out-others", receipt=receipt)
    club.now += 6.75 * DAY
    bo = Seeker(site)
    club.run(club.database.run(cleaning.remove_unused, club.now))
    bo.post("/opponent", days="yes")
    pair(club)
    assert ada.get("/opponent").headers["location"].startswith("/t/")


@on_sqlite
def test_finishing_the_hand_that_decides_a_rated_match_rates_it(club, site):
    ada = Seeker(site).start("/tables", rated="true", form="honeymoon", bot="random")
    while (table := ada.table).status != "over":
        if not table.match.hand:
            club.wait(VALUE_WAIT)
        elif table.match.phase == "play" and reason_to_finish(table.match.view()):
            ada.ask("finish", position=table.position)
        else:
            ada.move()
    assert (table.leap, [step.result.won for step in history(ada, "honeymoon")]) == ("finish", [True])
    review = ada.post(f"/t/{ada.table_id}/review").headers["location"].partition("?")[0]
    assert not ada.start(f"{review}/retry", hand=1, move=3).table.settings.rated


def test_players_of_the_last_release_are_paired_rated_and_deleted_on_postgres(postgres, cleanup):
    release = ROOT / "tests/released/0.2"
    with cleanup(ServerDatabase(postgres)).engine.begin() as connection:
        connection.connection.cursor().execute((release / "site.postgres.sql").read_text("utf-8"))
    club = cleanup(Club(postgres))
    club.now, site = 1.9e9, cleanup(Site(club))
    with ExitStack() as site.tabs:
        host, guest = people = Seeker(site), Seeker(site)
        tokens = json.loads((release / "expected.json").read_text("utf-8"))["tokens"]
        for one, token in zip(people, tokens, strict=True):
            one.token, one.player = token, club.run(club.players.find(token))
        for one in seat_together(club, host, guest):
            one.move()
        assert "unreadable" not in host.get("/me/data").json()
        assert delete(host).status_code == 200
        assert [step.result.won for step in history(guest)] == [True]
        assert not naming(club, host.player.id, host.player.name)
