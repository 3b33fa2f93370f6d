"""The rules of a match: one value that holds every difference between the forms of the game."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from difflib import get_close_matches
from typing import Any, Literal, NamedTuple

from spadille.game.cards import STANDARD_DECK, Deck
from spadille.game.errors import MalformedError, at, quote
from spadille.game.fields import Json, as_flag, between, one_of, optional, unexpected


def _odd_count(value: object) -> int:
    if (count := between(1, 99)(value)) % 2 == 0:
        raise unexpected("an odd number", value)
    return count


def as_deck(value: object) -> Deck:
    name = "-".join(re.findall(r"[^\s,_-]+", value.lower())) if isinstance(value, str) else ""
    if name in list(Deck):
        return Deck(name)
    # Players say "joker, joker, deuce".
    nearest = get_close_matches(name[:40].replace("joker-joker", "joker"), list(Deck), n=1)
    error = unexpected(" or ".join(f'"{deck}"' for deck in Deck), value)
    raise MalformedError(f'{error} Did you mean "{nearest[0]}"?') if nearest else error


def _as_blind(value: object) -> int:
    if isinstance(value, str) and value.strip().lower() == "nil":
        return 0
    if isinstance(value, bool):
        raise unexpected('the bid to be made blind, such as 6 or "nil", or none', value)
    return between(0, 13)(value)


RULE_READERS: dict[str, Callable[[object], Any]] = {
    "scoring": one_of("points", "hands"),
    "target": between(1, 10_000),
    "best_of": _odd_count,
    "nil": between(0, 1_000),
    "nil_bags": as_flag,
    "bag_limit": between(0, 100),
    "bag_penalty": between(0, 1_000),
    "break_spades": as_flag,
    "see_discard": as_flag,
    "floor": optional(between(-10_000, -1)),
    "hand_limit": between(1, 1_000),
    "deck": as_deck,
    "min_bid": between(1, 7),
    "ten_for_200": as_flag,
    "set_penalty": as_flag,
    "blind": optional(_as_blind),
}
_KEYS_BY_WORD = {key: key for key in RULE_READERS} | {"board": "min_bid", "jokers": "deck", "deuces": "deck"}
"""For suggesting a key, from its own name or from what players call the rule."""
_DUEL: Json = {
    "scoring": "points",
    "target": 300,
    "best_of": 3,
    "nil": 100,
    "nil_bags": True,
    "bag_limit": 10,
    "bag_penalty": 100,
    "break_spades": True,
    "see_discard": True,
    "floor": None,
    "hand_limit": 50,
}
_DEFAULTS = {"points": _DUEL, "hands": _DUEL | {"scoring": "hands", "break_spades": False}}
PRESETS = {"duel": "points", "honeymoon": "hands"}


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """Every key is explained in docs/rules.md. Make one with `Rules.of`."""

    scoring: Literal["points", "hands"]
    target: int
    best_of: int
    nil: int
    nil_bags: bool
    bag_limit: int
    bag_penalty: int
    break_spades: bool
    see_discard: bool
    floor: int | None
    hand_limit: int
    deck: Deck = STANDARD_DECK
    min_bid: int = 1
    ten_for_200: bool = False
    set_penalty: bool = True
    blind: int | None = None

    def __post_init__(self) -> None:
        for key in RULE_READERS:
            object.__setattr__(self, key, read_rule(key, getattr(self, key)))
        if self.bidding and self.blind == 0 and not self.nil:
            raise MalformedError('The rule "blind" is 0, a blind nil, but "nil" is 0, which means no nil.')
        if self.bidding and self.blind and self.blind < self.min_bid:
            raise MalformedError(
                f'The rule "blind" is {self.blind}, but "min_bid" allows no bid below {self.min_bid}.'
            )

    @classmethod
    def of(cls, rules: "RulesLike" = "duel", /, **changes: Any) -> "Rules":
        """A preset's name or some keys, then any changes. Missing keys follow the form that is played."""
        if isinstance(rules, Rules) and not changes:
            return rules
        keys = named_keys(rules) | named_keys(changes)
        defaults = _DEFAULTS[read_rule("scoring", keys.get("scoring", "points"))]
        return cls(**defaults | keys)

    @property
    def bidding(self) -> bool:
        """True for a Duel, false for the race to seven."""
        return self.scoring == "points"

    @property
    def bags_hurt(self) -> bool:
        return bool(self.bag_limit and self.bag_penalty)

    @property
    def form(self) -> str:
        return "Duel" if self.bidding else "Honeymoon"

    @property
    def hands_to_win(self) -> int:
        return self.best_of // 2 + 1

    def to_json(self) -> Json:
        """A key with a default is left out while it has that value, since older engines refuse it."""
        values = ((key, getattr(self, key.name)) for key in fields(self))
        return {
            key.name: str(value) if isinstance(value, Deck) else value
            for key, value in values
            if value != key.default
        }


RulesLike = Rules | str | Mapping[str, Any]


def read_rule(key: str, value: object) -> Any:
    """One rule's value, checked apart from the others."""
    with at(f'rule "{key}"'):
        return RULE_READERS[key](value)


def named_keys(rules: RulesLike) -> Json:
    """Only the keys that `rules` sets, under their proper names."""
    if isinstance(rules, Rules):
        return {key: getattr(rules, key) for key in RULE_READERS}
    if isinstance(rules, str):
        if (name := rules.strip().lower()) not in PRESETS:
            raise MalformedError(f'There are no rules called {quote(rules)}. Choose "duel" or "honeymoon".')
        return {"scoring": PRESETS[name]}
    if not isinstance(rules, Mapping):
        raise unexpected('"duel", "honeymoon" or an object of rules', rules)
    keys: Json = {}
    for spelling, value in rules.items():
        key = str(spelling).strip().lower().replace("-", "_")
        if key not in RULE_READERS:
            [nearest] = get_close_matches(key[:40], _KEYS_BY_WORD, n=1, cutoff=0)
            raise MalformedError(
                f'There is no rule {quote(spelling)}. Did you mean "{_KEYS_BY_WORD[nearest]}"?'
            )
        if key in keys:
            raise MalformedError(f'The rule "{key}" is given twice.')
        keys[key] = value
    return keys


class RuleSet(NamedTuple):
    """Rules that have a name, so that a player can choose many at once."""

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
