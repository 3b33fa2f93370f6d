"""Running a transaction, and how one can fail."""

import re
from collections.abc import Callable, Mapping
from itertools import chain
from pathlib import Path
from typing import Any, Concatenate, Literal, ParamSpec, Protocol, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from spadille.game.errors import SpadilleError, printable, quote

P = ParamSpec("P")
T = TypeVar("T")

REVISION = max(path.name[:4] for path in Path(__file__).parent.glob("migrations/versions/[0-9]*.py"))
"""The last migration that this program has. It is read now, since an upgrade may replace the files."""
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")
"""PostgreSQL has no NUL, and UTF-8 has no half of a surrogate pair."""


class StorageError(SpadilleError):
    """The database failed. The transaction took effect whole, or not at all."""


class RaceError(StorageError):
    """Another process wrote the same key first."""


class LockedError(StorageError):
    """Another server holds a row, and may be frozen. Other rows can be written."""


class DamagedError(StorageError):
    """What is stored cannot be read. Trying again will not help, but other tables may be sound."""


class UnstorableError(SpadilleError):
    """Somebody's text holds a character that a database cannot. The database itself is sound."""


Topic = Literal[
    "events",  # how many events each table now has; 0 if it was deleted
    "moves",  # for each table: the number, time, seat and action of a move, which saves reading it
    "seats",  # for each table, a bit for each seat that is connected to the sender
    "channels",  # a message for the pages that listen to each of these channels
    "hello",  # the sender wants to hear everybody's seats
]


class Database(Protocol):
    shared: bool
    """Whether other servers use it too."""

    async def run(
        self, work: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Do `work` in one transaction, which is on disk when this returns."""

    def notify(self, connection: Connection, topic: Topic, tables: Mapping[str, Any]) -> None:
        """Tell the other servers, if and when this transaction commits."""


def migrate(connection: Connection) -> None:
    """Create the schema, or bring it up to date."""
    # Imported late, since the app starts on every page, and seldom migrates.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", f"{__package__}:migrations")
    command.upgrade(config, "head")


def refuse_unstorable(parameters: Any, **_: object) -> None:
    """Whatever way such text came in, it is bad input on either kind of database, and no outage."""
    rows = parameters if isinstance(parameters, list) else [parameters]
    for value in chain.from_iterable(row.values() if isinstance(row, dict) else row for row in rows):
        if isinstance(value, str) and (found := _UNSTORABLE.search(value)):
            raise UnstorableError(f"{quote(value)} holds U+{ord(found[0]):04X}, which cannot be stored.")


def cause_of(error: DBAPIError) -> str:
    # Later lines may quote the data.
    return printable(str(error.orig).partition("\n")[0].rstrip("."))
