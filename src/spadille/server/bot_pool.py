"""Where bots think: off the event loop, behind people's moves, and less when there is a queue."""

import asyncio
import logging
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, lru_cache

from spadille.bots.roster import BOTS, concedes, get_bot, hurried_bot, is_ready, waits_for_compiler, warm_up
from spadille.game.view import View

LEAST_EFFORT = 1 / 8

log = logging.getLogger("spadille")


class BotPool:
    def __init__(self, cores: int) -> None:
        self._cores, self._waiting = cores, 0
        self._threads = ThreadPoolExecutor(cores, "bot", _lower_priority)

    async def choice(self, bot: str, view: View, seed: int | None = None) -> str:
        """An action, or "concede". With a seed the bot never hurries, so a view always gets one answer."""
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self._threads.submit(self._think, bot, view, seed))
        finally:
            self._waiting -= 1

    def is_ready(self, bot: str, view: View | None = None) -> bool:
        return not waits_for_compiler(bot, view) if view else is_ready(bot)

    def warm_up(self) -> None:
        _start_warming_up()

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _think(self, bot: str, view: View, seed: int | None) -> str:
        effort = max(LEAST_EFFORT, self._cores / max(self._cores, self._waiting))
        try:
            if concedes(bot, view):
                return "concede"
            return hurried_bot(bot, effort)(view) if seed is None else _seeded_choice(bot, view, seed)
        except Exception:
            log.exception("The bot %s failed, so book moves for it.", bot)
            return get_bot("book")(view)


# Those who play the same cards often reach the same position.
@lru_cache(maxsize=1_024)
def _seeded_choice(bot: str, view: View, seed: int) -> str:
    return get_bot(bot, seed)(view)


@cache
def _start_warming_up() -> None:
    """Once only: after a restart, a thread for each page that came back would starve the tables."""
    threading.Thread(target=warm_up, args=[BOTS[-1]], daemon=True).start()


def _lower_priority() -> None:
    # Only Linux gives each thread a priority of its own.
    if sys.platform == "linux":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), os.nice(0) + 5)
