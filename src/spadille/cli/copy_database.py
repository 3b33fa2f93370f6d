"""`spadille copy-database`"""

from contextlib import closing
from typing import Annotated

import typer

from spadille.cli.console import Screen


def copy_database(
    source: Annotated[str, typer.Argument(metavar="FROM", help="A SQLite file or a postgresql:// URL.")],
    target: Annotated[str, typer.Argument(metavar="TO", help="A new file, or an empty database.")],
) -> None:
    """Back up a site's database, or move it between SQLite and PostgreSQL."""
    from spadille.server.storage.copying import copy
    from spadille.server.storage.database import Database

    with closing(Database(source)) as old, closing(Database(target)) as new:
        count = copy(old, new)
        Screen().say(f"Copied {count:,} match{'es' * (count != 1)} to {new.backend.name}.", wrap=False)
