"""All that differs between the kinds of database."""

from collections.abc import AsyncIterator
from typing import Protocol

from sqlalchemy import Connection, Engine


class Backend(Protocol):
    name: str
    """For messages, so without a password."""
    engine: Engine
    threads: int
    """How many transactions are worth running at once."""
    shared: bool
    """Whether servers on it can notify each other."""

    def prepare(self, connection: Connection) -> None:
        """Check that the database will do, and keep other servers waiting until this transaction ends."""

    def hold_still(self, connection: Connection) -> None:
        """Have all of this transaction's reads see one moment."""

    def notify(self, connection: Connection, text: str) -> None:
        """Tell every listener, if and when this transaction commits."""

    def listen(self) -> AsyncIterator[str | None]:
        """Notices, for ever. None says that some may have been missed."""

    def explain(self, cause: object) -> str:
        """What a visitor may be told of a failure."""

    def is_damage(self, error: object) -> bool:
        """Whether the driver's error says that stored data is corrupt."""

    def is_row_locked(self, error: object) -> bool:
        """Whether the driver's error says that another server has held a row for too long."""
