"""What the bots are called on a page. Commands and records know them by their levels."""

from typing import NamedTuple

from spadille.game.fields import Pair
from spadille.game.record import Record


class Character(NamedTuple):
    name: str
    level: str
    line: str


CHARACTERS = {
    "random": Character("Dodo", "Clueless", "Plays any legal card at all."),
    "novice": Character("Pup", "Beginner", "Keen, and a kind first opponent."),
    "book": Character("Owl", "Steady", "Follows the old advice, and counts."),
    "strong": Character("Bear", "Strong", "Plays by instinct, and hits hard."),
    "expert": Character("Fox", "Expert", "Reads every clue, but cannot peek."),
}


def shown_name(name: str, bot: str | None) -> str:
    """A record from elsewhere may name a bot that is not ours."""
    return CHARACTERS[bot].name if bot in CHARACTERS else name


def shown_names(record: Record) -> Pair[str]:
    first, second = map(shown_name, record.players, record.bots)
    return first, second
