"""What a page is given: the request, who made it, and the services of the host and the features."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar
from urllib.parse import parse_qsl

from spadille.site.frame.channels import Channels
from spadille.site.frame.host import Host, Reach
from spadille.site.frame.http import NotFoundError, Request
from spadille.site.frame.players import Player, Players, new_token

T = TypeVar("T")


class Services:
    """Each is found by its class: `services[Referee]`."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self._by_class: dict[type, Any] = {}
        self.add(Players(host.database, host.now))
        self.add(Channels(host.database))

    def add(self, service: T) -> T:
        self._by_class[type(service)] = service
        return service

    def __getitem__(self, kind: type[T]) -> T:
        service: T = self._by_class[kind]
        return service


@dataclass
class Visit:
    request: Request
    services: Services
    token: str | None = None
    player: Player | None = None
    route: str = ""
    """The path that the request has matched, such as `/t/{table_id}`."""
    parameters: dict[str, str] = field(default_factory=dict)
    """What it has in place of each name in braces."""

    def __getitem__(self, kind: type[T]) -> T:
        return self.services[kind]

    @property
    def host(self) -> Host:
        return self.services.host

    @property
    def player_id(self) -> str | None:
        return self.player.id if self.player else None

    @cached_property
    def form(self) -> dict[str, str]:
        return dict(parse_qsl(self.request.body.decode(errors="replace"), keep_blank_values=True))

    def asked(self, name: str) -> str:
        """A field of the query, which is empty if it is not there."""
        return self.request.query.get(name, "")

    @property
    def page_number(self) -> int:
        """Of a long list, from 1."""
        if not re.fullmatch(r"[1-9][0-9]{0,5}", text := self.request.query.get("page", "1")):
            raise NotFoundError
        return int(text)

    def back_or(self, default: str) -> str:
        """The page that listed an offer, for going back there once it is answered."""
        back = self.form.get("back", "")
        return back if re.fullmatch(r"/(rivals(/[a-z0-9-]+)?)?", back) else default

    def link(self, path: str) -> tuple[str, Reach]:
        """An address to give to somebody else."""
        origin, reach = self.host.origin_for_others(self.request)
        return origin + path, reach

    @property
    def among_strangers(self) -> bool:
        """Whether anybody beyond this computer can reach the site."""
        return self.host.has.people and self.link("")[1] != "machine"

    async def known_player(self) -> Player:
        """The visitor, who becomes a player the first time that they need to be one."""
        if not self.player:
            # Cookies ignore the port, so this token may be the visitor's key to another server here.
            if not (self.token and await self[Players].may_become_player(self.token)):
                self.token = new_token()
            self.player = await self[Players].create(self.token)
        return self.player
