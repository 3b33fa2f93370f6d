"""What a player's own sets of rules may be called, and how many there may be, wherever they are kept."""

import unicodedata
from collections.abc import Mapping

from spadille.game.errors import IllegalError, MalformedError, quote
from spadille.game.rule_sets import BUILT_IN, RuleSet
from spadille.game.rules import Rules
from spadille.server.errors import LimitError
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
