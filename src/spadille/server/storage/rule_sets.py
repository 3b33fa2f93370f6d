"""The sets of rules that players have named and kept."""

from sqlalchemy import Connection, select

from spadille.game.rule_sets import RuleSet
from spadille.game.rules import Rules
from spadille.server.own_sets import check_saving, key_of
from spadille.server.storage.database import Database
from spadille.server.storage.schema.players import players, rule_sets


class RuleSets:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, player: str | None) -> list[RuleSet]:
        """In the order of their names."""
        return list((await self._database.run(_read, player)).values()) if player else []

    async def save(self, player: str, new: RuleSet, *, replace: bool = False) -> None:
        """Saving the same thing twice is no error. Nor is replacing a set that another tab has deleted."""
        await self._database.run(_save, player, new, replace)

    async def delete(self, player: str, name: str) -> None:
        await self._database.run(_delete, player, name)


def _read(connection: Connection, player: str) -> dict[str, RuleSet]:
    rows = connection.execute(select(rule_sets).where(rule_sets.c.player == player))
    # Sorted here, because each kind of database has its own order of letters.
    return {row.key: RuleSet(row.name, Rules.of(row.rules)) for row in sorted(rows, key=lambda row: row.key)}


def _save(connection: Connection, player: str, new: RuleSet, replace: bool) -> None:
    # This locks the player's row, so that two tabs cannot both take the last place or the same name.
    connection.execute(players.update().where(players.c.id == player).values(name=players.c.name))
    check_saving(_read(connection, player), new, replace)
    _delete(connection, player, new.name)
    row = {"player": player, "key": key_of(new.name), "name": new.name, "rules": new.rules.to_json()}
    connection.execute(rule_sets.insert().values(row))


def _delete(connection: Connection, player: str, name: str) -> None:
    connection.execute(
        rule_sets.delete().where(rule_sets.c.player == player, rule_sets.c.key == key_of(name))
    )
