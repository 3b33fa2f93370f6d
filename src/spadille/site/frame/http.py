"""A request and its answer, as values. A host turns its own into these, and these into its own."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol
from urllib.parse import quote

from spadille.game.errors import SpadilleError
from spadille.game.fields import Json


class Caller(NamedTuple):
    """Anybody can make up a token, so it only tells apart the people at one address."""

    address: str = ""
    token: str | None = None


@dataclass(frozen=True)
class Request:
    method: str
    """GET, POST, or SOCKET for the opening of one."""
    path: str
    query: Mapping[str, str] = field(default_factory=dict)
    body: bytes = b""
    caller: Caller = field(default_factory=Caller)
    origin: str = ""
    """Where the visitor has reached the site."""
    headers: Mapping[str, str] = field(default_factory=dict)
    """By their names in lower case."""
    cookies: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Answer:
    body: bytes = b""
    kind: str | None = None
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)
    cookies: Mapping[str, str] = field(default_factory=dict)
    """For the browser to keep for good."""
    token: str | None = None
    """Of the player that the visitor now is."""


class Page:
    """An answer that is still a template and its values."""

    def __init__(self, template: str, status: int = 200, /, **values: Any) -> None:
        self.template, self.status, self.values = template, status, values


Reply = Answer | Page


def as_json(value: Json, status: int = 200) -> Answer:
    return Answer(json.dumps(value, separators=(",", ":")).encode(), "application/json", status)


def redirect(address: str) -> Answer:
    return Answer(status=303, headers={"Location": quote(address, safe="/?#=&%+")})


class RefusedError(SpadilleError):
    """What the site refuses for a reason of its own, and not the game's."""

    status = 400

    def page(self) -> Page:
        return Page("frame/error.html", self.status, reason=str(self))


class ForbiddenError(RefusedError):
    status = 403


class NotFoundError(RefusedError):
    status = 404

    def __init__(self, reason: str = "There is no page at this address.") -> None:
        super().__init__(reason)


class WrongMethodError(NotFoundError):
    status = 405


class TooLargeError(RefusedError):
    status = 413


class LimitError(RefusedError):
    """A stated limit was reached."""

    status = 429


class GoneError(Exception):
    """The socket has closed, with this code if the other end gave one."""

    def __init__(self, code: int | None = None) -> None:
        self.code = code


class Socket(Protocol):
    """A line to one page. Once it has closed, each of these raises `GoneError`."""

    async def accept(self) -> None: ...

    async def send(self, message: Json) -> None: ...

    async def receive(self) -> str | None:
        """None for a message that is not text."""

    async def close(self, code: int = 1000) -> None: ...
