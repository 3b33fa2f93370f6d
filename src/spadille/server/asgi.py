"""Between the network and the site: HTTP and WebSockets in, requests as values out."""

import mimetypes
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from dataclasses import replace
from functools import partial

import orjson
from starlette import requests
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from spadille.game.fields import Json
from spadille.server.garbage import collect_often
from spadille.server.guard import COOKIE, Guard, caller_of
from spadille.server.server import FOLDERS, STATIC, Server
from spadille.server.wifi import Wifi
from spadille.site.frame.http import Answer, GoneError, Request
from spadille.site.frame.rate import Rate
from spadille.site.frame.supervisor import Loop
from spadille.site.frame.templates import PACKAGE
from spadille.site.table import Referee
from spadille.system.processes import exit_if_blocked

COOKIE_LASTS = 400 * 86_400

# The Windows registry often calls scripts plain text, and browsers then refuse to run them.
mimetypes.add_type("text/javascript", ".js")


def create_app(server: Server) -> Starlette:
    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        collecting = Loop("garbage", partial(collect_often, server[Referee].rooms.any_open))
        with closing(server.database):
            async with server.running(collecting, Loop("watchdog", exit_if_blocked)):
                yield

    static = [
        Mount(f"{STATIC}/{path.relative_to(PACKAGE).as_posix()}", StaticFiles(directory=path))
        for folder in FOLDERS
        if (path := folder / "static").is_dir()
    ]
    guard = Middleware(Guard, public_url=server.addresses.public_url)
    routes = [*static, Mount("", partial(_serve, server))]
    app = Starlette(
        routes=routes, middleware=[guard, Middleware(GZipMiddleware, minimum_size=300)], lifespan=lifespan
    )
    server[Wifi].app = app
    return app


async def _serve(server: Server, scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "websocket":
        socket = WebSocket(scope, receive, send)
        request = _request(socket, "SOCKET")
        if refusal := await server.connect(request, _Socket(socket)):
            await socket.send_denial_response(_response(server, request, refusal))
        return
    incoming, body = requests.Request(scope, receive), b""
    request = _request(incoming, incoming.method)
    with suppress(requests.ClientDisconnect):
        if request.method == "POST":
            limit = server.body_limit(request)
            async for chunk in incoming.stream():
                if len(body := body + chunk) > limit:
                    break
        answer = await server.answer(replace(request, body=body))
        await _response(server, request, answer)(scope, receive, send)


def _request(connection: requests.HTTPConnection, method: str) -> Request:
    url, caller = connection.url, caller_of(connection)
    origin, path = f"{url.scheme}://{url.netloc}", connection.scope["path"]
    return Request(
        method, path, connection.query_params, b"", caller, origin, connection.headers, connection.cookies
    )


def _response(server: Server, request: Request, answer: Answer) -> Response:
    # forms.js follows a redirect itself. Its fetch would follow a 303, and so load the page twice.
    status = 204 if answer.status == 303 and "spadille-form" in request.headers else answer.status
    response = Response(answer.body, status, answer.headers, answer.kind)
    scheme, _, host = request.origin.partition("://")
    secure = scheme == "https" or server.addresses.public_url == f"https://{host}"
    for name, value in answer.cookies.items():
        response.set_cookie(name, value, max_age=COOKIE_LASTS, httponly=True, secure=secure)
    # Browsers keep a cookie for 400 days at most, so each navigation renews it. Nothing else does,
    # since Safari may cut that cookie to a week. Over plain http, only Accept tells the two apart.
    navigating = "text/html" in request.headers.get("accept", "")
    if answer.token and (navigating or answer.token != request.caller.token):
        response.set_cookie(COOKIE, answer.token, max_age=COOKIE_LASTS, httponly=True, secure=secure)
    return response


class _Socket:
    def __init__(self, socket: WebSocket) -> None:
        self._socket, self._rate = socket, Rate(120, 20)

    async def accept(self) -> None:
        with _closed_is_gone():
            await self._socket.accept()

    async def send(self, message: Json) -> None:
        with _closed_is_gone():
            await self._socket.send_text(orjson.dumps(message).decode())

    async def receive(self) -> str | None:
        with _closed_is_gone():
            frame = await self._socket.receive()
            if frame["type"] != "websocket.receive":
                raise GoneError(frame.get("code"))
            if not self._rate.allows():
                await self._socket.close(1008, "Too many messages: the limit is 20 a second.")
                raise GoneError
            return frame.get("text")

    async def close(self, code: int = 1000) -> None:
        with _closed_is_gone():
            await self._socket.close(code)


@contextmanager
def _closed_is_gone() -> Iterator[None]:
    try:
        yield
    # Starlette raises RuntimeError for a socket that has already closed.
    except (WebSocketDisconnect, RuntimeError):
        raise GoneError from None
