"""The sets of rules that the player has named and kept."""

from spadille.app.store import Store, change, value_at
from spadille.game.fields import Json
from spadille.game.rules import Rules, RuleSet
from spadille.site.rule_sets.own_sets import check_saving, key_of

_KEY = "sets"


async def own_sets(store: Store) -> list[RuleSet]:
    """In the order of their names."""
    return [one for _, one in sorted(_by_key(await value_at(store, _KEY)).items())]


async def save_set(store: Store, new: RuleSet, replace: bool) -> None:
    def saved(stored: Json | None) -> Json:
        check_saving(_by_key(stored), new, replace)
        return _without(stored, new.name) | {new.name: new.rules.to_json()}

    await change(store, _KEY, saved)


async def delete_set(store: Store, name: str) -> None:
    await change(store, _KEY, lambda stored: _without(stored, name))


def _by_key(stored: Json | None) -> dict[str, RuleSet]:
    return {key_of(name): RuleSet(name, Rules.of(rules)) for name, rules in (stored or {}).items()}


def _without(stored: Json | None, unwanted: str) -> Json:
    return {name: rules for name, rules in (stored or {}).items() if key_of(name) != key_of(unwanted)}
