"""Share on my Wi-Fi, between a laptop that ran bare `spadille` and a phone, each in a network namespace."""

import os
import re
import signal
import socket
import subprocess
from contextlib import closing
from types import SimpleNamespace

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright
from websockets.exceptions import ConnectionClosed

from tests.support.drivers import chromium_path
from tests.support.guests import Guest, Pair
from tests.support.helpers import SPADILLE
from tests.support.networks import Computer
from tests.support.player import Player

HOME, LOCAL, SHARED = "192.168.7.2", "http://127.0.0.1:7013", "http://192.168.7.2:7013"
BUTTON = "Share on my Wi-Fi"


class Bare:
    """`spadille`, with no arguments and no desktop."""

    def __init__(self, computer, folder):
        kept = {name: value for name, value in os.environ.items() if not re.search("DISPLAY|BROWSER", name)}
        self._computer, self._environment = computer, kept | {"SPADILLE_HOME": str(folder)}
        self.start()

    def start(self):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with self._computer.in_use():
            self._process = subprocess.Popen(SPADILLE, env=self._environment, text=True, **pipes)
            self.printed = re.search(r"http\S+", self._process.stdout.readline())[0]
            httpx.get(f"{LOCAL}/healthz", timeout=60, trust_env=False).raise_for_status()

    def close(self):
        self._process.send_signal(signal.SIGINT)
        assert (self._process.communicate(timeout=60)[1], self._process.returncode) == ("", 0)


class Visitor(Guest):
    """Every connection is made from one computer, and says nothing of a proxy."""

    def __init__(self, computer, url):
        super().__init__(SimpleNamespace(url=url))
        self._computer = computer
        del self.http.headers["X-Forwarded-For"]
        send = self.http.send

        def send_from_there(*arguments, **options):
            with computer.in_use():
                return send(*arguments, **options)

        self.http.send = send_from_there

    def connect(self, path):
        with self._computer.in_use():
            return super().connect(path)

    def share(self, address=HOME, **options):
        return self.http.post("/wifi", data={"address": address}, **options).status_code


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    with closing(Computer()) as laptop, closing(Computer()) as phone:
        laptop.join(phone, "wlan0", HOME, "192.168.7.3")
        laptop.join(phone, "eth0", "10.7.0.2", "10.7.0.3")
        laptop.join(phone, "wg0", "192.168.1.2", "192.168.1.3")
        with closing(Bare(laptop, tmp_path_factory.mktemp("laptop"))) as server:
            yield SimpleNamespace(laptop=laptop, phone=phone, server=server)


@pytest.fixture
def host(house):
    with closing(Visitor(house.laptop, LOCAL)) as visitor:
        assert visitor.http.get(house.server.printed).headers["location"] == "/"
        yield visitor
        visitor.share("")


@pytest.fixture
def friend(house, cleanup):
    return cleanup(Visitor(house.phone, SHARED))


def answers(computer, address, port=7013):
    with computer.in_use(), socket.socket() as probe:
        probe.settimeout(10)
        return probe.connect_ex((address, port)) == 0


def test_sharing_listens_on_one_network_only_until_it_is_stopped(house, host):
    def open_to():
        return [address for address in (HOME, "10.7.0.2", "192.168.1.2") if answers(house.phone, address)]

    path = host.open_table()
    assert f'value="{HOME}">{BUTTON}' in host.http.get(path).text
    assert open_to() == []
    assert (host.share(), host.share(), open_to()) == (303, 303, [HOME])
    page = host.http.get(path).text
    assert [words in page for words in (SHARED + path, "QR code", "eth0", "wg0")] == [True, True, True, False]
    assert [host.share(address) for address in ("192.168.1.2", "0.0.0.0", "nonsense")] == [400] * 3
    assert (host.share("10.7.0.2"), open_to()) == (303, ["10.7.0.2"])
    assert (host.share(""), host.share(""), open_to()) == (303, 303, [])


@pytest.mark.parametrize(
    "headers",
    [
        {},  # a tunnel that rewrites Host and adds nothing
        {"Host": "localhost:7013", "Origin": "http://localhost:7013"},
        {"Host": "tunnel.test", "X-Forwarded-For": "127.0.0.1"},
        {"Host": "rebound.test:7013", "Origin": "http://rebound.test:7013"},
        {"Cookie": "spadille_host="},
        {"Cookie": "spadille_host=é".encode()},
    ],
)
def test_coming_from_loopback_gives_no_right_to_share(house, headers, cleanup):
    visitor = cleanup(Visitor(house.laptop, LOCAL))
    path = visitor.open_table()
    assert "set-cookie" not in httpx.Headers(visitor.http.get("/host/wrong", headers={"Cookie": ""}).headers)
    page = visitor.http.get(path, headers=headers).text
    assert BUTTON not in page
    assert house.server.printed.rpartition("/")[2] not in page
    assert (visitor.share(headers=headers), visitor.http.get("/wifi").status_code) == (403, 403)
    assert not answers(house.phone, HOME)


