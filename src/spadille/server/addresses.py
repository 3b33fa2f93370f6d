"""Where this server can be reached, so that a link works for whoever gets it."""

from dataclasses import dataclass
from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit

from spadille.game.errors import MalformedError, quote
from spadille.server.home_networks import own_addresses
from spadille.site.frame.host import Reach
from spadille.system.installation import command_line


@dataclass(frozen=True)
class Addresses:
    host: str = "127.0.0.1"
    port: int = 0
    public_url: str | None = None

    @property
    def local(self) -> str:
        """For a browser on this machine. It is the same when the table is shared, so the cookie is too."""
        loopback = "::1" if self._version == 6 else "127.0.0.1"
        return _origin(loopback if self._everywhere else self.host, self.port)

    @property
    def on_network(self) -> str | None:
        host = _network_address(self._version) if self._everywhere else self.host
        return _origin(host, self.port) if host and _reach(host) != "machine" else None

    @property
    def is_private(self) -> bool:
        """Whether only this machine is meant to reach the server."""
        return is_this_machine(self.host) and not (self._everywhere or self.public_url)

    def for_others(self, seen_at: str, shared_at: str | None = None) -> tuple[str, Reach]:
        """The origin to put in a link, for a visitor who reached us at `seen_at`, and how far it works."""
        for origin in (self.public_url, seen_at, shared_at, self.on_network):
            if origin and (reach := _reach(urlsplit(origin).hostname or "")) != "machine":
                return origin, reach
        return self.public_url or seen_at, "machine"

    @property
    def _everywhere(self) -> bool:
        return set(self.host) <= set("0.:")  # 0.0.0.0 or ::, however it is spelled

    @property
    def _version(self) -> int:
        """Of IP. The server listens on one only."""
        return 6 if ":" in self.host else 4


def parse_public_url(text: str) -> str:
    """An origin as browsers spell it."""
    try:
        url = urlsplit(text.strip() if "://" in text else f"https://{text.strip()}")
        usual_port = {"http": 80, "https": 443}[url.scheme]
        if not url.hostname or url.path.strip("/") or url.query or url.fragment or url.username:
            raise ValueError
        if any(c.isspace() for c in url.netloc):
            raise ValueError
        host = url.netloc.lower().removesuffix(f":{usual_port}") if url.port else url.netloc.lower()
        return f"{url.scheme}://{host.encode('idna').decode()}"
    except (KeyError, ValueError):
        raise MalformedError(
            f"--public-url {quote(text)} is not the address of a site. Write it as https://spades.example, "
            "with no path."
        ) from None


def parse_proxies(text: str) -> str:
    """Addresses or networks, as uvicorn takes them."""
    try:
        return ",".join(str(ip_network(word, strict=False)) for word in text.replace(",", " ").split())
    except ValueError:
        raise MalformedError(
            f"--proxies {quote(text)} is not a list of IP addresses. Write it as 10.0.0.5,10.1.0.0/16."
        ) from None


def sharing_command() -> str:
    return command_line("serve", "--host", "0.0.0.0")


def is_this_machine(host: str) -> bool:
    return _reach(host) == "machine"


def _origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _reach(host: str) -> Reach:
    try:
        address = ip_address(host)
    except ValueError:
        if host == "localhost" or host.endswith(".localhost"):
            return "machine"
        return "network" if "." not in host or host.endswith((".local", ".lan")) else "anywhere"
    if address.is_loopback or address.is_unspecified:
        return "machine"
    return "anywhere" if address.is_global else "network"


def _network_address(version: int) -> str | None:
    """This machine's likeliest address on a home network, in that version of IP."""
    found = [
        (virtual, not str(ip).startswith("192.168."), str(ip))
        for _, ip, virtual in own_addresses()
        if ip.version == version and not (ip.is_loopback or ip.is_link_local)
    ]
    return min(found)[2] if found else None
