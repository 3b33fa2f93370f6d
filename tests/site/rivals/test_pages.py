"""A rivalry over HTTP and sockets: who may see it, what is live, and what the home page costs."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spadille.lab.load.long_history import page_costs
from spadille.site.rivals.pages import MAX_LIVE_PAGES
from spadille.site.rule_sets import form as match_form
from spadille.site.table import phrases
from tests.support.guests import Guest, Pair, Server

JSON = {"Accept": "application/json"}


def finish(pair):
    """The host resigns. Returns the address of the rivalry."""
    pair.lines[0].send("resign")
    pair.lines[0].until(lambda message: message.get("status") == "over")
    return pair.guests[0].http.get(f"{pair.path}/series").json()["page"]


def form_to(visitor, ending):
    """The address and the hidden fields of a form on the home page."""
    found = re.search(rf'action="([^"]*{ending})">(.*?)</form>', visitor.http.get("/").text, re.S)
    return found[1], dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', found[2]))


@pytest.fixture
def pair(guest):
    return Pair(guest(), guest())


def test_only_its_two_players_find_a_rivalry(pair, guest):
    page, stranger = finish(pair), guest()
    stranger.open_table()
    assert [one.http.get(page).status_code for one in pair.guests] == [200, 200]
    assert [one.http.get(f"{pair.path}/series").json()["score"] for one in pair.guests] == [[0, 1], [1, 0]]
    for visitor in (stranger, guest()):
        answers = [visitor.http.get(address) for address in (page, f"{page}/challenge", "/rivals/book")]
        actions = "challenge", "hide", "paper", "pad", "remove", "answer", "dismiss"
        answers += [visitor.http.post(f"{page}/{action}") for action in actions]
        assert {answer.status_code for answer in answers} == {404}
        assert visitor.http.get(f"{pair.path}/series").json() == {}
        assert "gets a page here" in visitor.http.get("/rivals").text


def test_a_bot_is_a_rival_who_accepts_at_once(guest):
    ada = guest()
    line = ada.connect(ada.open_table("honeymoon", bot="novice"))
    line.send("resign")
    line.until(lambda message: message.get("status") == "over")
    assert 'href="/rivals/novice"' in ada.http.get("/rivals").text
    table = ada.connect(ada.http.post("/rivals/novice/challenge").headers["location"]).at(0)
    assert (table["status"], table["bot"], table["settings"]) == ("playing", "novice", line.table["settings"])
    assert ada.http.post("/rivals/novice/paper", data={"won": 9}).status_code == 400


def test_a_bad_tally_or_bad_rules_are_refused_and_kept(pair):
    page, http = finish(pair), pair.guests[0].http
    for won in ("-1", "2.5", "many", "10000", "²"):
        answer = http.post(f"{page}/paper", data={"won": won, "lost": "7"})
        assert answer.status_code == 400
        assert "Your wins: expected" in answer.text
        assert 'value="7"' in answer.text
    answer = http.post(f"{page}/challenge", data={"form": "duel", "duel.target": "lots"})
    assert answer.status_code == 400
    assert 'value="lots"' in answer.text
    http.post(f"{page}/paper", data={"won": " 1,204 "})
    address, fields = form_to(pair.guests[0], "answer")
    assert http.post(address, data=fields | {"back": "/elsewhere"}).headers["location"] == page


def test_a_pad_match_is_scored_by_the_server(pair):
    page, (ada, bo) = finish(pair), pair.guests
    hands = [{"id": "a", "bids": [5, 7], "tricks": [7, 6]}, {"id": "b", "bids": [6, 6], "tricks": [6, 7]}]
    pad = {"choices": {"duel.target": "100"}, "seat": 1}
    unfinished = bo.http.post(f"{page}/pad", json=pad | {"lines": hands[:1]}, headers=JSON)
    assert "Only a finished match" in unfinished.json()["error"]
    assert bo.http.post(f"{page}/pad", json=pad | {"lines": hands}).json() == {"waits": True}
    assert "you won 112 : -9" in ada.http.get("/").text
    address, fields = form_to(ada, "answer")
    ada.http.post(address, data=fields | {"agree": "yes"})
    assert re.findall(r"<td>(\d+)", ada.http.get(page).text) == ["2", "1", "0", "1", "2", "1"]


def test_only_set_phrases_are_said_and_only_between_the_players(pair, guest):
    (ada, bo), watcher = pair.lines, guest().connect(pair.path)
    for line, phrase in ((watcher, "luck"), (ada, "my own words"), (ada, ["luck"])):
        line.send("say", phrase=phrase)
        line.hear("refused")
    for _ in range(phrases.AT_ONCE + 1):
        ada.send("say", phrase="luck", text="my own words")
    assert "Wait a few seconds" in ada.hear("refused")["reason"]
    assert bo.hear("said") == {"type": "said", "seat": 0, "text": "Good luck!", "reaction": False}
    watcher.send("ping")
    watcher.hear("pong")
    assert not any("Good luck" in frame for frame in watcher.frames)


def test_a_player_has_a_limit_on_live_pages(pair, guest):
    for _ in range(MAX_LIVE_PAGES):
        pair.guests[0].connect("").hear("changed")
    for visitor in (pair.guests[0], guest()):
        assert visitor.connect("").hear("closed")["reason"] == "This page is not kept live."


@pytest.mark.slow
def test_challenges_and_phrases_cross_between_servers(postgres, cleanup):
    ada, bo = (cleanup(Guest(cleanup(Server(postgres)))) for _ in range(2))
    pair, home = Pair(ada, bo), bo.connect("")
    home.hear("changed")
    pair.lines[0].send("say", phrase="clap")
    assert pair.lines[1].hear("said")["text"] == "👏"
    page = finish(pair)
    table = ada.http.post(f"{page}/challenge").headers["location"]
    home.hear("changed")
    address, fields = form_to(bo, "rematch")
    assert bo.http.post(address, data=fields).headers["location"] == table
    assert ada.connect(table).at(0)["status"] == "playing"


_TABLE_FIELDS = {
    key: st.sampled_from(list(field.options or ["0", "50"]))
    for key, field in match_form.GROUPS["Table"].items()
}


@given(st.fixed_dictionaries(_TABLE_FIELDS))
def test_the_form_for_other_rules_starts_from_the_last_ones(fields):
    sent = {f"duel.{key}": value for key, value in fields.items()} | {"duel.deck": "jokers"}
    settings = match_form.settings_for(match_form.choices_in(sent))
    assert match_form.settings_for(match_form.choices_in(match_form.choices_for(settings))) == settings


def test_the_pages_of_a_player_with_5000_matches_are_small_and_take_few_queries():
    home, *others = page_costs(None, 5_000, requests=1)
    assert home.size < 100_000
    assert home.queries <= 16
    assert [(cost.size < 100_000, cost.queries <= 24) for cost in others] == [(True, True)] * 2
