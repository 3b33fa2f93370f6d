"""One server to a SQLite file. A second would take the first one's players to be away."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from spadille.game.errors import MalformedError, SpadilleError, printable
from spadille.server.storage.sqlite import SQLite


class InUseError(SpadilleError):
    def __init__(self, name: str, address: str) -> None:
        super().__init__(
            f"Another spadille is serving {name}, at {address}. Stop it, or choose another --database."
        )
        self.address = address


@contextmanager
def only_server(database: SQLite, address: str) -> Iterator[None]:
    """Hold a write open in a small file beside the database. It ends with the process, however that dies."""
    try:
        lock = sqlite3.connect(f"{database.path.resolve()}-server", timeout=1, isolation_level=None)
    except sqlite3.Error as error:
        raise MalformedError(f"The database {database.name} cannot be opened: {error}.") from None
    with closing(lock):
        try:
            lock.execute("CREATE TABLE IF NOT EXISTS server (address)")
            lock.execute("REPLACE INTO server (rowid, address) VALUES (1, ?)", (address,))
            lock.execute("BEGIN IMMEDIATE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise MalformedError(f"The file {database.name}-server cannot be written: {error}.") from None
            [other] = lock.execute("SELECT address FROM server").fetchone()
            raise InUseError(database.name, printable(other)) from None
        yield
