"""Who is connected to other servers. It lives in memory only: each server keeps saying whom it has."""

from collections.abc import Mapping

SILENCE = 12.0
"""A seat that its server has not named for this long is away. That server has probably died."""


class Presence:
    def __init__(self) -> None:
        self._heard: dict[str, dict[str, tuple[int, float]]] = {}
        """By table and then server: the seats, and when they were named."""

    def seats(self, table_id: str) -> int:
        """A bit for each seat."""
        found = 0
        for seats, _ in self._heard.get(table_id, {}).values():
            found |= seats
        return found

    def hear(self, server: str, tables: Mapping[str, int], now: float) -> list[str]:
        """Returns the tables where somebody came or went."""
        before = {table_id: self.seats(table_id) for table_id in tables}
        for table_id, seats in tables.items():
            servers = self._heard.setdefault(table_id, {})
            servers[server] = seats, now
            if not seats:
                del servers[server]
            if not servers:
                del self._heard[table_id]
        return [table_id for table_id in tables if self.seats(table_id) != before[table_id]]

    def forget_silent(self, now: float) -> list[str]:
        """Returns the tables where somebody went."""
        silent = [
            (server, table_id)
            for table_id, servers in self._heard.items()
            for server, (_, at) in servers.items()
            if at < now - SILENCE
        ]
        return [left for server, table_id in silent for left in self.hear(server, {table_id: 0}, now)]
