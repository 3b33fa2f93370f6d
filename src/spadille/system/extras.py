"""What to say when an optional part is not installed."""

from collections.abc import Iterator
from contextlib import contextmanager

from spadille.game.errors import SpadilleError


class MissingExtraError(SpadilleError, ImportError):
    """An optional dependency is not installed."""


@contextmanager
def needs(extra: str, purpose: str) -> Iterator[None]:
    """Around the imports of an extra. `purpose` begins the sentence, such as "PostgreSQL"."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f'{purpose} needs the extra "{extra}", and {error.name} is not installed. In the spadille '
            f'folder, use `uv run --extra {extra} ...` or `pip install ".[{extra}]"`.'
        ) from None
