import ifaddr
import pytest

from spadille.web.addresses import Addresses


@pytest.mark.parametrize(
    ("host", "has", "local", "on_network"),
    [
        ("0.0.0.0", ["fd00::5", "192.168.1.5"], "http://127.0.0.1:7", "http://192.168.1.5:7"),
        ("::", ["192.168.1.5", "::1", "fe80::5", "fd00::5"], "http://[::1]:7", "http://[fd00::5]:7"),
        ("::0", ["192.168.1.5", "::1", "fe80::5"], "http://[::1]:7", None),
    ],
)
def test_every_network_gives_only_addresses_in_the_version_of_ip_that_is_served(
    host, has, local, on_network, monkeypatch
):
    ips = [ifaddr.IP((ip, 0, 0) if ":" in ip else ip, 24, "eth0") for ip in has]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("eth0", "eth0", ips)])
    addresses = Addresses(host, 7)
    assert (addresses.local, addresses.on_network) == (local, on_network)
