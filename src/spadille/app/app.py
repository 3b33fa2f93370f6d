"""The app as a host: what it gives the site, and the way of a page's request to it."""

import json
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from hashlib import sha256
from typing import NamedTuple
from urllib.parse import parse_qsl

from sqlalchemy import Connection

from spadille.app import device
from spadille.app.addresses import with_app_links
from spadille.app.database import BrowserDatabase, Store, Values
from spadille.app.open_table import LOOK_EVERY, OpenTables, PageSocket
from spadille.app.released import PLAYER, take_over
from spadille.app.slow_work import AppWork
from spadille.app.thinker import Send, Thinker, think_here
from spadille.site import features
from spadille.site.frame.host import Abilities, Host
from spadille.site.frame.http import Caller, NotFoundError, Request
from spadille.site.frame.site import Site
from spadille.site.frame.storage.schema import players
from spadille.site.frame.supervisor import Loop
from spadille.site.frame.templates import Templates
from spadille.site.table import BatchWriter
from spadille.table.opening import DealSource, FairDeals

HAS = Abilities(people=False)
_CALLER = Caller(token=PLAYER)
"""Nobody else can ask, so the token need be no secret."""
_JSON = {"accept": "application/json"}


class Reply(NamedTuple):
    content: bytes
    status: int
    headers: dict[str, str]
    address: str | None = None
    """Where the page is, if not at the address that was asked for."""

    @property
    def body(self) -> str:
        return self.content.decode()


class App(Site):
    def __init__(
        self,
        store: Store,
        templates: Templates,
        home: str,
        *,
        send: Send = think_here,
        tell_of_wait: Callable[[], object] = lambda: None,
        now: Callable[[], float] = time.time,
        deals: DealSource | None = None,
    ) -> None:
        """`home` is the address of the app's folder. `tell_of_wait` says that a page waits for the engine."""
        database, thinker = BrowserDatabase(store, self._fill), Thinker(send)
        work = AppWork(thinker, tell_of_wait)
        self._home, self.open_tables = home, OpenTables(database, work)
        host = Host(
            HAS,
            database,
            slow=work,
            background=thinker,
            bots=work,
            uptime=self.open_tables,
            origin_for_others=lambda _: (home.removesuffix("/"), "anywhere"),
            now=now,
            deals=deals or FairDeals(),
        )
        super().__init__(host, templates)
        features.install(self)
        self.add(database)
        device.install(self)
        self.loops.append(Loop("open tables", partial(self.open_tables.look, self), LOOK_EVERY))

    async def respond(
        self, address: str, body: bytes | None = None, wants_json: bool = False, offset: int = 0
    ) -> Reply:
        """A body makes it a post. The player's time is `offset` minutes ahead of UTC."""
        request = self._request("GET" if body is None else "POST", address, wants_json)
        answer = await self.answer(
            replace(request, body=body or b"", cookies={"spadille_offset": str(offset)})
        )
        # It is followed here, since in a browser that keeps nothing, the next page may find no match.
        if moved_to := answer.headers.get("Location"):
            reply = await self.respond(moved_to, None, wants_json, offset)
            return reply._replace(address=reply.address or moved_to)
        is_page = answer.kind == "text/html"
        content = with_app_links(answer.body.decode(), self._home).encode() if is_page else answer.body
        return Reply(content, answer.status, {**answer.headers, "Content-Type": answer.kind or "text/plain"})

    async def serve(self, address: str, socket: PageSocket) -> None:
        """Until it closes."""
        if refusal := await self.connect(self._request("SOCKET", address, True), socket):
            await socket.send({"type": "closed", "reason": json.loads(refusal.body)["error"]})

    def _request(self, method: str, address: str, wants_json: bool) -> Request:
        path, _, query = address.partition("#")[0].partition("?")
        try:
            self.routes.find(method, path)
        except NotFoundError:
            method, path = "GET", device.NO_PAGE
        fields = dict(parse_qsl(query, keep_blank_values=True))
        return Request(method, path, fields, caller=_CALLER, headers=_JSON if wants_json else {})

    def _fill(self, connection: Connection, stored: Values) -> Iterator[str]:
        token_hash = sha256(PLAYER.encode()).hexdigest()
        player = players.insert().values(id=PLAYER, token_hash=token_hash, name="", choices={})
        connection.execute(player.prefix_with("OR IGNORE"))
        return take_over(connection, stored, self[BatchWriter].listeners)
