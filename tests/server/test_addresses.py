import socket
from types import SimpleNamespace

import psutil
import pytest
from starlette.requests import HTTPConnection

from spadille.server.addresses import Addresses
from spadille.server.guard import caller_of
from spadille.server.home_networks import HomeNetwork, home_networks


def entry(text):
    address, _, netmask = text.partition("/")
    family = socket.AF_INET6 if ":" in text else socket.AF_INET if "." in text else psutil.AF_LINK
    return SimpleNamespace(family=family, address=address, netmask=netmask or None)


@pytest.fixture
def plug_in(monkeypatch):
    def plug(adapters, down=()):
        entries = {name: [entry(text) for text in has] for name, has in adapters.items()}
        links = {name: SimpleNamespace(isup=name not in down, flags="") for name in adapters}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: links)

    return plug


@pytest.mark.parametrize(
    ("host", "has", "local", "on_network"),
    [
        ("0.0.0.0", ["fd00::5", "192.168.1.5"], "http://127.0.0.1:7", "http://192.168.1.5:7"),
        ("::", ["192.168.1.5", "::1", "fe80::5%eth0", "fd00::5"], "http://[::1]:7", "http://[fd00::5]:7"),
        ("::0", ["192.168.1.5", "::1", "fe80::5%eth0"], "http://[::1]:7", None),
    ],
)
def test_every_network_gives_only_addresses_in_the_version_of_ip_that_is_served(
    host, has, local, on_network, plug_in
):
    plug_in({"eth0": has})
    addresses = Addresses(host, 7)
    assert (addresses.local, addresses.on_network) == (local, on_network)


def test_windows_offers_no_adapter_that_is_unplugged_or_virtual(plug_in):
    adapters = {
        "Ethernet": ["9C-5C-8E-00-00-01", "192.168.0.9"],
        "Ethernet 2": ["0A-00-27-00-00-0C", "192.168.56.1"],
        "Ethernet 3": ["00-05-9A-3C-7A-00", "10.20.0.4"],
        "vEthernet (WSL)": ["00-15-5D-00-00-01", "172.20.0.1"],
        "Work": ["10.8.0.2/255.255.255.255"],
        "Wi-Fi": ["9C-5C-8E-00-00-02", "192.168.7.2/255.255.255.0", "fe80::5"],
    }
    plug_in(adapters, down=["Ethernet"])
    assert home_networks() == [HomeNetwork("Wi-Fi", "192.168.7.2")]
    assert Addresses("0.0.0.0", 7).on_network == "http://192.168.7.2:7"


def test_ipv6_visitors_share_a_rate_limit_only_within_one_home():
    def counted_as(address):
        return caller_of(HTTPConnection({"type": "http", "client": (address, 1), "headers": []})).address

    assert counted_as("2001:db8:0:1::5") == counted_as("2001:db8:0:1:a::6") != counted_as("2001:db8:0:2::5")
    assert counted_as("::ffff:192.0.2.1") == counted_as("192.0.2.1") != counted_as("::ffff:192.0.2.2")
