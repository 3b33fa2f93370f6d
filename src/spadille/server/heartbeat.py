"""When a server was last known to be running. The time since then is not charged to the players."""

from spadille.server.storage import store
from spadille.server.storage.database import Database
from spadille.table.duties import OUTAGE


class Heartbeat:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.last: float | None = None
        """This server's own latest beat."""

    async def last_alive(self, now: float) -> float:
        """The database is read only after a gap, in which another server may have run."""
        if self.last is not None and now - self.last <= OUTAGE:
            return self.last
        return max(self.last or 0, await self._database.run(store.last_beat))

    async def beat(self, at: float) -> None:
        """Note that every table's clock is right up to this time."""
        await self._database.run(store.beat, at)
        self.last = at
