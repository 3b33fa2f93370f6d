"""Whole matches in Chromium, and every way of being interrupted."""

import json
import re
import socket
from contextlib import suppress
from threading import Event, Thread

import pytest
from playwright.sync_api import expect

from tests.support.guests import Server
from tests.support.helpers import run
from tests.support.player import play_together, sit_together


class Proxy:
    """Carries bytes to a local server, as a tunnel does, and can drop or silence its connections."""

    def __init__(self):
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port, self._sockets, self._silenced = self._listener.getsockname()[1], [], Event()

    def lead_to(self, server):
        Thread(target=self._accept, args=[server.port], daemon=True).start()

    def _accept(self, port):
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                try:
                    far = socket.create_connection(("127.0.0.1", port))
                except ConnectionRefusedError:
                    near.close()
                    continue
                self._sockets += [near, far]
                for ends in ((near, far), (far, near)):
                    Thread(target=self._carry, args=[*ends, self._silenced], daemon=True).start()

    def _carry(self, source, sink, silenced):
        with suppress(OSError):
            while data := source.recv(65_536):
                if not silenced.is_set():
                    sink.sendall(data)
            if not silenced.is_set():
                sink.shutdown(socket.SHUT_WR)

    def silence(self):
        """The connections made so far stay open and carry nothing, like those of a phone that slept."""
        self._silenced.set()
        self._silenced = Event()

    def drop(self):
        while self._sockets:
            with suppress(OSError), self._sockets.pop() as end:
                end.shutdown(socket.SHUT_RDWR)

    def close(self):
        self._listener.close()
        self.drop()


@pytest.mark.parametrize(("form", "options"), [("duel", {"target": 60, "hand_limit": 2}), ("honeymoon", {})])
@pytest.mark.slow
def test_two_browsers_play_a_match_over_plain_http_and_its_record_replays(
    player, server, tmp_path, form, options
):
    host, friend = both = sit_together(player, form, url=f"http://home.test:{server.port}", **options)
    assert host.page.evaluate("[!!crypto.subtle, !!navigator.clipboard]") == [False, False]
    # The Duel shows that every move can be tapped.
    play_together(both, lambda: all(one.look() == "sheet" for one in both), quick=form == "honeymoon")

    with friend.page.expect_download() as download:
        friend.page.click("text=Download the record")
    download.value.save_as(tmp_path / "record.json")
    sheet = json.loads(run("replay", tmp_path / "record.json", "--json").stdout)
    shown = [int(one.page.inner_text("#near .score dd").replace("−", "-")) for one in both]
    assert shown == sheet["scores"]
    expect(both[sheet["winner"]].page.locator("#sheet-title")).to_have_text("You win")

    for one in both:
        one.page.click("#sheet [data-summary='1']")
        expect(one.page.locator("#fair")).to_have_text("Fair deal")
        expect(one.page.locator(".held .card")).to_have_count(26)
        one.page.click("#carry-on")
    host.page.click("#sheet .rematch button")
    expect(host.page.locator("h1")).to_contain_text("You challenged")
    expect(friend.page.locator("#outcome")).to_contain_text(" challenges you to play again.")
    expect(friend.page.locator("#far .presence")).to_have_text("Waiting")
    friend.page.click("#sheet >> text=Accept the challenge")
    for one in both:
        expect(one.page.locator("#draw")).to_be_visible()
    host.page.goto("/me")
    expect(host.page.locator(".rival-list")).to_contain_text(
        "1 won, 0 lost" if sheet["winner"] == 0 else "0 won, 1 lost"
    )


@pytest.mark.slow
def test_every_interruption_resumes_at_the_same_position(player, tmp_path, cleanup):
    proxy = cleanup(Proxy())
    url = f"http://tunnel.test:{proxy.port}"
    server = cleanup(Server(tmp_path / "own.db", "--public-url", url))
    proxy.lead_to(server)
    host, friend = both = sit_together(player, url=url, clock=60)  # so that the draw is in strict turns

    def second_tab():
        first, host.page = host.page, host.context.new_page()
        host.page.goto(first.url)

    def sleep_and_wake():
        proxy.silence()
        for one in both:
            one.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    def kill_9():
        server.close()
        proxy.drop()
        expect(friend.page.locator("#status")).to_have_text("Reconnecting…")
        server.start()

    def move_and_see():
        """One move, seen by both: so both are connected, and at the server's position."""
        position = host.position
        while not (mover := next((one for one in both if one.look()), None)):
            host.page.wait_for_timeout(20)
        mover.act(mover.look())
        for one in both:
            one.reach(position + 1)
        assert [one.position for one in both] == [position + 1] * 2

    for interrupt in (host.page.reload, second_tab, proxy.drop, sleep_and_wake, kill_9):
        for _ in range(6):
            move_and_see()
        before = [(one.position, one.hand) for one in both]
        interrupt()
        assert [(one.position, one.hand) for one in both] == before
        move_and_see()
    play_together(both, lambda: host.position > 55, quick=True)
    host.context.pages[0].wait_for_selector("#summary[open]")


def test_behind_a_proxy_the_invitation_has_the_public_address(player, guest, tmp_path, cleanup):
    proxy = cleanup(Proxy())
    url = f"http://tunnel.test:{proxy.port}"
    server = cleanup(Server(tmp_path / "own.db", "--public-url", url))
    proxy.lead_to(server)
    host, friend = player(server.url), player(url)
    host.start_from_home()
    link = host.page.input_value("input[readonly]")
    assert link.startswith(f"{url}/t/")
    expect(host.page.locator(".qr svg")).to_be_visible()
    friend.accept(link)
    expect(host.page.locator("#far .presence")).to_have_text("Connected")
    # Some tunnels rewrite the Host header, and then only --public-url vouches for the origin.
    assert guest(server).http.post("/tables", headers={"Origin": url}).status_code == 303


def test_a_whole_match_can_be_played_by_keyboard_and_is_read_out(player):
    ada = player(reduced_motion="no-preference")
    page = ada.page
    ada.start(bot="novice", hand_limit=1)
    while (wanted := ada.await_turn()) != "sheet":
        keys = {"keep": ["r" if len(ada.hand) % 2 else "Enter"], "bid": ["1", "2", "ArrowLeft", "Enter"]}
        for key in keys.get(wanted, ["Enter"]):
            page.keyboard.press(key)
        if wanted == "bid":
            expect(page.locator("#log")).to_contain_text("You bid 11.")
    expect(page.locator("#log")).to_contain_text("the trick.")
    expect(page.locator("#outcome")).to_have_text(re.compile(r"^\S+ to \S+, at the limit of 1 hand"))
