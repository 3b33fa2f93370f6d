"""What two people can say at a table. There is no free text, and nothing is stored."""

from spadille.game.errors import IllegalError
from spadille.game.fields import Json, field, one_of
from spadille.site.frame.channels import Channels
from spadille.site.frame.http import LimitError
from spadille.site.frame.rate import Rate
from spadille.site.frame.visit import Visit
from spadille.site.table.referee import Referee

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
_rate = Rate(AT_ONCE, 1 / EVERY)


def channel(table_id: str, player: str | None) -> str:
    """Each player has their own, so watchers hear nothing."""
    return f"{table_id} {player}"


async def say(visit: Visit, table_id: str, message: Json) -> None:
    player, key = visit.player_id, field(message, "phrase", one_of(*_TEXTS))
    if not _rate.allows(channel(table_id, player)):
        raise LimitError("That is a lot to say at once. Wait a few seconds.")
    table = await visit[Referee].table(table_id)
    if (seat := table.seat_of(player)) is None:
        raise IllegalError("You are watching this table. Only its players can speak.")
    if len(table.people) < 2:
        raise IllegalError("There is nobody here to hear you.")
    said = {"type": "said", "seat": seat, "text": _TEXTS[key], "reaction": key in REACTIONS}
    await visit[Channels].publish({channel(table_id, one): said for one in table.players})
