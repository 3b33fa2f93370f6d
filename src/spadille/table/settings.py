"""What the players agree on before a match."""

from dataclasses import dataclass, replace

from spadille.game.errors import MalformedError
from spadille.game.fields import Json, Pair, as_flag, between, field, optional
from spadille.game.match import Match
from spadille.game.rules import Rules

DUEL_CLOCK = 15
MAX_CLOCK = 3_600
MAX_NAME = 24


@dataclass(frozen=True, slots=True)
class Settings:
    rules: Rules
    clock: int | None = None
    """Seconds a move."""
    show_discards: bool = True
    head_start: Pair[int] = (0, 0)

    def new_match(self, first: int) -> Match:
        return Match.new(self.rules, first=first, scores=self.head_start)

    def swapped(self) -> "Settings":
        """The same settings, with the seats changed over."""
        return replace(self, head_start=(self.head_start[1], self.head_start[0]))

    def to_json(self) -> Json:
        return {
            "rules": self.rules.to_json(),
            "clock": self.clock,
            "show_discards": self.show_discards,
            "head_start": list(self.head_start),
        }

    @classmethod
    def from_json(cls, data: Json) -> "Settings":
        """Missing keys take the traditional values for the rules."""
        rules = Rules.of(data["rules"])
        data = {"clock": DUEL_CLOCK if rules.bidding else None} | data
        clock = field(data, "clock", optional(between(1, MAX_CLOCK)))
        head_start = Match.new(rules, first=0, scores=data.get("head_start", (0, 0))).scores
        return cls(rules, clock, field(data, "show_discards", as_flag, clock is None), head_start)


def clean_name(text: str) -> str:
    """A name on one line, without characters that steer the text around it. It may be empty."""
    name = "".join(c for c in " ".join(text.split()) if c.isprintable() or c in "\u200c\u200d").strip()
    if len(name) > MAX_NAME:
        raise MalformedError(f"A name can have at most {MAX_NAME} characters.")
    return name
