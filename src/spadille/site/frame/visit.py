"""What the routes share: the server's services, the visitor's identity, forms and templates."""

from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import parse_qsl

from fastapi import Depends, HTTPException, Request
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from jinja2 import PackageLoader
from starlette.requests import ClientDisconnect, HTTPConnection

from spadille.game.fields import Json
from spadille.game.rule_sets import RuleSet
from spadille.server.addresses import Addresses, Reach
from spadille.server.services import Services
from spadille.server.wifi.sharing import Wifi
from spadille.site.daily import comparison
from spadille.site.frame.players import Player, is_token, new_token
from spadille.site.frame.templating import environment
from spadille.site.rivals import showing as rivalry_words
from spadille.site.table import phrases
from spadille.table.settings import clean_name

COOKIE = "spadille"
COOKIE_LASTS = 400 * 86_400
MAX_FORM = 4_096

STATIC_FOLDER = Path(__file__).parent / "static"
_FILES = sorted(path for path in STATIC_FOLDER.rglob("*") if path.is_file())
STATIC = "/static/" + sha256(b"".join(path.read_bytes() for path in _FILES)).hexdigest()[:10]

_MODULES = [path.relative_to(STATIC_FOLDER).as_posix() for path in _FILES if path.suffix == ".js"]
_templates = environment(PackageLoader("spadille.web"), STATIC, _MODULES)
_templates.globals |= {"phrases": phrases, "comparison": comparison, "rivalry_address": rivalry_words.address}


@dataclass
class Visit:
    """One request, and who made it."""

    connection: HTTPConnection
    server: Services
    addresses: Addresses
    token: str | None
    player: Player | None

    @property
    def player_id(self) -> str | None:
        return self.player.id if self.player else None

    @property
    def wifi(self) -> Wifi:
        wifi: Wifi = self.connection.app.state.wifi
        return wifi

    @property
    def is_host(self) -> bool:
        """Whether this is the browser of whoever started the server."""
        return self.wifi.is_host(self.connection)

    async def known_player(self) -> Player:
        """The visitor, who becomes a player the first time that they need to be one."""
        if not self.player:
            # Cookies ignore the port, so this token may be the visitor's key to another server here.
            self.token = self.token if self.token and is_token(self.token) else new_token()
            self.player = await self.server.players.create(self.token)
        return self.player

    async def named(self, form: dict[str, str]) -> Player:
        """The visitor, under the name in the form, if it has that field. An empty name removes theirs."""
        name = clean_name(form["name"]) if "name" in form else None
        self.player = await self.known_player()
        if name is not None:
            self.player = await self.server.lobby.rename(self.player, name)
        return self.player

    async def own_sets(self) -> list[RuleSet]:
        return await self.server.rule_sets.of(self.player_id)

    def link(self, path: str) -> tuple[str, Reach]:
        url = self.connection.url
        origin, reach = self.addresses.for_others(f"{url.scheme}://{url.netloc}", self.wifi.origin)
        return origin + path, reach

    def page(self, template: str, status: int = 200, **values: Any) -> Response:
        values["answers_form"] = self.connection.scope["method"] == "POST"
        return self._with_cookie(render(template, status, player=self.player, is_host=self.is_host, **values))

    def json(self, answer: Json) -> Response:
        return self._with_cookie(JSONResponse(answer))

    def redirect(self, path: str) -> Response:
        # posting.js goes there itself. Its fetch would follow a 303, and so load the page twice.
        status = 204 if "spadille-form" in self.connection.headers else 303
        return self._with_cookie(RedirectResponse(path, status))

    def _with_cookie(self, response: Response) -> Response:
        # Browsers keep a cookie for 400 days at most, so each navigation renews it. Nothing else does,
        # since Safari may cut that cookie to a week. Over plain http, only Accept tells the two apart.
        navigating = "text/html" in self.connection.headers.get("accept", "")
        if self.token and self.player and (navigating or self.token != self.connection.cookies.get(COOKIE)):
            url, public = self.connection.url, self.addresses.public_url
            secure = url.scheme == "https" or public == f"https://{url.netloc}"
            response.set_cookie(COOKIE, self.token, max_age=COOKIE_LASTS, httponly=True, secure=secure)
        return response


def render(template: str, status: int = 200, **values: Any) -> HTMLResponse:
    return HTMLResponse(_templates.get_template(template).render(values), status)


async def _visit(connection: HTTPConnection) -> Visit:
    server, token = connection.app.state.server, connection.cookies.get(COOKIE)
    player = await server.players.find(token) if token else None
    return Visit(connection, server, connection.app.state.addresses, token, player)


async def body_of(request: Request, limit: int) -> bytes:
    body = b""
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                raise HTTPException(413, f"That is too much to send: the limit is {limit:,} bytes.")
    except ClientDisconnect:
        raise HTTPException(400, "The connection dropped.") from None
    return body


async def _form(request: Request) -> dict[str, str]:
    body = await body_of(request, MAX_FORM)
    return dict(parse_qsl(body.decode(errors="replace"), keep_blank_values=True))


ThisVisit = Annotated[Visit, Depends(_visit)]
Form = Annotated[dict[str, str], Depends(_form)]
