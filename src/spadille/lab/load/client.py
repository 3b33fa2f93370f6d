"""One browser's worth of requests."""

import asyncio
from contextlib import closing
from http.client import HTTPConnection
from ipaddress import IPv4Address
from urllib.parse import urlencode

from websockets.asyncio.client import connect

from spadille.game.errors import SpadilleError
from spadille.web.site import COOKIE


class Client:
    def __init__(self, port: int, number: int, token: str | None = None) -> None:
        # Rate limits go by address, so each person has their own, as a proxy would report it.
        self._port, self._headers = port, {"X-Forwarded-For": str(IPv4Address("127.1.0.0") + number)}
        if token:
            self._headers["Cookie"] = f"{COOKIE}={token}"

    def connect(self, path: str) -> connect:
        address = f"ws://127.0.0.1:{self._port}{path}/live"
        return connect(
            address, additional_headers=self._headers, proxy=None, ping_interval=None, close_timeout=0.1
        )

    async def post(self, path: str, form: dict[str, str]) -> str:
        """Returns where the answer leads."""
        return (await asyncio.to_thread(self._request, "POST", path, urlencode(form)))[0]

    async def get(self, path: str) -> bytes:
        return (await asyncio.to_thread(self._request, "GET", path, None))[1]

    def _request(self, method: str, path: str, body: str | None) -> tuple[str, bytes]:
        with closing(HTTPConnection("127.0.0.1", self._port, timeout=60)) as line:
            line.request(method, path, body, self._headers)
            answer = line.getresponse()
            if answer.status >= 400:
                raise SpadilleError(f"The server answered {method} {path} with {answer.status}.")
            if cookie := answer.getheader("Set-Cookie"):
                self._headers["Cookie"] = cookie.partition(";")[0]
            return answer.getheader("Location", ""), answer.read()
