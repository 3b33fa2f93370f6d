"""The app as a host: what it gives the site, and the way of a page's request to it."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import partial
from hashlib import sha256
from typing import NamedTuple, TypeVar, TypeVarTuple
from urllib.parse import parse_qsl

from sqlalchemy import Connection

from spadille.app import device
from spadille.app.addresses import address_of, with_app_links
from spadille.app.database import BrowserDatabase, Store, Values
from spadille.app.open_table import LOOK_EVERY, OpenTable, PageSocket
from spadille.app.released import PLAYER, take_over
from spadille.bots.roster import concedes, get_bot
from spadille.game.fields import Json
from spadille.game.view import View
from spadille.site import features
from spadille.site.frame.host import Abilities, Host
from spadille.site.frame.http import Answer, Caller, NotFoundError, Request, as_json
from spadille.site.frame.site import Site
from spadille.site.frame.storage.schema import players
from spadille.site.frame.supervisor import Loop
from spadille.site.frame.templates import Templates
from spadille.site.table import BatchWriter, Referee
from spadille.table.opening import DealSource, FairDeals

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")

HAS = Abilities(people=False, engine=False)
_CALLER = Caller(token=PLAYER)
"""Nobody else can ask, so the token need be no secret."""
_JSON = {"accept": "application/json"}


class Reply(NamedTuple):
    body: str
    kind: str | None
    status: int
    address: str | None = None
    """Where the page is, if not at the address that was asked for."""


class App(Site):
    def __init__(
        self,
        store: Store,
        templates: Templates,
        now: Callable[[], float] = time.time,
        deals: DealSource | None = None,
    ) -> None:
        database, here = BrowserDatabase(store, self._fill), _WorkHere()
        self.open_table = OpenTable(database)
        host = Host(
            HAS,
            database,
            slow=here,
            background=here,
            bots=here,
            uptime=self.open_table,
            origin_for_others=lambda _: ("", "machine"),
            now=now,
            deals=deals or FairDeals(),
        )
        super().__init__(host, templates)
        features.install(self)
        self.add(database)
        device.install(self)
        self.loops.append(Loop("open table", partial(self.open_table.look, self[Referee]), LOOK_EVERY))

    async def respond(self, address: str, body: str | None = None, wants_json: bool = False) -> Reply:
        """A body makes it a post."""
        answer = await self.answer(
            self._request("GET" if body is None else "POST", address, body, wants_json)
        )
        # It is followed here, since in a browser that keeps nothing, the next page's Python has no match.
        if moved_to := answer.headers.get("Location"):
            return (await self.respond(moved_to))._replace(address=address_of(moved_to))
        text = answer.body.decode()
        is_home = address == "/tables" and answer.status < 500
        text = with_app_links(text) if answer.kind == "text/html" else text
        return Reply(text, answer.kind, answer.status, address_of("/") if is_home else None)

    async def serve(self, address: str, socket: PageSocket) -> None:
        """Until it closes."""
        self.open_table.socket = socket
        refusal = await self.connect(self._request("SOCKET", address, None, True), socket)
        if refusal:
            await socket.send({"type": "closed", "reason": json.loads(refusal.body)["error"]})

    def _request(self, method: str, address: str, body: str | None, wants_json: bool) -> Request:
        path, _, query = address.partition("?")
        try:
            self.routes.find(method, path)
        except NotFoundError:
            method, path, body = "GET", device.NEEDS_SERVER, None
        fields, sent = dict(parse_qsl(query, keep_blank_values=True)), (body or "").encode(errors="replace")
        return Request(method, path, fields, sent, _CALLER, headers=_JSON if wants_json else {})

    def _fill(self, connection: Connection, stored: Values) -> Iterator[str]:
        token_hash = sha256(PLAYER.encode()).hexdigest()
        player = players.insert().values(id=PLAYER, token_hash=token_hash, name="", choices={})
        connection.execute(player.prefix_with("OR IGNORE"))
        return take_over(connection, stored, self[BatchWriter].listeners)


class _WorkHere:
    """A page's Python has one thread and one visitor, so slow work and bots run where they are asked for."""

    async def turn(self, request: Request) -> nullcontext[None]:
        return nullcontext()

    async def run(self, work: Callable[[*Arguments], T], /, *arguments: *Arguments) -> T:
        return work(*arguments)

    async def answer(self, request: Request, work: Callable[[], Json]) -> Answer:
        return as_json(work())

    async def coach(self, request: Request, question: Callable[[View], Json], view: View) -> Json:
        return question(view)

    async def choice(self, bot: str, view: View, seed: int | None = None) -> str:
        return "concede" if concedes(bot, view) else get_bot(bot, seed)(view)

    async def rest(self) -> None:
        pass

    def is_ready(self, bot: str, view: View | None = None) -> bool:
        return True

    def warm_up(self) -> None:
        pass
