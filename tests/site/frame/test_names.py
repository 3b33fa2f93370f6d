"""A typed name reaches only those who have accepted a match with its player."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import Connection

from spadille.game.errors import MalformedError
from spadille.site.frame.storage.schema import finished, review_players
from spadille.table.names import public_name
from spadille.table.settings import clean_name
from tests.site.daily.test_gate import filled, routes
from tests.support.visitors import Site, Visitor, words

TYPED = "scam.example"


@pytest.fixture
def site(club, cleanup, monkeypatch):
    monkeypatch.setattr("spadille.table.shared_deal.DAILY_BOT", "random")
    return cleanup(Site(club))


def friends(site):
    host, guest = Visitor(site, TYPED).open("honeymoon"), Visitor(site, "Bo")
    guest.start(f"/t/{host.table_id}/accept")
    return host, guest


def test_drawing_again_goes_through_every_name():
    assert len({public_name("a", redraws) for redraws in range(64 * 64)}) == 64 * 64


@given(st.text(), st.integers(0, 10**9))
def test_a_public_name_could_have_been_typed(player, redraws):
    name = public_name(player, redraws)
    assert clean_name(name) == name


@pytest.mark.parametrize("name", ["\u3164", "\u2800 \u115f", "\u200d", "\u200b", "\u0301", "\ufe0f\uffa0"])
def test_a_name_with_nothing_visible_is_refused(name):
    with pytest.raises(MalformedError, match="can be seen"):
        clean_name(name)


@pytest.mark.parametrize("name", ["", "♠", "李", "👩\u200d🚀", "?", "민준"])
def test_any_visible_name_will_do_and_so_will_none(name):
    assert clean_name(f" {name} ") == name


def test_the_daily_list_has_typed_names_only_for_opponents(site):
    host, guest = friends(site)
    stranger, public = Visitor(site), host.player.public_name
    host.start().play()
    assert f"1 {TYPED} " in words(guest.get("/daily"))
    assert f"1 {public} " in words(stranger.get("/daily"))
    assert f"Strangers see you as {public}" in words(host.get("/daily"))

    for redraws, page in enumerate(("/daily", "/me"), 1):
        host.post(f"{page}/public-name")
        drawn = public_name(host.player.id, redraws)
        assert f"1 {drawn} " in words(stranger.get("/daily"))
        assert f"Strangers see you as {drawn}" in words(host.get(page))


def test_an_invitation_has_the_typed_name_once_it_is_accepted(site):
    host, guest = Visitor(site, TYPED).open(my_start=50), Visitor(site)
    table = f"/t/{host.table_id}"
    for address in (table, f"{table}/rules", f"{table}/record.json"):
        text = guest.get(address).text
        assert (TYPED in text, host.player.public_name in text) == (False, True), address
    guest.post(f"{table}/accept")
    assert TYPED in guest.get(f"{table}/record.json").text
    assert f"{TYPED} invites you" in words(guest.get(f"/t/{host.open().table_id}"))


def test_a_watcher_of_two_on_one_device_sees_neither_name(site):
    pair = Visitor(site).start("/tables", two="yes", name_0=TYPED, name_1="Bo")
    record = f"/t/{pair.table_id}/record.json"
    assert pair.get(record).json()["players"] == [TYPED, "Bo"]
    assert Visitor(site).get(record).json()["players"] == ["Player 1", "Player 2"]


def test_a_shared_hand_is_named_after_whoever_played_it(site):
    host, guest = friends(site)
    host.ask("concede", hand=1)
    address = guest.post(f"/t/{host.table_id}/deal", hand=1, seat=0).json()["address"]
    assert f"Try {TYPED} ’s deal" in words(guest.get(address))
    page = Visitor(site).get(address)
    assert f"Try {host.player.public_name} ’s deal" in words(page)
    assert TYPED not in page.text


def test_saving_a_name_says_so(site):
    one = Visitor(site)
    assert "Saved." not in one.get("/me").text
    after = one.get(one.post("/me/name", name="Ada").headers["location"]).text
    assert ("Saved." in after, 'value="Ada"' in after) == (True, True)


def test_a_refused_name_comes_back_in_its_own_form_with_the_reason(site):
    one, invitation, long = Visitor(site, "Ada"), Visitor(site).open().table_id, "x" * 25
    for address in ("/me/name", f"/t/{invitation}/accept", "/tables"):
        answer = one.post(address, name=long, friend="yes")
        assert (answer.status_code, "at most 24 characters" in words(answer)) == (400, True)
        assert f'action="{address}"' in answer.text
    assert f'value="{long}"' in one.post("/me/name", name=long).text
    assert 'value="Ada"' in one.get("/me").text
    assert "Accept and play" in one.get(f"/t/{invitation}").text


def test_a_host_is_asked_for_a_name_and_without_one_goes_by_their_public_name(site):
    ada, nameless, guest = Visitor(site), Visitor(site), Visitor(site)
    assert "What’s your name?" in words(ada.get("/"))
    for host, typed, shown in ((ada, "Ada", "Ada"), (nameless, "", nameless.player.public_name)):
        guest.start(f"/t/{host.start('/tables', friend='yes', name=typed).table_id}/accept")
        assert guest.table.record.players == (shown, guest.player.public_name)
    assert "What’s your name?" not in words(ada.get("/"))


def names_on_socket(visitor, table_id):
    [text] = [message["text"] for message in visitor.listen(f"/t/{table_id}/live") if "text" in message]
    return json.loads(text)["names"]


def test_a_watchers_socket_has_public_names(site):
    host, guest = friends(site)
    guest.post("/me/public-name")
    public = [host.player.public_name, public_name(guest.player.id, 1)]
    assert names_on_socket(Visitor(site), host.table_id) == public
    assert names_on_socket(guest, host.table_id) == [TYPED, "You"]


def test_a_review_has_typed_names_only_for_its_players_and_for_whoever_uploads_it(site):
    host, guest = friends(site)
    host.ask("concede", hand=1).ask("resign")
    stranger, public = Visitor(site), [host.player.public_name, guest.player.public_name]
    review = stranger.post(f"/t/{host.table_id}/review").headers["location"]
    assert guest.review(review)["names"] == [TYPED, "You"]
    assert stranger.review(review)["names"] == public
    assert TYPED not in str(stranger.review(review))

    # A review from an older version does not say whose it is.
    for table in (review_players, finished):
        site.club.run(site.club.database.run(Connection.execute, table.delete()))
    assert guest.review(review)["names"] == [TYPED, "Bo"]
    assert stranger.review(review)["names"] == ["Player 1", "Player 2"]

    uploader, record = Visitor(site), host.get(f"/t/{host.table_id}/record.json").text
    upload = uploader.request("POST", "/review", content=record).json()["address"]
    assert uploader.review(upload)["names"] == [TYPED, "Bo"]
    assert stranger.review(upload)["names"] == ["Player 1", "Player 2"]


def test_no_route_shows_a_stranger_a_typed_name(site):
    host = Visitor(site, TYPED).open(bot="random", my_start=50).play(hands=1).ask("resign")
    table = f"/t/{host.table_id}"
    review = host.post(f"{table}/review").headers["location"].partition("?")[0]
    assert host.review(review)["names"] == ["You", "Dodo"]
    deal = host.post(f"{review}/deal", hand=1, seat=0).json()["address"]
    ids = {
        "table_id": [host.table_id, host.start(deal).play().table_id, host.open().table_id],
        "review_id": [review.removeprefix("/review/")],
        "deal_id": [deal.removeprefix("/deal/")],
    }
    host.start().play()
    stranger, named = Visitor(site).start().play().start(deal).play(), set()
    for path, method in routes(site):
        if path.endswith("/accept"):
            continue  # after that they are no stranger
        for key in next((some for name, some in ids.items() if f"{{{name}}}" in path), ["x"]):
            address = filled(path, key)
            shown = stranger.request(method, address).text if method else str(stranger.listen(address))
            assert TYPED not in shown, (method, path)
            named |= {path} if host.player.public_name in shown else set()
    assert named >= {"/daily", "/deal/{deal_id}", "/t/{table_id}/live", "/review/{review_id}/data"}
