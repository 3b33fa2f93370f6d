"""How one part of the server tells another that some tables need its attention."""

import asyncio


class TableQueue:
    """A queue of table ids, in which each waits at most once."""

    def __init__(self) -> None:
        self._ids: set[str] = set()
        self._filled = asyncio.Event()

    def add(self, *table_ids: str) -> None:
        self._ids.update(table_ids)
        self._filled.set()

    def take(self) -> set[str]:
        ids, self._ids = self._ids, set()
        self._filled.clear()
        return ids

    async def next(self) -> set[str]:
        await self._filled.wait()
        return self.take()
