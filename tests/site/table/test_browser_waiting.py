"""A friend who leaves, a clock that moves for you, and offers that go stale, in Chromium."""

import re
import signal
import sys
import time
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.site.table.test_live import timed_pair
from tests.support.guests import Pair, Server
from tests.support.player import play_together, sit_together

IMPATIENT = """
import runpy, spadille.table.attendance
spadille.table.attendance.CLOCKED_WAIT = 3
runpy.run_module("spadille", run_name="__main__")
"""


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    """A server whose two minutes last three seconds."""
    path = tmp_path_factory.mktemp("impatient") / "site.db"
    with closing(Server(path, program=[sys.executable, "-c", IMPATIENT])) as running:
        yield running.url


def veteran(player, **options):
    """Somebody who has finished a hand, so that their next match has a clock from the start."""
    one = player(**options)
    one.start("honeymoon", bot="book", best_of=1)
    one.await_turn()
    for button in ("[data-open=menu]", "#concede", "[data-send=concede]", "#carry-on"):
        one.page.click(button)
    return one


@pytest.mark.slow
def test_the_table_and_the_home_page_say_who_can_claim_and_the_claim_wins(player, impatient, faults_in):
    host, friend = in_play(player, impatient)
    friend.page.click("[aria-label=Home]")
    expect(host.page.locator("#tip")).to_contain_text(re.compile("Bo is away. .* claim the match"))
    expect(friend.page.locator("#what-now a")).to_contain_text(" can claim the match")
    assert faults_in(host.page) + faults_in(friend.page) == []
    host.page.click("text='Claim the match'")
    expect(host.page.locator("#outcome")).to_have_text("Bo forfeited.")


def in_play(player, url):
    host, friend = both = sit_together(player, url=url, clock=15)
    while not (host.position > 3 and friend.look()):
        play_together(both, lambda start=host.position: host.position > start)
    return both


def test_a_claim_is_kept_at_home_though_the_friend_comes_back_late(player, impatient, faults_in):
    host, friend = in_play(player, impatient)
    table = host.page.url
    friend.page.click("[aria-label=Home]")
    expect(host.page.locator("#offers")).to_have_text("Claim the match")
    host.page.click("[aria-label=Home]")
    friend.page.goto(table)
    expect(friend.page.locator("#tip")).to_contain_text(re.compile("away too long. They can claim"))
    expect(friend.page.locator("#offers button")).to_have_text(["Draw the rest for me"])
    row = host.page.locator(".listings a")
    expect(row).to_contain_text(re.compile(r"You can claim the match\s+0 : 0\s+Waiting"))
    at_the_top = host.page.locator("#what-now a")
    expect(at_the_top).to_contain_text(re.compile(r"Your match against Bo\s*You can claim the match"))
    expect(at_the_top).to_be_in_viewport()
    assert faults_in(host.page) == []
    row.click()
    expect(host.page.locator("#tip")).to_contain_text("came back late. You can claim the match, or play on.")
    assert faults_in(host.page) + faults_in(friend.page) == []
    host.page.click("text='Claim the match'")
    expect(friend.page.locator("#outcome")).to_have_text("You forfeited.")


def test_neither_a_request_to_pause_nor_a_reload_hides_the_claim(player, impatient):
    host, friend = in_play(player, impatient)
    friend.page.click("#pause")
    expect(host.page.locator("#status")).to_contain_text("would like to pause")
    friend.close()
    host.page.reload()
    host.page.click("text='Claim the match'")
    expect(host.page.locator("#outcome")).to_have_text("Bo forfeited.")


def test_a_match_called_off_on_your_turn_asks_for_no_move(player, impatient):
    both = sit_together(player, url=impatient, form="honeymoon", clock=15)
    for one in both:
        one.page.wait_for_selector("#table[data-position='1']")
    stays, goes = both if both[0].look() else both[::-1]
    goes.close()
    stays.page.click("#offers >> text='Call it off'")
    stays.page.click("[data-send=call_off]")
    expect(stays.page.locator("#outcome")).to_contain_text("You called it off")
    expect(stays.page.locator("#status")).to_be_empty()


