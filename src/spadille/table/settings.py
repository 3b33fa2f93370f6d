"""What the players agree on before a match."""

import unicodedata
from dataclasses import asdict, dataclass, replace

from spadille.game.errors import MalformedError
from spadille.game.fields import Json, Pair, as_flag, between, by_seat, field, optional
from spadille.game.match import Match
from spadille.game.rules import Rules
from spadille.game.wording import listed_title

DUEL_CLOCK = 15
MAX_CLOCK = 3_600
DAY = 86_400
DAYS = (1, 3, 7)
ABANDONED_DAYS = 3
"""With no move for so long, a rated match is lost."""
MAX_NAME = 24
AIDS = ("hints", "tracker", "practice", "warnings")
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\ufffc\U00013441\U00013442\U0001d159"
"""Unicode calls these letters or symbols, but fonts draw nothing for them."""


@dataclass(frozen=True, slots=True)
class Settings:
    rules: Rules
    clock: int | None = None
    """Seconds a move."""
    show_discards: bool = True
    head_start: Pair[int] = (0, 0)
    head_bags: Pair[int] = (0, 0)
    hints: bool = False
    """Between friends. Against a bot there are always hints."""
    tracker: bool = False
    practice: bool = False
    """Counting questions. They stop the clock, so they are asked only against a bot."""
    days: int | None = None
    """Days a move, in place of `clock`. Only between friends."""
    warnings: bool = False
    """Before a blunder. Only against a bot."""
    rated: bool = False
    """It moves the players' ratings, so it has standard rules, and no head start or help."""

    def __post_init__(self) -> None:
        helps = any((*self.head_start, *self.head_bags, *(getattr(self, aid) for aid in AIDS)))
        if self.rated and (helps or self.rules != Rules.of(self.rules.form.lower())):
            raise MalformedError("A rated match has standard rules, and no head start or help.")

    @property
    def title(self) -> str:
        return "Rated " * self.rated + listed_title(self.rules)

    def new_match(self, first: int) -> Match:
        return Match.new(self.rules, first=first, scores=self.head_start, bags=self.head_bags)

    def swapped(self) -> "Settings":
        """The same settings, with the seats changed over."""
        return replace(self, head_start=by_seat(1, *self.head_start), head_bags=by_seat(1, *self.head_bags))

    def to_json(self) -> Json:
        data = asdict(self) | {"rules": self.rules.to_json()}
        return {
            key: value for key, value in data.items() if value or key not in ("days", "warnings", "rated")
        }

    @classmethod
    def from_json(cls, data: Json) -> "Settings":
        """Missing keys take the traditional values for the rules."""
        rules = Rules.of(data["rules"])
        data = {"clock": DUEL_CLOCK if rules.bidding else None} | data
        clock = field(data, "clock", optional(between(1, MAX_CLOCK)))
        scores, bags = data.get("head_start", (0, 0)), data.get("head_bags", (0, 0))
        start = Match.new(rules, first=0, scores=scores, bags=bags).start
        aids = {aid: field(data, aid, as_flag, False) for aid in AIDS}
        flags = aids | {"rated": field(data, "rated", as_flag, False)}
        show_discards = field(data, "show_discards", as_flag, clock is None and not aids["practice"])
        return cls(rules, clock, show_discards, start.scores, start.bags, days=data.get("days"), **flags)


def clean_name(text: str) -> str:
    """A name on one line, without characters that steer the text around it. It may be empty."""
    name = "".join(c for c in " ".join(text.split()) if c.isprintable() or c in "\u200c\u200d").strip()
    if len(name) > MAX_NAME:
        raise MalformedError(f"A name can have at most {MAX_NAME} characters.")
    if text.strip() and not is_visible(name):
        raise MalformedError("Type a name with a letter, a digit or a symbol that can be seen.")
    return name


def name_or(name: str, alias: str) -> str:
    # Every page calls its own player "You", so that name would mislead the opponent.
    return alias if name.lower() in ("", "you") else name


def is_visible(text: str) -> bool:
    return any(unicodedata.category(c)[0] in "LNPS" and c not in _BLANKS for c in text)
