"""Sets of rules that have a name, so that a player can choose many rules at once."""

from typing import NamedTuple

from spadille.game.fields import Json
from spadille.game.rules import Rules


class RuleSet(NamedTuple):
    name: str
    rules: Rules


# What each changes from the standard. A key that a form of the game does not use has no effect there.
BUILT_IN: dict[str, Json] = {
    "Standard": {},
    "Joker-Joker-Deuce": {"deck": "joker-deuce"},
    "Quick": {"target": 150, "bag_limit": 5, "bag_penalty": 50, "best_of": 1},
    "The works": {"deck": "joker-deuce-deuce", "min_bid": 4, "blind": 7, "ten_for_200": True, "target": 500},
}


def built_in_sets(form: str) -> list[RuleSet]:
    """For "duel" or "honeymoon"."""
    return [RuleSet(name, Rules.of(form, **changes)) for name, changes in BUILT_IN.items()]
