"""Databases to measure on, which leave nothing behind."""

import secrets
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import make_url, text
from sqlalchemy.exc import DBAPIError

from spadille.files.saving import data_folder
from spadille.game.errors import MalformedError
from spadille.server.storage.database import ServerDatabase
from spadille.server.storage.upgrading import opened
from spadille.site.frame.storage.database import cause_of


@contextmanager
def scratch_database(postgres: str | None) -> Iterator[str]:
    """The address of a new SQLite file, or of a new schema in a PostgreSQL database."""
    if postgres is None:
        # Not in the temporary folder, which may be memory, where a commit waits for no disk.
        data_folder().mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix="bench-", dir=data_folder()) as folder:
            yield str(Path(folder, "bench.db"))
        return
    schema = f"bench_{secrets.token_hex(6)}"
    with closing(ServerDatabase(postgres)) as database:
        if not database.backend.shared:
            raise MalformedError("--postgres takes a URL such as postgresql://user@host/name.")
        _execute(database, f"CREATE SCHEMA {schema}")
        try:
            url = make_url(postgres).update_query_dict({"options": f"-csearch_path={schema}"}, append=True)
            address = url.render_as_string(hide_password=False)
            with closing(ServerDatabase(address)) as scratch, opened(scratch) as connection:
                # A pooler may drop `options`, and the benchmark would then fill the site's own tables.
                if connection.scalar(text("SELECT current_schema()")) != schema:
                    raise MalformedError("--postgres must lead to PostgreSQL itself, not to a pooler.")
            yield address
        finally:
            _execute(database, f"DROP SCHEMA {schema} CASCADE")


def _execute(database: ServerDatabase, statement: str) -> None:
    try:
        with database.engine.begin() as connection:
            connection.exec_driver_sql(statement)
    except DBAPIError as error:
        raise MalformedError(
            f"The database {database.backend.name} cannot be used: {cause_of(error)}."
        ) from None
    finally:
        database.engine.dispose()
