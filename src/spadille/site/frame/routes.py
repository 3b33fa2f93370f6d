"""Which function answers at which address."""

import re
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, TypeVar

from spadille.site.frame.http import NotFoundError, WrongMethodError

MAX_FORM = 4_096

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[Any]])


class Route(NamedTuple):
    method: str
    path: str
    pattern: re.Pattern[str]
    handler: Callable[..., Awaitable[Any]]
    limit: int
    """Of the body, in bytes."""


class Routes(list[Route]):
    """A handler takes the `Visit`, then the `Socket` if it is for one, then each `{name}` in its path."""

    def __init__(self, prefix: str = "") -> None:
        self._prefix = prefix

    def get(self, path: str) -> Callable[[Handler], Handler]:
        return self._adder("GET", self._prefix + path)

    def post(self, path: str, limit: int = MAX_FORM) -> Callable[[Handler], Handler]:
        return self._adder("POST", self._prefix + path, limit)

    def socket(self, path: str) -> Callable[[Handler], Handler]:
        return self._adder("SOCKET", self._prefix + path)

    def find(self, method: str, path: str) -> tuple[Route, dict[str, str]]:
        """The route, and what the path has for each of its names."""
        there = [(route, found) for route in self if (found := route.pattern.fullmatch(path))]
        for route, found in there:
            if route.method == method:
                return route, found.groupdict()
        raise WrongMethodError if there else NotFoundError

    def _adder(self, method: str, path: str, limit: int = 0) -> Callable[[Handler], Handler]:
        pattern = re.compile(re.sub(r"{(\w+)}", r"(?P<\1>[^/]+)", path.replace(".", r"\.")))

        def add(handler: Handler) -> Handler:
            self.append(Route(method, path, pattern, handler, limit))
            return handler

        return add
