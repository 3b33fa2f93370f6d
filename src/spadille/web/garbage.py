"""Collecting garbage in short pauses.

Left alone, Python stops every table for over half a second, several times a minute, to walk the objects of
2,000 connections.
"""

import asyncio
import gc
from itertools import count

_EVERY = 0.25
_TURNS_TO_A_FULL_ONE = 2_400


async def collect_often() -> None:
    """Walk only what is new, and set the survivors aside. Every ten minutes, walk those too."""
    for turn in count(1):
        gc.freeze()
        await asyncio.sleep(_EVERY)
        if turn % _TURNS_TO_A_FULL_ONE == 0:
            gc.unfreeze()
        gc.collect()
