"""Which of this computer's addresses a phone in the same home could reach."""

from dataclasses import dataclass
from ipaddress import ip_address, ip_network

import ifaddr
import psutil

_PRIVATE = [ip_network(block) for block in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_WIRELESS = ("wl", "wi-fi", "wifi", "wireless", "en0")
_VIRTUAL = (
    *("docker", "podman", "br-", "virbr", "lxc", "lxd", "cni", "bridge1"),
    *("vmnet", "vbox", "virtual", "hyper-v"),
    *("vpn", "tun", "tap", "wg", "wireguard", "ppp", "ipsec", "tailscale", "zt", "zerotier"),
)


@dataclass(frozen=True)
class HomeNetwork:
    adapter: str
    address: str


def home_networks() -> list[HomeNetwork]:
    """The likeliest first. Never a public address, a VPN, or the network of a container."""
    stats, found = psutil.net_if_stats(), []
    for adapter in ifaddr.get_adapters():
        # On Windows the two libraries name adapters differently, so some have no stats.
        link, name = stats.get(adapter.name), adapter.nice_name
        if is_virtual(name) or (link and (not link.isup or "pointopoint" in link.flags)):
            continue
        wired = not any(word in name.lower() for word in _WIRELESS)
        for ip in adapter.ips:
            for rank, block in enumerate(_PRIVATE):
                if isinstance(ip.ip, str) and ip.network_prefix < 32 and ip_address(ip.ip) in block:
                    found.append((wired, rank, name, ip.ip))
    return [HomeNetwork(name, address) for _, _, name, address in sorted(found)]


def is_virtual(adapter: str) -> bool:
    return any(word in adapter.lower() for word in _VIRTUAL)
