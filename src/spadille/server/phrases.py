"""What two people can say at a table. There is no free text, and nothing is stored."""

from spadille.game.errors import IllegalError
from spadille.game.fields import Json, as_object, field, one_of
from spadille.table.table import Table

PHRASES = {
    "luck": "Good luck!",
    "played": "Well played",
    "bid": "Bold bid",
    "ouch": "Ouch",
    "oops": "Oops",
    "thanks": "Thanks",
    "moment": "Back in a moment",
    "go": "I have to go",
    "game": "Good game",
    "again": "One more?",
}
REACTIONS = {"like": "👍", "clap": "👏", "laugh": "😄", "wow": "😮", "sweat": "😅", "heart": "❤️"}
AT_ONCE, EVERY = 5, 5.0
"""A player may say so many at once, and after that one every so many seconds."""

_TEXTS = PHRASES | REACTIONS


def said(player: str | None, message: object, table: Table) -> Json:
    """What the two players' pages are sent. Raises if the player may not say it."""
    key = field(as_object(message), "phrase", one_of(*_TEXTS))
    if (seat := table.seat_of(player)) is None:
        raise IllegalError("You are watching this table. Only its players can speak.")
    if len(table.people) < 2:
        raise IllegalError("There is nobody here to hear you.")
    return {"type": "said", "seat": seat, "text": _TEXTS[key], "reaction": key in REACTIONS}
