"""A PostgreSQL database, which any number of servers may share."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import aclosing

import psycopg
from sqlalchemy import URL, Connection, create_engine, event, text

from spadille.game.errors import MalformedError, printable

_SETTINGS = {
    "application_name": "spadille",
    "client_encoding": "utf8",
    "connect_timeout": "5",
    # A database that vanishes without a word is given up after about ten seconds.
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "10000",
}
# Channels belong to the whole database, and a site may have a schema to itself.
_CHANNEL = "'spadille_' || md5(current_schema())"
_NOTIFY = text(f"SELECT pg_notify({_CHANNEL}, :text)")
_SIZE = text(
    "SELECT sum(pg_total_relation_size(pg_class.oid)) FROM pg_class JOIN pg_namespace"
    " ON pg_namespace.oid = relnamespace WHERE relkind = 'r' AND nspname = current_schema()"
)
_RETRY_AFTER = 0.5

log = logging.getLogger("spadille")


class Postgres:
    threads = 4
    shared = True

    def __init__(self, url: URL) -> None:
        self.name = printable(url.set(query={}).render_as_string(hide_password=True))
        query = {**_SETTINGS, **url.query}
        if options := url.normalized_query.get("options"):
            query["options"] = " ".join(options)
        url = url.set(drivername="postgresql+psycopg", query=query)
        self.engine = create_engine(url, hide_parameters=True, pool_size=self.threads)
        event.listen(self.engine, "connect", _limit_waits)

    def prepare(self, connection: Connection) -> None:
        if (encoding := connection.scalar(text("SHOW server_encoding"))) not in ("UTF8", "SQL_ASCII"):
            raise MalformedError(
                f"The database {self.name} is in {encoding}, which cannot hold every name. "
                "Create it with `createdb --encoding UTF8 --template template0`."
            )
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.execute(text(f"SELECT pg_advisory_xact_lock(hashtext({_CHANNEL}))"))

    def hold_still(self, connection: Connection) -> None:
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")

    def size(self, connection: Connection) -> int:
        return int(connection.execute(_SIZE).scalar_one())

    def notify(self, connection: Connection, text: str) -> None:
        connection.execute(_NOTIFY, {"text": text})

    async def listen(self) -> AsyncIterator[str | None]:
        _, settings = self.engine.dialect.create_connect_args(self.engine.url)
        lost = False
        while True:
            try:
                async with await psycopg.AsyncConnection.connect(**settings, autocommit=True) as line:
                    [(channel,)] = await (await line.execute(f"SELECT {_CHANNEL}")).fetchall()
                    await line.execute(f"LISTEN {channel}")
                    if lost:
                        log.warning("The database is back.")
                    lost = False
                    yield None
                    async with aclosing(line.notifies()) as notices:
                        async for notice in notices:
                            yield notice.payload
            except psycopg.Error:
                if not lost:
                    log.warning("The database is out of reach. Trying again twice a second.")
                lost = True
                await asyncio.sleep(_RETRY_AFTER)

    def explain(self, cause: object) -> str:
        # The cause names hosts and roles, so it goes to the log alone.
        return "The server cannot use its database just now. Try again in a moment."

    def is_damage(self, error: object) -> bool:
        return isinstance(error, psycopg.errors.DataCorrupted | psycopg.errors.IndexCorrupted)

    def is_row_locked(self, error: object) -> bool:
        return isinstance(error, psycopg.errors.LockNotAvailable)


def _limit_waits(connection: psycopg.Connection, _: object) -> None:
    """A worker that freezes in a transaction must not hold up the others. A host's own limits stand."""
    # A statement, because PgBouncer refuses a connection that asks for these in `options`.
    for limit in (("30s", "idle_in_transaction_session_timeout"), ("500ms", "lock_timeout")):
        connection.execute(
            "SELECT set_config(name, %s, false) FROM pg_settings WHERE name = %s AND setting = '0'", limit
        )
    connection.commit()