def test_a_pause_keeps_the_keyboard_shows_over_a_dialog_and_can_be_called_off(player, impatient):
    host, friend = sit_together(player, url=impatient, clock=15)
    friend.page.click("[data-open=menu]")
    host.page.press("#pause", "Enter")
    friend.page.click("#menu .dialog-request >> text='Pause'")
    expect(host.page.locator("#notice [data-send=resume]")).to_be_focused()
    friend.close()
    host.page.click("#notice >> text='Call it off'")
    host.page.click("[data-send=call_off]")
    expect(host.page.locator("#sheet-title")).to_have_text("Called off")
    host.page.goto("/me")
    expect(host.page.locator(".tag")).to_have_text("Called off")


def test_a_rematch_can_be_declined_and_once_accepted_is_offered_no_more(player):
    host, friend = sit_together(player)
    old = host.page.url
    for button in ("[data-open=menu]", "#resign", "[data-send=resign]", "#sheet >> text='Rematch'"):
        host.page.click(button)
    friend.page.click("#sheet >> text='No, thanks'")
    expect(host.page.locator("#notice")).to_contain_text("Bo turned down your challenge.")
    host.page.click("#notice >> text='Rematch'")
    friend.page.click("#notice >> text='Accept the challenge'")
    host.page.wait_for_selector("#draw")
    friend.page.goto(old)
    expect(friend.page.locator("#notice .primary")).to_have_text("Go to the new match")
    expect(friend.page.locator("#notice")).not_to_contain_text("offers")


def test_the_clock_makes_the_picked_bid_and_a_reload_still_says_so(player):
    ada = veteran(player)
    ada.start(bot="book", clock=5)
    ada.play_until("bid")
    ada.page.focus("#bid [value='0']")
    for key in ("ArrowRight", "2"):
        ada.page.keyboard.press(key)
    expect(ada.page.locator("#bid button")).to_have_text("Bid 2 +20 or −20")
    for key in "13":
        ada.page.keyboard.press(key)
    expect(ada.page.locator("#near .tricks dd")).to_have_text("0 / 13")
    ada.page.reload()
    expect(ada.page.locator("#table")).to_contain_text(re.compile("Out of time: the clock .*bid 13"))


@pytest.mark.slow
def test_offline_a_page_claims_nothing_of_the_friend_and_opens_no_socket(player, own_server):
    host, friend = sit_together(player, url=own_server.url)
    sockets = []
    friend.close()
    host.page.on("websocket", lambda socket: sockets.append(socket))
    own_server.close()
    expect(host.page.locator("#far .presence")).to_be_hidden()
    for _ in range(2):
        host.page.wait_for_event("requestfailed")
    assert sockets == []
    own_server.start()
    expect(host.page.locator("#far .presence")).to_be_visible()


def test_the_tracker_shows_no_old_figures(player):
    ada, asked = player(), []
    ada.page.route("**/tracker", lambda route: asked.append(route))
    ada.start(bot="book", tracker="true")
    ada.await_turn()
    cards = {rank + suit: "dead" for rank in "23456789TJQKA" for suit in "SHDC"}
    with ada.page.expect_request("**/tracker"):
        ada.page.click("#show-tracker")
    while not asked:
        ada.page.wait_for_timeout(20)
    asked[0].fulfill(json={"position": ada.position, "known": cards, "held": {}})
    expect(ada.page.locator(".tracker td").first).not_to_have_css("color", "rgba(0, 0, 0, 0)")
    ada.page.keyboard.press("Escape")
    ada.act("keep")
    ada.await_turn()
    ada.page.click("#show-tracker")
    expect(ada.page.locator(".tracker td").first).to_have_css("color", "rgba(0, 0, 0, 0)")


def test_a_second_accept_and_a_late_cancel_are_told_so(guest):
    host, friend = guest(), guest()
    path = Pair(host, friend).path
    late = [guest().http.post(f"{path}/accept"), host.http.post(f"{path}/cancel")]
    assert [re.search("<h1>(.*)</h1>", page.text)[1] for page in late] == [
        "The seat is taken",
        "Too late to cancel",
    ]
    assert friend.http.post(f"{path}/accept").headers["location"] == path


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="Windows cannot stop a process")
def test_a_server_that_is_stopped_while_a_pause_is_asked_for_charges_no_time(own_server, guest):
    pair = timed_pair(lambda: guest(own_server))
    waiter = pair.lines[1 - pair.mover.table["turn"]]
    own_server.process.send_signal(signal.SIGSTOP)
    waiter.send("pause")
    time.sleep(4.5)
    own_server.process.send_signal(signal.SIGCONT)
    table = waiter.until(lambda message: message["clock"]["wishes"])
    assert (table["position"], table["clock"]["left"] > 0) == (3, True)
