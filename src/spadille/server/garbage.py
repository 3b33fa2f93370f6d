"""Collecting garbage in short pauses.

Left alone, Python stops every table for over half a second, several times a minute, to walk the objects of
2,000 connections.
"""

import asyncio
import gc
from collections.abc import Callable

_EVERY = 0.25
_FULL_WHEN_IDLE = 2_400
_FULL_AT_THE_LATEST = 14_400
"""In turns: ten minutes, and an hour."""


async def collect_often(in_use: Callable[[], bool] = lambda: True) -> None:
    """Walk only what is new, and freeze the survivors.

    Reference counts still free what is frozen, and neither a move nor a socket leaves a cycle. The few that
    a page request can leave wait for a full collection. An open table puts that off, but not for ever.
    """
    turns = 0
    while True:
        gc.freeze()
        await asyncio.sleep(_EVERY)
        turns += 1
        if turns >= _FULL_AT_THE_LATEST or (turns >= _FULL_WHEN_IDLE and not in_use()):
            gc.unfreeze()
            turns = 0
        gc.collect()
