"""Which of this computer's addresses a phone in the same home could reach."""

import socket
from collections.abc import Iterator
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple

import psutil

_PRIVATE = [ip_network(block) for block in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_WIRELESS = ("wl", "wi-fi", "wifi", "wireless", "en0")
_VIRTUAL = (
    *("docker", "podman", "br-", "virbr", "lxc", "lxd", "cni", "bridge1"),
    *("vmnet", "vbox", "virtual", "vethernet"),
    *("vpn", "tun", "tap", "wg", "wireguard", "ppp", "ipsec", "tailscale", "zt", "zerotier"),
)
# Windows may call these just "Ethernet 2": VirtualBox, and the VPNs of OpenVPN, Cisco and Palo Alto.
_VIRTUAL_HARDWARE = ("0A-00-27", "00-FF", "00-05-9A", "02-50-41")


@dataclass(frozen=True)
class HomeNetwork:
    adapter: str
    address: str


class OwnAddress(NamedTuple):
    adapter: str
    ip: IPv4Address | IPv6Address
    virtual: bool
    """Of a VPN, a container or a virtual machine."""


def own_addresses() -> Iterator[OwnAddress]:
    """Those of every adapter that is connected."""
    links = psutil.net_if_stats()
    for name, entries in psutil.net_if_addrs().items():
        link = links.get(name.partition(":")[0])  # on Linux, eth0:1 is a second address of eth0
        if link and not link.isup:
            continue
        virtual = (
            any(word in name.lower() for word in _VIRTUAL)
            or any(entry.address.startswith(_VIRTUAL_HARDWARE) for entry in entries)
            or bool(link and "pointopoint" in link.flags)
        )
        for entry in entries:
            if entry.family in (socket.AF_INET, socket.AF_INET6):
                alone = entry.netmask == "255.255.255.255"
                yield OwnAddress(name, ip_address(entry.address), virtual or alone)


def home_networks() -> list[HomeNetwork]:
    """The likeliest first. Never a public address, nor one that is known to be virtual."""
    found = []
    for adapter, ip, virtual in own_addresses():
        wired = not any(word in adapter.lower() for word in _WIRELESS)
        for rank, block in enumerate(_PRIVATE):
            if ip in block and not virtual:
                found.append((wired, rank, adapter, str(ip)))
    return [HomeNetwork(adapter, address) for _, _, adapter, address in sorted(found)]
