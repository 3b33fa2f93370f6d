"""Text that a database cannot hold is bad input, whichever way it comes in."""

import json
from urllib.parse import quote

import pytest

from spadille import SpadilleError
from spadille.game.record import Record
from spadille.site.frame.storage.database import UnstorableError
from spadille.site.rivals.showing import address
from spadille.site.table import store
from tests.support.helpers import random_match
from tests.support.visitors import Site, Visitor

TEXTS = "a\0", "a\ud800"


@pytest.mark.parametrize(("text", "named"), list(zip(TEXTS, ("U.0000", "U.D800"), strict=True)), ids=ascii)
def test_the_database_refuses_it_by_name_and_logs_no_outage(text, named, club, caplog):
    with pytest.raises(UnstorableError, match=named):
        club.run(club.database.run(store.event_counts, ["sound", text]))
    assert club.run(club.database.run(store.event_counts, ["sound"])) == {"sound": 0}
    assert not caplog.text


def test_no_request_makes_the_server_fail(club, cleanup, caplog):
    site = cleanup(Site(club))
    ada, bo = Visitor(site), Visitor(site)
    table = ada.post("/tables", form="duel", friend=1).headers["location"]
    bo.post(f"{table}/accept")
    club.id, club.people = table.removeprefix("/t/"), [ada.player, bo.player]
    club.ask(0, "resign")
    rivalry = address(ada.player.id, bo.player.id)
    forms = {
        "/tables": "form bot name0 duel.target honeymoon.best_of",
        "/me": "link",
        "/me/name": "name",
        "/sets": "name",
        "/sets/delete": "name",
        "/puzzles/now": "at type",
        f"{table}/rematch": "offer",
        f"{table}/decline": "offer back",
        f"{table}/deal": "hand seat",
        f"{rivalry}/paper": "won seen",
        f"{rivalry}/remove": "id seen",
        f"{rivalry}/answer": "id version",
        f"{rivalry}/dismiss": "id",
    }
    assert ada.post(f"{table}/rematch", offer="\0").status_code == 400
    answers = {}
    for text in TEXTS:
        sent = quote(text, errors="surrogatepass")
        for path, fields in forms.items():
            for field in fields.split():
                answers[path, field, text] = ada.request("POST", path, content=f"{field}={sent}&bot=book")
        for path in ("/t/", "/deal/", "/review/", "/rivals/", "/daily/", "/wifi?table=", "/analysis?hand="):
            answers[path, text] = ada.get(path + sent)
        body = {"endpoint": text, "replaces": text, "keys": {"p256dh": text, "auth": text}, "seat": 0}
        body |= {"choices": {"form": "honeymoon"}, "lines": [{"id": text, "tricks": [7, 6]}] * 2}
        for path in ("/notifications/on", "/notifications/off", f"{rivalry}/pad"):
            answers[path, text] = ada.request("POST", path, content=json.dumps(body))
    answers["cookie"] = ada.request("GET", "/", headers={"Cookie": r'spadille="a\000"'})
    assert [key for key, answer in answers.items() if answer.status_code >= 500] == []
    assert "database" not in caplog.text


@pytest.mark.parametrize("text", TEXTS, ids=ascii)
def test_a_socket_message_with_it_is_refused_before_it_joins_a_commit(text, quick_club):
    club = quick_club
    club.sit_down(clock=None, newcomers=True)
    before = club.table
    for kind in (text, "move", "pick", "value"):
        with pytest.raises(SpadilleError):
            club.ask(before.turn, kind, position=before.position, hand=2, action=text, value=text)
    assert club.table == before


def test_a_record_with_it_in_its_names_is_reviewed_and_shared(club, cleanup):
    site = cleanup(Site(club))
    owner, stranger = Visitor(site), Visitor(site)
    record = Record(random_match("honeymoon", 1), TEXTS, TEXTS)
    review = owner.request("POST", "/review", content=json.dumps(record.to_json())).json()["address"]
    deals = [owner.post(f"{review}/deal", hand=1, seat=seat).json()["address"] for seat in (0, 1)]
    for visitor in (owner, stranger):
        assert [visitor.get(page).status_code for page in ("/", review, *deals)] == [200] * 4
        club.run(club.reviews.names_for(visitor.player.id, review.removeprefix("/review/")))
