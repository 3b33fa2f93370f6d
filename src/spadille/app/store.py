"""Where the app keeps things: texts under ordered keys. docs/app.md lists the keys."""

import json
from collections.abc import Callable, Mapping
from typing import Any, Protocol

from spadille.game.errors import SpadilleError

LAST = "\uffff"
"""After a prefix, this sorts above every key that has the prefix."""


class StoreError(SpadilleError):
    """The browser could not read or write. Nothing was changed."""


class Store(Protocol):
    async def read(self, first: str, last: str) -> list[str]:
        """The texts from one key to another, both included, in the order of their keys."""

    async def write(self, key: str, expected: str | None, texts: Mapping[str, str | None]) -> bool:
        """Write all or nothing, and only if `key` still holds `expected`. A text of None deletes its key."""


class MemoryStore:
    """For a browser that refuses to keep anything, and for the pages that are made at export."""

    def __init__(self, texts: Mapping[str, str] | None = None) -> None:
        self.texts = dict(texts or {})

    async def read(self, first: str, last: str) -> list[str]:
        return [self.texts[key] for key in sorted(self.texts) if first <= key <= last]

    async def write(self, key: str, expected: str | None, texts: Mapping[str, str | None]) -> bool:
        if self.texts.get(key) != expected:
            return False
        self.texts = {key: text for key, text in {**self.texts, **texts}.items() if text is not None}
        return True


def as_stored(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


async def text_at(store: Store, key: str) -> str | None:
    return next(iter(await store.read(key, key)), None)


async def value_at(store: Store, key: str) -> Any:
    return json.loads(await text_at(store, key) or "null")


async def change(store: Store, key: str, changed: Callable[[Any], object]) -> None:
    """Change one value. If another tab gets in first, it decides again."""
    while True:
        old = await text_at(store, key)
        if await store.write(key, old, {key: as_stored(changed(json.loads(old or "null")))}):
            return
