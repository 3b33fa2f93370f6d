"""What every request passes through: the origin check, the rate limits, its turn and the security headers."""

import asyncio
from contextlib import ExitStack, suppress
from ipaddress import IPv6Address, IPv6Network

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from spadille.server.fair_queue import FairQueue
from spadille.site.frame.http import Caller, LimitError
from spadille.site.frame.rate import Rate

COOKIE = "spadille"
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}
# A table has dozens of scripts and styles, and these would be a fifth of its first load.
_NO_USE_TO_A_SCRIPT = (
    "Content-Security-Policy",
    "Cross-Origin-Opener-Policy",
    "Referrer-Policy",
    "Accept-Ranges",
    "ETag",
    "Last-Modified",
)
_LONGEST_TURN = 0.03
_MAX_WAITING = 5_000  # forty browsers may each fetch every script at once
_TOO_MANY = "Too many requests. Wait a moment, then try again.", 429, {"Retry-After": "1"}


def caller_of(connection: HTTPConnection) -> Caller:
    address = connection.client.host if connection.client else ""
    with suppress(ValueError):
        # One home has a whole /64 of IPv6 addresses.
        ip = IPv6Address(address)
        address = str(ip.ipv4_mapped or IPv6Network((int(ip), 64), strict=False))
    return Caller(address, connection.cookies.get(COOKIE))


class Guard:
    def __init__(self, app: ASGIApp, public_url: str | None) -> None:
        self._app, self._public_url = app, public_url
        self._posts, self._visits = Rate(60, 2), Rate(300, 30)
        # An address's requests start one by one. Hundreds started at once would all get ahead of a move.
        self._queue = FairQueue(_MAX_WAITING, _MAX_WAITING)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        static = scope["path"].startswith("/static/")

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                # A static file's address changes with its content. Nothing else may be kept.
                keep = static and message["status"] < 400
                caching = "public, max-age=31536000, immutable" if keep else "no-store"
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS | {"Cache-Control": caching})
                for name in _NO_USE_TO_A_SCRIPT if keep and scope["path"].endswith((".js", ".css")) else ():
                    del headers[name]
            await send(message)

        caller = caller_of(HTTPConnection(scope))
        if not (refusal := None if static else self._refusal(scope, caller.address)):
            try:
                turn = await self._queue.turn(caller)
            except LimitError:
                refusal = PlainTextResponse(*_TOO_MANY)
            else:
                await self._serve(turn, scope, receive, send_with_headers)
                return
        if scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await refusal(scope, receive, send_with_headers)

    async def _serve(self, turn: ExitStack, scope: Scope, receive: Receive, send: Send) -> None:
        """The turn ends when the answer begins, or sooner if the request is slow."""

        async def end_turn_and_send(message: Message) -> None:
            turn.close()
            await send(message)

        with turn:
            turn.callback(asyncio.get_running_loop().call_later(_LONGEST_TURN, turn.close).cancel)
            await self._app(scope, receive, end_turn_and_send)

    def _refusal(self, scope: Scope, address: str) -> PlainTextResponse | None:
        headers = Headers(scope=scope)
        posting = scope.get("method", "GET") not in ("GET", "HEAD")
        if (posting or scope["type"] == "websocket") and not self._is_ours(headers):
            return PlainTextResponse(
                "This request came from another site, so it was refused. If this server is behind a proxy or "
                "a tunnel, start it with --public-url.",
                403,
            )
        if "\0" in scope["path"]:  # PostgreSQL cannot even look for it
            return PlainTextResponse("There is no page at this address.", 404)
        if not (self._posts if posting else self._visits).allows(address):
            return PlainTextResponse(*_TOO_MANY)
        return None

    def _is_ours(self, headers: Headers) -> bool:
        # A browser always names the origin here. Other clients have no cookie but their own to misuse.
        origin, host = headers.get("origin"), headers.get("host")
        return origin is None or origin in (self._public_url, f"http://{host}", f"https://{host}")
