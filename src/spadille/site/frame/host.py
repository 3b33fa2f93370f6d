"""What the site needs of whatever runs it: the server, or the app in a browser."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol, TypeVar, TypeVarTuple

from spadille.game.fields import Json
from spadille.game.view import View
from spadille.site.frame.http import Answer, Request
from spadille.site.frame.storage.database import Database
from spadille.table.opening import DealSource, FairDeals

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")

Reach = Literal["machine", "network", "anywhere"]
"""How far away a link works."""


class Abilities(NamedTuple):
    people: bool
    """Other people can reach this host."""


class Runner(Protocol):
    """Where long work in Python is done. The work is a pure function, so it is safe to run twice."""

    async def run(self, work: Callable[[*Arguments], T], /, *arguments: *Arguments) -> T: ...

    async def rest(self) -> None:
        """There is nothing to do for now."""


class SlowWork(Protocol):
    """Where a page does slow work, so that neither the tables nor other visitors wait long for it."""

    async def turn(self, request: Request) -> AbstractContextManager[object, bool | None]:
        """A turn with `run` and `answer`. Large reads belong inside it too, so they come one at a time."""

    async def run(self, work: Callable[[*Arguments], T], /, *arguments: *Arguments) -> T: ...

    async def answer(self, request: Request, work: Callable[[], Json]) -> Answer:
        """Like `run`, for a large result that goes straight to the visitor."""

    async def coach(self, request: Request, question: Callable[[View], Json], view: View) -> Json: ...


class Bots(Protocol):
    async def choice(self, bot: str, view: View, seed: int | None = None) -> str:
        """An action, or "concede". With a seed, a view always gets one answer."""

    def is_ready(self, bot: str, view: View | None = None) -> bool:
        """Whether it can move without waiting for the engine: in this position, or else in any."""

    def warm_up(self) -> None:
        """Start getting the engine ready."""


class Uptime(Protocol):
    async def last_alive(self, now: float, changed_at: float | None = None) -> float:
        """When the host was last known to be running. The time since then is not charged to the players."""


@dataclass
class Host:
    has: Abilities
    database: Database
    slow: SlowWork
    background: Runner
    """For work that no request waits on."""
    bots: Bots
    uptime: Uptime
    origin_for_others: Callable[[Request], tuple[str, Reach]]
    now: Callable[[], float] = time.time
    deals: DealSource = field(default_factory=FairDeals)
    bot_pause: float = 0.0
    review_after: float = 0.0
