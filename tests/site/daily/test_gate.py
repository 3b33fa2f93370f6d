"""No route shows a daily deal's cards to somebody who has yet to play it. A new route is walked too."""

import json
import re
from itertools import product
from types import SimpleNamespace

import pytest

from spadille import Match
from spadille.coach.position_address import analysis_address, fields_of
from spadille.site.daily.gate import FOR_PLAYING, HOLDERS
from spadille.table.settings import DAY
from tests.support.visitors import Site, Visitor, todays_deal


@pytest.fixture
def site(quick_club, cleanup, monkeypatch):
    monkeypatch.setattr("spadille.table.shared_deal.DAILY_BOT", "novice")
    return cleanup(Site(quick_club))


@pytest.fixture
def day(site):
    """Everything that can be made from a day's cards, and somebody who is between its two hands."""
    done, midway = Visitor(site, "Ada").start().play(), Visitor(site).start().play(hands=1)
    table = f"/t/{done.table_id}"
    review = done.post(f"{table}/review").headers["location"].partition("?")[0]
    # What a player can download in the middle of their match, they can also upload.
    upload = midway.request("POST", "/review", content=midway.get(f"/t/{midway.table_id}/record.json").text)
    retry = done.post(f"{review}/retry", hand=2, move=3).headers["location"].partition("?")[0]
    deals = [
        done.post(f"{one}/deal", hand=n, seat=0).json()["address"] for n, one in [(1, table), (2, review)]
    ]
    tried = done.post(deals[1]).headers["location"]
    addresses = {
        "table_id": [table, retry, tried],
        "review_id": [review, upload.json()["address"]],
        "deal_id": [*deals, todays_deal(site.club).id],
    }
    ids = {name: [one.rpartition("/")[2] for one in some] for name, some in addresses.items()}
    return SimpleNamespace(site=site, done=done, midway=midway, ids=ids, pages=[table, retry, review, *deals])


def routes(site):
    """Each route's path and method. A socket's method is None."""
    *files, _pages = site.app.routes
    assert all(one.path.startswith("/static/") for one in files), "the gate does not cover a mounted app"
    return [(one.path, None if one.method == "SOCKET" else one.method) for one in site.club.server.routes]


def filled(path, key):
    return re.sub(r"{[^}]+}", key, path)


def signs_of_cards(club):
    """Runs of the stocks in any notation that a page has, the drawn hands, and the bot's seed."""
    deal = todays_deal(club)
    runs = [stock.split()[start : start + 5] for stock in deal.stocks for start in range(48)]
    return [str(deal.seed), "data-holdings", *(gap.join(run) for run in runs for gap in (" ", ",", '","'))]


def test_no_route_shows_the_cards_before_they_are_played(day):
    assert day.ids.keys() == HOLDERS.keys()
    every_id, refused = [one for some in day.ids.values() for one in some], 0
    signs = signs_of_cards(day.site.club) + [f"/{one}" for one in every_id]
    # A route that took an id from its query or its form would pass the gate, so each is offered some.
    fields = {key: ids[0] for name, ids in day.ids.items() for key in (name, name.removesuffix("_id"))}
    fields |= {"hand": 2, "move": 3, "seat": 0}
    for visitor, (path, method) in product([Visitor(day.site), day.midway], routes(day.site)):

        def ask(key, visitor=visitor, path=path, method=method):
            if not method:
                return 200 if visitor.is_let_into(filled(path, key)) else 403
            answer = visitor.request(method, filled(path, key), params=fields, data=fields)
            assert [sign for sign in signs if sign in answer.text and sign != f"/{key}"] == [], path
            return answer.status_code

        if held := [one for name, some in day.ids.items() if f"{{{name}}}" in path for one in some]:
            assert {ask(one) for one in held} == {403}, (method, path)
            refused += len(held)
        elif "{" in path:
            # If the gate does not know a parameter, it must not be an id by another name.
            keys = ["nothing", *(some[0] for some in day.ids.values())]
            assert len({ask(key) for key in keys}) == 1, f"{path} belongs in the gate's HOLDERS"
            ask("1970-01-12")
        else:
            ask("")
    assert refused > 80
    assert not day.midway.table.match.over


def test_a_player_in_the_match_can_play_it_and_gets_no_help(day):
    own, second = day.midway.table_id, todays_deal(day.site.club).stocks[1]
    for path, method in routes(day.site):
        if "{table_id}" not in path:
            continue
        address = filled(path, own)
        if not method:
            assert day.midway.is_let_into(address) == (path in FOR_PLAYING)
            assert not Visitor(day.site).is_let_into(address)
            continue
        answer = day.midway.request(method, address)
        assert answer.status_code == (200 if path in FOR_PLAYING else 403), path
        assert second[:14] not in answer.text
    assert len(json.loads(day.midway.get(f"/t/{own}/record.json").text)["hands"]) == 1
    assert not day.midway.table.hints


def test_no_route_advises_on_the_position_of_a_first_try(site):
    player, stranger, other = Visitor(site).start(), Visitor(site), Match.new(seed=1).deal().view()
    for moves in (0, 5, 8, 3):  # the first offer, the draw, the bid and the play
        for _ in range(moves):
            player.move()
        view = player.table.match.view()
        fields = fields_of(view)
        assert player.get(analysis_address(other)).status_code == 200
        # Nor can somebody find the cards by seeing which guess is refused.
        assert stranger.get(analysis_address(view)).status_code == 200
        assert player.get(analysis_address(view)).status_code == 403
    assert view.phase == "play"
    for path, method in routes(site):
        if method:
            assert player.request(method, filled(path, "x"), params=fields).status_code == 403, path
    assert player.get(analysis_address(view) + f"&moves={view.legal[0]}").status_code == 403
    assert player.ask("resign").get(analysis_address(view)).status_code == 200


def test_the_cards_open_to_a_player_who_has_ended_the_match_and_to_all_once_it_closes(day):
    def statuses(visitor):
        return {visitor.get(address).status_code for address in day.pages}

    assert (statuses(day.done), statuses(day.midway)) == ({200}, {403})
    assert statuses(day.midway.ask("resign")) == {200}
    assert day.midway.is_let_into(f"/t/{day.done.table_id}/live")

    club, stranger = day.site.club, Visitor(day.site)
    club.now = todays_deal(club).closes_at - 1
    stranger.start().ask("resign")  # the next day's match opens nothing of this one's
    assert statuses(stranger) == {403}
    club.now += 1
    assert club.now % DAY == 0
    assert statuses(stranger) == {200}


def test_an_analysis_link_holds_no_earlier_hand_until_the_deal_closes(day):
    def links():
        second_hand = day.done.review(f"/review/{day.ids['review_id'][0]}")["hands"][1]
        return [frame["analysis"] for frame in second_hand["frames"][:-1]]

    assert not any("earlier" in link for link in links())
    assert day.done.get(links()[30]).status_code == 200
    day.site.club.now = todays_deal(day.site.club).closes_at
    assert all("earlier" in link for link in links())
