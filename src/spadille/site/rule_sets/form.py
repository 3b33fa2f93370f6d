"""The form for a new match: its fields and defaults, and how it becomes a table's settings."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple

from spadille.bots.roster import bot_name
from spadille.files.house_rules import typed
from spadille.game.actions import BIDS
from spadille.game.errors import MalformedError
from spadille.game.fields import Json, Pair, as_flag, between, one_of, optional
from spadille.game.hand import BLIND_DEFICIT, legal_bids
from spadille.game.match import MAX_HEAD_START
from spadille.game.rules import PRESETS, RULE_READERS, Rules
from spadille.game.scoring import match_winner
from spadille.game.wording import DECK_NAMES, bid_name, clock_name
from spadille.table.opening import Plan
from spadille.table.settings import AIDS, DAY, DAYS, DUEL_CLOCK, MAX_CLOCK, Settings
from spadille.table.unhurried import two_names

SWITCH = {"true": "Yes", "false": "No"}


class Field(NamedTuple):
    label: str
    hint: str = ""
    options: Mapping[str, str] | None = None
    """Each value with its label. A field without them takes a number."""
    only_in: str | None = None
    """The form of the game, unless it is in both."""


_BOARDS = {"1": "None"} | {str(bid): f"{bid} tricks" for bid in range(2, 8)}
_BLINDS = {"": "None"} | {str(bid): bid_name(bid, blind=True).capitalize() for bid in range(len(BIDS))}
_CLOCKS = {"0": "Off"} | {str(seconds): f"{seconds} s a move" for seconds in (5, 10, 15, 30, 60)}
_DAY_CLOCKS = {days * DAY: days for days in DAYS}
_CLOCKS |= {str(seconds): clock_name(None, days) for seconds, days in _DAY_CLOCKS.items()}

GROUPS = {
    "Deck": {
        "deck": Field("Top trumps", options={str(deck): name for deck, name in DECK_NAMES.items()}),
        "break_spades": Field(
            "Spades must be broken", "You can’t lead one until one has been played", SWITCH
        ),
        "see_discard": Field("See what you throw away", "The next card, after a keep", SWITCH),
    },
    "Bidding": {
        "min_bid": Field("Board", "The lowest bid allowed", _BOARDS, "duel"),
        "nil": Field("Nil", "What a bid of no tricks wins or loses. 0 turns it off", only_in="duel"),
        "blind": Field(
            "Blind bid", f"Bid before the draw, for double, when {BLIND_DEFICIT} behind", _BLINDS, "duel"
        ),
    },
    "Scoring": {
        "target": Field("Points to win", only_in="duel"),
        "best_of": Field("Best of", "An odd number of hands", only_in="honeymoon"),
        "ten_for_200": Field("Ten for 200", "Bid 10 tricks or more to win or lose 200", SWITCH, "duel"),
        "set_penalty": Field("A missed bid costs points", "If not, it scores 0", SWITCH, "duel"),
        "bag_limit": Field("Bags", "How many bring a penalty. 0 turns it off", only_in="duel"),
        "bag_penalty": Field("Bag penalty", "The points they cost you", only_in="duel"),
        "nil_bags": Field("A failed nil takes bags", "One for each trick", SWITCH, "duel"),
        "floor": Field("Lose at", "A score such as −200", only_in="duel"),
        "hand_limit": Field("Stop after", "This many hands", only_in="duel"),
    },
    "Table": {
        "clock": Field("Clock", "Days are for friends: run out, and you lose", _CLOCKS),
        "show_discards": Field(
            "Show what you threw away",
            "Automatic hides it on a quick clock",
            {"": "Automatic"} | SWITCH,
        ),
        "my_start": Field("Your head start", "The score you start with"),
        "their_start": Field("Their head start"),
        "practice": Field("Counting practice", "Questions now and then, against a bot", SWITCH),
        "tracker": Field("Card tracker", "All 52 cards, and the odds of each", SWITCH),
        "warnings": Field(
            "Warn me before a blunder", "Against a bot. It keeps the match out of your grade", SWITCH
        ),
        "hints": Field("Hints between friends", "You always have them against a bot", SWITCH),
    },
}
FIELDS = {key: field for group in GROUPS.values() for key, field in group.items()}
OPEN_WHEN_RATED = ("clock", "show_discards")
_RULE_KEYS = {
    form: [key for key, field in FIELDS.items() if key in RULE_READERS and field.only_in in (None, form)]
    for form in PRESETS
}
_READERS: dict[str, Callable[[object], Any]] = {
    **RULE_READERS,
    "clock": lambda value: value if value in tuple(_DAY_CLOCKS) else between(0, MAX_CLOCK)(value),
    "show_discards": optional(as_flag),
    **dict.fromkeys(("my_start", "their_start"), between(-MAX_HEAD_START, MAX_HEAD_START)),
    **dict.fromkeys(AIDS, as_flag),
}


class FormError(MalformedError):
    """A refusal that knows which fields to point at."""

    def __init__(self, message: str, *keys: str) -> None:
        super().__init__(message)
        self.keys = keys


@cache
def _defaults_for(form: str) -> Json:
    rules = Rules.of(form)
    table = {
        "clock": DUEL_CLOCK if rules.bidding else 0,
        "show_discards": None,
        "my_start": 0,
        "their_start": 0,
    }
    return {key: getattr(rules, key) for key in _RULE_KEYS[form]} | table | dict.fromkeys(AIDS, False)


def _as_fields(form: str, values: Json) -> dict[str, str]:
    return {f"{form}.{key}": "" if value is None else str(value).lower() for key, value in values.items()}


# Each form of the game has its own fields, so choices for one are remembered while the other is played.
DEFAULTS = {"form": "duel", "bot": "book", "rated": "false", "name_0": "", "name_1": ""} | {
    name: text for form in PRESETS for name, text in _as_fields(form, _defaults_for(form)).items()
}


def choices_in(sent: Mapping[str, str]) -> dict[str, str]:
    """Every field of the form, with the default for each that was not sent."""
    return {key: sent.get(key, default) for key, default in DEFAULTS.items()}


def in_force(choices: Mapping[str, str]) -> Mapping[str, str]:
    """A rated match has the default for most fields. The form hides those, and keeps them for later."""
    if choices["rated"] != "true":
        return choices
    fixed = (f"{form}.{key}" for form in PRESETS for key in _defaults_for(form) if key not in OPEN_WHEN_RATED)
    return {**choices, **{name: DEFAULTS[name] for name in fixed}}


def fields_of(rules: Rules) -> dict[str, str]:
    """What to fill in to get these rules."""
    form = rules.form.lower()
    return _as_fields(form, {key: getattr(rules, key) for key in _RULE_KEYS[form]})


def choices_for(settings: Settings) -> dict[str, str]:
    """What to fill in to get these settings."""
    form = settings.rules.form.lower()
    usual_discards = settings.clock is None and not settings.practice
    table = {
        "clock": settings.clock or DAY * (settings.days or 0),
        "show_discards": None if settings.show_discards == usual_discards else settings.show_discards,
        "my_start": settings.head_start[0],
        "their_start": settings.head_start[1],
        **{aid: getattr(settings, aid) for aid in AIDS},
    }
    rated = str(settings.rated).lower()
    return {"form": form, "rated": rated} | fields_of(settings.rules) | _as_fields(form, table)


def form_in(choices: Mapping[str, str]) -> str:
    return str(one_of(*PRESETS)(choices["form"]))


def rules_for(choices: Mapping[str, str]) -> Rules:
    form = form_in(choices)
    values = _values(choices, _RULE_KEYS[form])
    # `Rules` would refuse this too, but in the words of a rule file.
    blind, sighted = values.get("blind"), Rules.of(form, **values | {"blind": None})
    if blind is not None and BIDS[blind] not in legal_bids(sighted):
        other, effect = ("min_bid", "allows no lower bid") if blind else ("nil", "means no nil")
        raise FormError(
            f"“{FIELDS['blind'].label}” is {bid_name(blind)}, but “{FIELDS[other].label}” is "
            f"{values[other]}, which {effect}. Change one of them.",
            "blind",
            other,
        )
    return Rules.of(form, **values)


def settings_for(choices: Mapping[str, str]) -> Settings:
    choices = in_force(choices)
    rules, values = rules_for(choices), _values(choices, GROUPS["Table"])
    days = _DAY_CLOCKS.get(values["clock"])
    return Settings.from_json(
        {
            "rules": rules,
            "clock": None if days else values["clock"] or None,
            "days": days,
            "rated": choices["rated"] == "true",
            "show_discards": values["show_discards"],
            "head_start": _head_start(rules, values),
            **{aid: values[aid] for aid in AIDS},
        }
    )


def _head_start(rules: Rules, values: Json) -> Pair[int]:
    """`Match` would refuse a bad one too, but in the words of the library."""
    mine, theirs = values["my_start"], values["their_start"]
    if not rules.bidding and min(mine, theirs) < 0:
        problem = "In Honeymoon it is a number of hands, so it cannot be below 0."
    elif match_winner(rules, (mine, theirs), 0, (0, 0)) is not None:
        problem = f"At {mine} to {theirs} the match would be over before it began. Start nearer to 0."
    else:
        return mine, theirs
    raise FormError(f"Head start: {problem}", *(key for key in ("my_start", "their_start") if values[key]))


def plan_for(sent: Mapping[str, str]) -> Plan:
    """The table that the form asks for. The button that sent it says who plays."""
    choices = choices_in(sent)
    if "two" in sent:
        settings = settings_for(choices | {f"{form_in(choices)}.clock": "0"})
        return Plan(settings, pair=two_names(choices["name_0"], choices["name_1"]))
    settings, bot = settings_for(choices), bot_name(choices["bot"])
    return Plan(settings, None if "friend" in sent else bot)


def _values(choices: Mapping[str, str], keys: Iterable[str]) -> Json:
    """What was typed for the chosen form of the game. An empty field has its default."""
    form = form_in(choices)
    defaults = _defaults_for(form)
    texts = {key: choices[f"{form}.{key}"].strip() for key in keys}
    return {key: _value(key, text) if text else defaults[key] for key, text in texts.items()}


def _value(key: str, text: str) -> Any:
    value = typed(text)
    try:
        # A phone's number pad has no minus sign.
        return _READERS[key](-abs(value) if key == "floor" and type(value) is int else value)
    except MalformedError as error:
        raise FormError(f"{FIELDS[key].label}: {error}", key) from None
