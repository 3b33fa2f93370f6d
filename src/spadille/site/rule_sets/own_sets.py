"""The sets of rules that a player has named and kept."""

import unicodedata
from collections.abc import Mapping

from sqlalchemy import Connection, select

from spadille.game.errors import IllegalError, MalformedError, quote
from spadille.game.rules import BUILT_IN, Rules, RuleSet
from spadille.site.frame.http import LimitError
from spadille.site.frame.storage.database import Database
from spadille.site.frame.storage.schema import players, rule_sets
from spadille.table.settings import clean_name

MAX_SETS = 12


def new_set(name: str, rules: Rules) -> RuleSet:
    """A set under the name that a player typed, if they may use it."""
    name = clean_name(name)
    if not key_of(name):
        raise MalformedError("Give these rules a name.")
    if key_of(name) in map(key_of, BUILT_IN):
        raise IllegalError(f"{quote(name)} is a built-in set. Choose another name.")
    return RuleSet(name, rules)


def key_of(name: str) -> str:
    """Names that differ only in case, or in characters that do not show, are one name."""
    shown = "".join(c for c in name if c.isprintable())
    return unicodedata.normalize("NFKC", shown).casefold().strip()


def check_saving(kept: Mapping[str, RuleSet], new: RuleSet, replace: bool) -> None:
    """`kept` holds the player's sets by their keys."""
    old = kept.get(key_of(new.name))
    if old and old.rules != new.rules and not replace:
        raise IllegalError(
            f"You already have a set called {quote(old.name)}. Replace it, or choose another name."
        )
    if not old and len(kept) >= MAX_SETS:
        raise LimitError(f"You can keep {MAX_SETS} sets. Replace or delete one first.")


class RuleSets:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, player: str | None) -> list[RuleSet]:
        """In the order of their names."""
        return list((await self._database.run(sets_of, player)).values()) if player else []

    async def save(self, player: str, new: RuleSet, *, replace: bool = False) -> None:
        """Saving the same thing twice is no error. Nor is replacing a set that another tab has deleted."""
        await self._database.run(save_set, player, new, replace)

    async def delete(self, player: str, name: str) -> None:
        await self._database.run(_delete, player, name)


def sets_of(connection: Connection, player: str) -> dict[str, RuleSet]:
    rows = connection.execute(select(rule_sets).where(rule_sets.c.player == player))
    # Sorted here, because each kind of database has its own order of letters.
    return {row.key: RuleSet(row.name, Rules.of(row.rules)) for row in sorted(rows, key=lambda row: row.key)}


def save_set(connection: Connection, player: str, new: RuleSet, replace: bool) -> None:
    # This locks the player's row, so that two tabs cannot both take the last place or the same name.
    connection.execute(players.update().where(players.c.id == player).values(name=players.c.name))
    check_saving(sets_of(connection, player), new, replace)
    _delete(connection, player, new.name)
    row = {"player": player, "key": key_of(new.name), "name": new.name, "rules": new.rules.to_json()}
    connection.execute(rule_sets.insert().values(row))


def _delete(connection: Connection, player: str, name: str) -> None:
    connection.execute(
        rule_sets.delete().where(rule_sets.c.player == player, rule_sets.c.key == key_of(name))
    )
