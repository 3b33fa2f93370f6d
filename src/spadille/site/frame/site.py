"""The site: what the features have installed, and the way of a request through it."""

import re
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from urllib.parse import urlencode

from spadille.game.errors import SpadilleError
from spadille.game.fields import Json
from spadille.site.frame.host import Host
from spadille.site.frame.http import (
    Answer,
    GoneError,
    Page,
    RefusedError,
    Reply,
    Request,
    Socket,
    TooLargeError,
    as_json,
    redirect,
)
from spadille.site.frame.jobs import Queue
from spadille.site.frame.players import Players
from spadille.site.frame.routes import Route, Routes
from spadille.site.frame.storage.database import StorageError
from spadille.site.frame.supervisor import Loop
from spadille.site.frame.templates import Templates
from spadille.site.frame.visit import Services, Visit

EVERY_PAGE = "*"


class Site(Services):
    def __init__(self, host: Host, templates: Templates) -> None:
        super().__init__(host)
        self.templates = templates
        templates.share(has=host.has)
        self.routes = Routes()
        self.routes.get("/manifest.webmanifest")(self._manifest)
        self.gates: list[Callable[[Visit], Awaitable[None]]] = []
        """Each runs before every route of every feature, and raises to refuse the request."""
        self.parts: list[str] = []
        """Templates whose macros fill the slots in other features' pages."""
        self.page_values = defaultdict[str, list[Callable[[Visit, Json], Awaitable[Json]]]](list)
        """For a page's template: what other features add to its values, for their parts of it."""
        self.when_left: list[Callable[[str], Awaitable[None]]] = []
        """Each is given the id of a player whose browser has just become another player."""
        self.loops: list[Loop] = []
        self.queues: list[Queue] = []
        self.when_stopping: list[Callable[[], None]] = []

    def body_limit(self, request: Request) -> int:
        """A host need read no further than one byte past this."""
        with suppress(RefusedError):
            return self.routes.find(request.method, request.path)[0].limit
        return 0

    async def answer(self, request: Request) -> Answer:
        # A page's scripts add to its address, so it must have only one.
        if request.method == "GET" and (bare := re.fullmatch(r"((?:/[\w.-]+)+)/+", request.path, re.ASCII)):
            return redirect(f"{bare[1]}?{urlencode(request.query)}".removesuffix("?"))
        visit = Visit(request, self, request.caller.token)
        try:
            route = await self._admit(visit)
            if len(request.body) > route.limit:
                raise TooLargeError(f"That is too much to send: the limit is {route.limit:,} bytes.")
            before, reply = visit.player_id, await route.handler(visit, **visit.parameters)
            if before and visit.player and visit.player.id != before:
                for tell in self.when_left:
                    await tell(before)
            return await self._finish(visit, reply)
        except SpadilleError as error:
            return await self._finish(visit, _refusal(request, error))

    async def connect(self, request: Request, socket: Socket) -> Answer | None:
        """Serve a socket until it closes, or return its refusal."""
        visit = Visit(request, self, request.caller.token)
        try:
            route = await self._admit(visit)
        except SpadilleError as error:
            return await self._finish(visit, _refusal(request, error))
        with suppress(GoneError):
            await socket.accept()
            await route.handler(visit, socket, **visit.parameters)
        return None

    async def _admit(self, visit: Visit) -> Route:
        route, visit.parameters = self.routes.find(visit.request.method, visit.request.path)
        visit.route = route.path
        visit.player = await self[Players].find(visit.token) if visit.token else None
        for gate in self.gates:
            await gate(visit)
        return route

    async def _finish(self, visit: Visit, reply: Reply) -> Answer:
        if isinstance(reply, Page):
            values = {
                "player": visit.player,
                "answers_form": visit.request.method == "POST",
                "origin": visit.link("")[0],
            } | reply.values
            for more in self.page_values[EVERY_PAGE] + self.page_values[reply.template]:
                values |= await more(visit, values)
            html = self.templates.render(reply.template, values, self.parts)
            reply = Answer(html.encode(), "text/html", reply.status)
        return replace(reply, token=visit.token) if visit.player else reply

    async def _manifest(self, _: Visit) -> Answer:
        return replace(as_json(self.templates.manifest()), kind="application/manifest+json")


def _refusal(request: Request, error: SpadilleError) -> Reply:
    if isinstance(error, RefusedError):
        page = error.page()
    else:
        page = Page("frame/error.html", 503 if isinstance(error, StorageError) else 400, reason=str(error))
    wants_json = request.headers.get("accept") == "application/json"
    return as_json({"error": str(error)}, page.status) if wants_json else page
