"""The form for a new match: its defaults, and how it becomes a table's settings."""

from collections.abc import Callable, Mapping
from typing import Any

from spadille.files.house_rules import typed
from spadille.game.errors import at
from spadille.game.fields import Json, as_flag, as_whole, between, one_of, optional
from spadille.game.rules import RULE_READERS, Rules
from spadille.table.settings import AIDS, DUEL_CLOCK, MAX_CLOCK, Settings

LABELS = {
    "target": "Points to win",
    "best_of": "Best of",
    "nil": "Worth of nil",
    "nil_bags": "A failed nil takes bags",
    "bag_limit": "Bags before a penalty",
    "bag_penalty": "Bag penalty",
    "break_spades": "Spades must be broken",
    "see_discard": "See the discard after a keep",
    "floor": "Losing score",
    "hand_limit": "Most hands",
    "deck": "Deck",
    "min_bid": "Board",
    "blind": "Blind bid",
    "ten_for_200": "Ten for 200",
    "set_penalty": "A set loses points",
    "clock": "Clock",
    "show_discards": "Keep my discards on show",
    "my_start": "Your head start",
    "their_start": "Their head start",
    "hints": "Hints between friends",
    "tracker": "Card tracker",
    "practice": "Counting practice",
}
_RULES = {
    "duel": [key for key in RULE_READERS if key not in ("scoring", "best_of")],
    "honeymoon": ["best_of", "deck", "break_spades", "see_discard"],
}
_READERS: dict[str, Callable[[object], Any]] = {
    **RULE_READERS,
    "clock": between(0, MAX_CLOCK),
    "show_discards": optional(as_flag),
    "my_start": as_whole,
    "their_start": as_whole,
    **dict.fromkeys(AIDS, as_flag),
}


def _defaults_for(form: str) -> Json:
    rules = Rules.of(form)
    table = {
        "clock": DUEL_CLOCK if rules.bidding else 0,
        "show_discards": None,
        "my_start": 0,
        "their_start": 0,
    }
    return {key: getattr(rules, key) for key in _RULES[form]} | table | dict.fromkeys(AIDS, False)


# Each form of the game has its own fields, so choices for one are remembered while the other is played.
DEFAULTS = {"form": "duel", "bot": "book"} | {
    f"{form}.{key}": "" if value is None else str(value).lower()
    for form in _RULES
    for key, value in _defaults_for(form).items()
}


def choices_in(sent: Mapping[str, str]) -> dict[str, str]:
    """Every field of the form, with the default for each that was not sent."""
    return {key: sent.get(key, default) for key, default in DEFAULTS.items()}


def settings_for(choices: Mapping[str, str]) -> Settings:
    form = one_of(*_RULES)(choices["form"])
    values = _defaults_for(form)
    for key in values:
        if text := choices[f"{form}.{key}"].strip():
            value = typed(text)
            # A phone's number pad has no minus sign.
            with at(LABELS[key]):
                values[key] = _READERS[key](-abs(value) if key == "floor" and type(value) is int else value)
    with at("Head start"):
        return Settings.from_json(
            {
                "rules": Rules.of(form, **{key: values[key] for key in _RULES[form]}).to_json(),
                "clock": values["clock"] or None,
                "show_discards": values["show_discards"],
                "head_start": [values["my_start"], values["their_start"]],
                **{aid: values[aid] for aid in AIDS},
            }
        )
