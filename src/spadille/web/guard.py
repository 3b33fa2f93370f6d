"""What every request passes through: the origin check, the rate limits and the security headers."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from spadille.web.rate import Rate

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


class Guard:
    def __init__(self, app: ASGIApp, public_url: str | None) -> None:
        self._app, self._public_url = app, public_url
        self._posts, self._visits = Rate(60, 2), Rate(300, 30)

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
                MutableHeaders(scope=message).update(_HEADERS | {"Cache-Control": caching})
            await send(message)

        if not (refusal := None if static else self._refusal(scope)):
            await self._app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await refusal(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> PlainTextResponse | None:
        headers, address = Headers(scope=scope), (scope.get("client") or [""])[0]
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
            return PlainTextResponse(
                "Too many requests. Wait a moment, then try again.", 429, {"Retry-After": "1"}
            )
        return None

    def _is_ours(self, headers: Headers) -> bool:
        # A browser always names the origin here. Other clients have no cookie but their own to misuse.
        origin, host = headers.get("origin"), headers.get("host")
        return origin is None or origin in (self._public_url, f"http://{host}", f"https://{host}")
