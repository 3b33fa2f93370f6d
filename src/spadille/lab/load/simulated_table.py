"""One table of made-up people, who play match after match over real sockets, as the page does."""

import asyncio
import dataclasses
import json
import time
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import orjson
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import WebSocketException

from spadille.game.fields import Json
from spadille.lab.load.harness import Client

MOVES_A_HAND = 54
_RETRY_AFTER = 0.2


@dataclass
class Samples:
    """What all the tables have seen. Waits are in seconds, from the sending of a move."""

    to_mover: list[float] = dataclasses.field(default_factory=list)
    to_opponent: list[float] = dataclasses.field(default_factory=list)
    to_bot_reply: list[float] = dataclasses.field(default_factory=list)
    expiries: int = 0
    refusals: int = 0
    drops: int = 0


@dataclass
class Log:
    """What was sent and seen in one match, by the position answered."""

    sent: dict[int, str] = dataclasses.field(default_factory=dict)
    acknowledged: set[int] = dataclasses.field(default_factory=set)
    position: int = 0


@dataclass
class Behaviour:
    pace: float
    """The mean seconds over a move."""
    bot: str | None = None
    clock: int = 15
    timeouts: float = 0.0
    """The chance of leaving a move to the clock."""


class _Sent(NamedTuple):
    position: int
    seat: int
    at: float


class SimulatedTable:
    def __init__(self, port: int, number: int, behaviour: Behaviour) -> None:
        self.clients = [Client(port, 2 * number + seat) for seat in range(1 if behaviour.bot else 2)]
        self.samples, self.behaviour = Samples(), behaviour
        self.logs: dict[str, Log] = {}
        self.under_way, self.free_to_go = asyncio.Event(), asyncio.Event()
        self._rng = Random(number)
        # Each table hurries to a move of its own, so that the crowd is spread over a whole hand.
        self._hurry_to = self._rng.randrange(1, MOVES_A_HAND)
        self._last = _Sent(-1, 0, 0)

    async def play(self) -> None:
        # A newcomer's first hand has no clock, so that one is got out of the way.
        await self._match({"form": "honeymoon", "honeymoon.best_of": "1"})
        while True:
            await self._match({"form": "duel", "duel.clock": str(self.behaviour.clock)})

    async def _match(self, form: dict[str, str]) -> None:
        bot = self.behaviour.bot
        path = await _post(self.clients[0], "/tables", form | ({"bot": bot} if bot else {"friend": "1"}))
        for friend in self.clients[1:]:
            await _post(friend, f"{path}/accept", {})
        log = self.logs[path] = Log()
        self._last = _Sent(-1, 0, 0)
        async with asyncio.TaskGroup() as seats:
            for client in self.clients:
                seats.create_task(self._keep_seat(client, path, log))

    async def _keep_seat(self, client: Client, path: str, log: Log) -> None:
        pending: Json = {}
        while True:
            with suppress(OSError, WebSocketException):
                async with client.connect(path) as socket:
                    if pending:
                        await socket.send(json.dumps(pending))
                    if await self._sit(socket, log, pending):
                        return
            self.samples.drops += 1
            await asyncio.sleep(_RETRY_AFTER)

    async def _sit(self, socket: ClientConnection, log: Log, pending: Json) -> bool:
        """True once the match is over, and false if the connection drops."""
        position, valued = -1, 0
        thinking: asyncio.Task[None] | None = None
        try:
            async for text in socket:
                if (table := orjson.loads(text))["type"] != "table":
                    self.samples.refusals += not table.get("stale")
                    continue
                if moved := table["position"] > position:
                    position = table["position"]
                    self._note(table, log, pending)
                if table["status"] == "over":
                    return True
                if table["promise"]["wanted"] and table["promise"]["hand"] > valued:
                    valued = table["promise"]["hand"]
                    await _ask(socket, "value", hand=valued, value=self._rng.randbytes(32).hex())
                if table["clock"]["paused"]:
                    position = -1
                    await _ask(socket, "resume")
                elif moved and table["mine"]["legal"] and not pending:
                    if thinking:
                        thinking.cancel()
                    thinking = asyncio.create_task(self._move(socket, table, log, pending))
            return False
        finally:
            if thinking:
                thinking.cancel()

    def _note(self, table: Json, log: Log, pending: Json) -> None:
        position, last, samples = table["position"], self._last, self.samples
        samples.expiries += table["by_clock"] and position > log.position
        log.position = max(log.position, position)
        if pending and position > pending["position"]:
            if position == pending["position"] + 1 and not table["by_clock"]:
                log.acknowledged.add(pending["position"])
            pending.clear()
        if last.position < 0:  # no move has been sent in this match
            return
        if position == last.position + 1:
            waits = samples.to_mover if table["seat"] == last.seat else samples.to_opponent
            waits.append(time.perf_counter() - last.at)
        elif position == last.position + 2 and self.behaviour.bot:
            samples.to_bot_reply.append(time.perf_counter() - last.at)

    async def _move(self, socket: ClientConnection, table: Json, log: Log, pending: Json) -> None:
        position, behaviour, rng = table["position"], self.behaviour, self._rng
        with suppress(WebSocketException):
            if table["settings"]["rules"]["scoring"] == "hands":
                await _ask(socket, "concede", hand=1)
                return
            if position >= self._hurry_to or self.under_way.is_set():
                self.under_way.set()
                await self.free_to_go.wait()
                if rng.random() < behaviour.timeouts:
                    return
                await asyncio.sleep(thinking_time(rng, behaviour.pace))
            action = rng.choice(("4", "5", "6") if table["phase"] == "bid" else table["mine"]["legal"])
            pending |= {"type": "move", "position": position, "action": action}
            log.sent[position], self._last = action, _Sent(position, table["seat"], time.perf_counter())
            await socket.send(json.dumps(pending))


def thinking_time(rng: Random, pace: float) -> float:
    """Mostly quick and sometimes slow, with a mean of `pace`, and never over three times that."""
    return rng.triangular(0, 3 * pace, 0)


async def _ask(socket: ClientConnection, kind: str, **fields: object) -> None:
    await socket.send(json.dumps({"type": kind, **fields}))


async def _post(client: Client, path: str, form: dict[str, str]) -> str:
    while True:
        with suppress(OSError):
            return await client.post(path, form)
        await asyncio.sleep(_RETRY_AFTER)
