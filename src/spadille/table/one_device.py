"""Two people on one device. One player has both seats, and acts for whoever holds the device.

A hand is sent only from when its owner takes the device until their turn ends. The page's side is in
static/js/table/cover.js.
"""

from spadille.game.actions import CHOICES
from spadille.game.errors import MalformedError
from spadille.game.fields import Json, Pair
from spadille.table.drawing import at_last_trick, early_drawer
from spadille.table.settings import clean_name, name_or
from spadille.table.table import Table

NAMELESS = ("Player 1", "Player 2")


def two_names(first: str, second: str) -> Pair[str]:
    """The cover says whose turn it is, so the names must tell the players apart."""
    a, b = name_or(clean_name(first), NAMELESS[0]), name_or(clean_name(second), NAMELESS[1])
    if a.casefold() == b.casefold():
        raise MalformedError("The two players need different names.")
    return a, b


def next_holder(table: Table) -> int | None:
    """Who should have the device now. Nobody needs it between hands, or for the last trick."""
    if table.turn is None or at_last_trick(table.match):
        return None
    holder = table.device.holder
    return holder if holder is not None and holder == early_drawer(table) else table.turn


def may_look(table: Table) -> bool:
    """Whether the holder's cards may be on the screen."""
    holder, wanted, hand = table.device.holder, next_holder(table), table.match.hand
    if holder is None or wanted is None or not hand:
        return False
    # The last draw ends a turn, but the player has yet to see what it brought.
    return holder == wanted or hand.phase == "draw" or hand.actions[-1] in CHOICES


def device_json(table: Table) -> Json:
    return table.device._asdict() | {"next": next_holder(table)}
