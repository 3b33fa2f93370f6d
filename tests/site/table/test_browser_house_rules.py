"""The table page under jokers and blind bids."""

import json

from playwright.sync_api import expect

from spadille import Rules
from spadille.table.changes import apply_event
from spadille.table.events import Expiry, Move
from spadille.table.settings import Settings
from spadille.table.snapshot import snapshot
from tests.gallery.checks import misfits
from tests.site.frame.test_browser_taps import at_once, centre
from tests.support.guests import Pair
from tests.support.helpers import stock_for
from tests.support.player import PHONE
from tests.table.test_house_rules import dealt

HOUSE = {"deck": "joker-deuce-deuce", "blind": 6, "target": 2_000}


def seated(player, guest):
    """A browser that is the same person as the guest."""
    one = player()
    one.context.add_cookies([{"name": "spadille", "value": guest.http.cookies["spadille"], "url": one.url}])
    return one


def tap_twice(page, first, second):
    """A double tap on one button, with another moved to lie just under it."""
    spot = centre(page, first)
    with at_once(page):
        page.mouse.click(*spot)
        page.wait_for_selector(f"{second}[aria-disabled=false]")
        x, y = centre(page, second)
        page.eval_on_selector(second, f"button => button.style.translate = '{spot[0] - x}px {spot[1] - y}px'")
        page.mouse.click(*spot)
    page.eval_on_selector(second, "button => button.style.translate = ''")


def test_a_blind_bid_from_the_choice_to_the_score_sheet(player, guest, faults_in):
    pair = Pair(guest(), guest(), their_start=900, clock=600, **HOUSE)
    ada = seated(player, pair.guests[0])
    page, other_tab, watcher = ada.page, ada.context.new_page(), player().page
    for one in (watcher, other_tab, page):
        one.goto(pair.path)
    expect(page.locator("#blind dd")).to_have_text(["+120", "−120"])
    expect(page.locator("#log")).to_contain_text("you may bid blind 6, to win or lose 120")
    expect(page.locator("#pass")).to_be_focused()
    expect(watcher.locator("#blind h2")).to_contain_text(" may bid blind 6")
    expect(watcher.locator("#blind button:visible")).to_have_count(0)
    page.set_viewport_size({"width": 320, "height": 568})
    assert faults_in(page) + misfits(page) == []

    page.keyboard.press("b")
    for one in (watcher, other_tab):
        expect(one.locator("#near .tricks")).to_have_text("Blind bid0 / 6")
        expect(one.locator("#blind")).to_be_hidden()
        one.close()
    page.goto("about:blank")
    pair.position += 1
    pair.move(26 + 1 + 26)
    for line in pair.lines:
        line.add_value()
    pair.lines[0].at(pair.position + 1)

    page.goto(pair.path)
    expect(page.locator("#summary[open]")).to_contain_text("Bid blind 6")
    expect(page.locator("#sheet tbody")).to_contain_text("Bid blind 6, took")
    # The page cannot vouch for a value that it did not add, but its shuffle of the joker deck agrees.
    expect(page.locator("#fair")).to_have_text("Deal not checked")
    tap_twice(page, "#carry-on", "#bid-blind")
    page.keyboard.press("p")
    assert pair.lines[0].at(pair.position + 2)["blind"] is None


def test_the_clocks_pass_a_doubled_pass_and_the_first_joker(player, guest, faults_in):
    """The page is sent the snapshots of a table whose cards the test has chosen."""
    rules, sockets, sent = Rules.of(**HOUSE), [], []
    hands = "AS BJ 3S 4S 5S 6S 7S 8S 9S TS JS QS KS", "LJ 3H 4H 5H 6H 7H 8H 9H TH JH QH KH AH"
    settings = Settings(rules, 15, head_start=(0, 100), hints=True, tracker=True)
    stock = stock_for(*hands, rules.deck)
    opening = dealt(settings, stock)
    ada = player()
    page = ada.page

    def show(table):
        news = {"type": "table", "online": [True, True], "warming": False}
        sockets[0].send(json.dumps(snapshot(table, 0, 0) | news))
        return table

    def connect(socket):
        sockets.append(socket)
        socket.on_message(receive)
        show(opening)

    def receive(text):
        sockets[0].send(json.dumps({"type": "pong"}))  # or the page takes the silence for a drop
        if (message := json.loads(text))["type"] == "move":
            sent.append(message["action"])
            if sent == ["pass"]:
                show(apply_event(opening, Expiry(0, 0, "pass")))  # the clock was just ahead of the tap

    page.route_web_socket("**/live", connect)
    page.goto(Pair(guest(), guest(), **HOUSE).path)
    expect(page.locator("#status")).to_contain_text("bid blind, or pass?")
    page.set_viewport_size({"width": 320, "height": 568})
    expect(page.locator("#clock-note")).to_have_text("clock stopped")
    expect(page.locator("#clock-note")).to_be_in_viewport(ratio=0.99)
    page.set_viewport_size(PHONE)
    tap_twice(page, "#pass", "#refuse")
    expect(page.locator("#tip")).to_have_text("Out of time: the clock passed up the blind bid for you.")
    assert sent == ["pass"]

    table = apply_event(opening, Expiry(0, 0, "pass"))
    for seat in (0, 1):
        table = show(apply_event(table, Move(0, seat, "keep")))
    expect(page.locator("#fate")).to_have_text("Highest trump")
    page.click("[data-open=menu]")
    expect(page.locator("#trumps .card:has(.trump-mark)")).to_have_count(4)
    assert faults_in(page) == []
