"""All that differs between the kinds of database, and choosing one by its address."""

import os
import re
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from sqlalchemy import URL, Connection, Engine, make_url
from sqlalchemy.exc import ArgumentError

from spadille.files.text import data_folder
from spadille.game.errors import MalformedError, printable
from spadille.server.storage.sqlite import SQLite
from spadille.system.installation import needs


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

    def size(self, connection: Connection) -> int:
        """In bytes."""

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


# Taken for a path, a mistyped URL would start an empty site, in a file named after its password.
_NO_PATH = re.compile(
    r"\s*($|:memory:|(postgres\w*|sqlite)(\+\w+)?(:|;?//)|(host|dbname|user)=)", re.IGNORECASE
)
_SECOND_AT = re.compile(r"[^/]*//[^:/]*:[^@]*@.*@")
_ADDRESS_HELP = (
    "A database is the path of a SQLite file, or a URL such as sqlite:///club.db or "
    "postgresql://user@host/name."
)


def backend_for(address: str | None) -> Backend:
    """With no address, the file in the data folder."""
    if address is None:
        return SQLite(data_folder() / "spadille.db")
    if "://" not in address:
        return _file(address)
    if "%00" in address:  # the driver would drop all that follows, and connect somewhere else
        raise MalformedError(_ADDRESS_HELP)
    try:
        url = make_url(address.strip())
    except (ArgumentError, ValueError):
        url = URL.create("unknown")
    if url.get_backend_name() in ("postgresql", "postgres"):
        if os.name == "nt":
            raise MalformedError("Serving from PostgreSQL needs Linux or macOS. On Windows, use WSL.")
        if _SECOND_AT.match(address):  # the rest of the password would be shown as the host
            raise MalformedError("In a database's URL, write an @ in the password as %40.")
        with needs("postgres", "PostgreSQL"):
            from spadille.server.storage.postgres import Postgres
        with suppress(ArgumentError):
            return Postgres(url)
    if url.get_backend_name() != "sqlite":
        raise MalformedError(_ADDRESS_HELP)
    return _file(url.database or "")


def _file(name: str) -> SQLite:
    if _NO_PATH.match(name):
        raise MalformedError(_ADDRESS_HELP)
    try:
        return SQLite(Path(name).expanduser())
    except RuntimeError:
        raise MalformedError(f"The database {printable(name)} is in the home of an unknown user.") from None
