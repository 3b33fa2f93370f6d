"""Where a table's cards come from."""

import secrets
from typing import Protocol

from spadille.game.stock import Cut, Stock, cut
from spadille.table.table import Table


class DealSource(Protocol):
    def cut(self) -> Cut:
        """For a new table."""

    def secret(self) -> str:
        """The server's share of a fair deal, whose hash is published a hand ahead."""

    def preset(self, table: Table) -> Stock | None:
        """A fixed stock for the table's next hand, or None for a fair deal."""


class FairDeals:
    """Shuffles that neither the server nor a player can choose, unless the table's cards are given."""

    def cut(self) -> Cut:
        return cut(None)

    def secret(self) -> str:
        return secrets.token_hex(32)

    def preset(self, table: Table) -> Stock | None:
        return tuple(table.given.stocks[table.hands_dealt].split()) if table.given else None
