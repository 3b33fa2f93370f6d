"""Passing messages for open pages, on any server. Nothing is stored, so a page that is away misses them."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress

from spadille.game.fields import Json
from spadille.site.frame.storage.database import Database, StorageError

Listener = Callable[[Json], None]
"""It must not block."""


class Channels:
    """Each player has a channel, named by their id, and one more at each of their tables."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._listeners: dict[str, list[Listener]] = {}

    def count(self, channel: str) -> int:
        """The listeners on this server."""
        return len(self._listeners.get(channel, ()))

    @contextmanager
    def listening(self, channel: str, listener: Listener) -> Iterator[None]:
        listeners = self._listeners.setdefault(channel, [])
        listeners.append(listener)
        try:
            yield
        finally:
            listeners.remove(listener)
            if not listeners:
                del self._listeners[channel]

    async def publish(self, messages: Mapping[str, Json]) -> None:
        """Send a message on each of these channels."""
        self.deliver(messages)
        if self._database.shared:
            with suppress(StorageError):  # the database logs it
                await self._database.run(self._database.notify, "channels", messages)

    async def refresh_pages(self, *players: str | None) -> None:
        """Tell these players' pages that their offers have changed."""
        await self.publish({player: {"type": "changed"} for player in players if player})

    def deliver(self, messages: Mapping[str, Json]) -> None:
        """To the listeners on this server."""
        for channel, message in messages.items():
            for listener in self._listeners.get(channel, ()):
                listener(message)
