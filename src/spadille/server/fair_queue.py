"""A queue that serves addresses in turn, and the people at each address in turn."""

import asyncio
from contextlib import ExitStack
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from spadille.site.frame.http import Caller, LimitError


@dataclass
class _Line:
    length: int = 0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)

    def leave(self) -> None:
        self.length -= 1


class FairQueue:
    """A request waits in its caller's line, then in its address's, then in everybody's.

    Only the head of one line joins the next, and locks are first come, first served. So however many
    requests a caller or an address has, at most one of them is ahead of somebody else's.
    """

    def __init__(self, per_caller: int, per_address: int, in_all: int | None = None) -> None:
        """The most that each line holds. Without `in_all`, addresses do not wait for each other."""
        self._limits = per_caller, per_address, in_all
        self._lines: WeakValueDictionary[object, _Line] = WeakValueDictionary()

    async def turn(self, caller: Caller) -> ExitStack:
        """Wait for a turn, which lasts until the result is closed. A full line refuses at once."""
        lines = []
        with ExitStack() as turn:
            for key, limit in zip((caller, caller.address, None), self._limits, strict=True):
                if limit is not None:
                    lines.append(line := self._lines.setdefault(key, _Line()))
                    if line.length >= limit:
                        raise LimitError("Too many requests are waiting. Try again in a moment.")
                    line.length += 1
                    turn.callback(line.leave)
            for line in lines:
                await line.lock.acquire()
                turn.callback(line.lock.release)
            return turn.pop_all()