def test_the_key_counts_only_on_this_computer_and_from_our_own_pages(house, host, friend):
    for headers in ({"Origin": "http://127.0.0.1:8000"}, {"X-Forwarded-For": "192.168.7.3"}):
        assert host.share(headers=headers) == 403
    key = {"Cookie": f"spadille_host={host.http.cookies['spadille_host']}"}
    assert host.share(headers=key | {"Host": "rebound.test:7013"}) == 403
    assert host.share(headers=key | {"Host": "localhost:7013"}) == 303
    assert friend.share("", headers=key | {"Host": "127.0.0.1:7013", "X-Forwarded-For": "127.0.0.1"}) == 403
    assert answers(house.phone, HOME)


def test_a_busy_port_gives_way_to_the_next(house, host):
    with house.laptop.in_use(), socket.create_server((HOME, 7013)):
        host.share()
    assert f"http://{HOME}:7014/" in host.http.get("/wifi").text
    assert answers(house.phone, HOME, 7014)


def stamp_of(host):
    """An open page loads itself again when this changes."""
    return re.search(r'data-stamp="(.*?)"', host.http.get("/wifi").text)[1]


def test_the_page_follows_the_computer_from_network_to_network(house, host):
    host.share()
    before = stamp_of(host)
    house.laptop.ip(f"address delete {HOME}/24 dev wlan0")
    house.laptop.ip("address add 192.168.7.9/24 dev wlan0")
    page = host.http.get(host.open_table()).text
    assert stamp_of(host) != before
    assert ["left that network" in page, "QR code" in page] == [True, False]
    assert f'value="192.168.7.9">{BUTTON}' in page

    house.laptop.ip("address delete 192.168.7.9/24 dev wlan0")
    house.laptop.ip(f"address add {HOME}/24 dev wlan0")
    assert SHARED in host.http.get("/wifi").text
    assert answers(house.phone, HOME)

    host.share("")
    for state, words in (("down", "on no home network"), ("up", BUTTON)):  # the VPN stays up
        for adapter in ("wlan0", "eth0"):
            house.laptop.switch(adapter, state)
        assert words in host.http.get("/wifi").text


def test_stopping_pauses_the_clock_and_a_restart_keeps_both_seats_but_does_not_share(house, host, friend):
    host.share()
    pair = Pair(host, friend, clock=15)
    pair.move(2)
    host.share("")
    with pytest.raises(ConnectionClosed, match="4000"):
        pair.lines[1].hear("nothing")
    pair.lines[0].until(lambda message: message.get("clock", {}).get("away") == [1])

    host.share()
    line, printed = friend.connect(pair.path), house.server.printed
    line.hear("table")
    house.server.close()
    with pytest.raises(ConnectionClosed, match="1012"):
        line.hear("nothing")
    house.server.start()
    assert (house.server.printed, answers(house.phone, HOME)) == (printed, False)
    assert host.share() == 303
    assert [guest.connect(pair.path).hear("table")["seat"] for guest in pair.guests] == [0, 1]


def test_a_host_shares_with_one_tap_and_a_guest_is_told_when_it_stops(house, faults_in):
    # The browser is on the laptop. The guest's address is what keeps the two apart.
    with house.laptop.in_use(), sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--no-proxy-server", "--disable-gpu"]
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=flags)
        host, guest = Player(browser, LOCAL), Player(browser, SHARED)
        host.page.goto(house.server.printed)
        host.page.close()
        host.page = host.context.new_page()
        host.start_from_home()
        assert faults_in(host.page) == []
        host.page.dblclick(f"text={BUTTON}")
        expect(host.page.locator(".qr")).to_be_visible()
        assert faults_in(host.page) == []
        guest.accept(host.page.get_by_label("Send this link").input_value())
        for one in (host, guest):
            one.reach(1)

        other_tab = host.context.new_page()
        other_tab.goto("/wifi")
        other_tab.click("text='Stop sharing'")
        expect(guest.page.locator("#status")).to_contain_text("Sharing is off")
        host.page.click("#to-wifi")
        host.page.click(f"text={BUTTON}")
        host.page.click("text=Back to the table")
        expect(other_tab.locator(".qr")).to_be_visible()
        expect(guest.page.locator("#status")).not_to_contain_text("Sharing is off")
        assert host.faults + guest.faults == []
        other_tab.click("text='Stop sharing'")
        expect(other_tab.get_by_text(BUTTON)).to_be_visible()
