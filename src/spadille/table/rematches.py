"""The offer of a rematch, as the finished table keeps it. The offered table is the truth."""

from spadille.game.fields import OTHER
from spadille.table.events import AcceptRematch, DeclineRematch, Event, OfferRematch
from spadille.table.table import Rematch, Table


def standing(old: Table) -> str | None:
    """The table that is on offer, or at which the rematch is being played."""
    return old.rematch.table if old.rematch and old.rematch.state != "declined" else None


def offer_event(seat: int, offered: str, old: Table, now: float) -> Event | None:
    return None if standing(old) else OfferRematch(now, seat, offered)


def decline_event(seat: int, offered: str, old: Table, now: float) -> Event | None:
    return DeclineRematch(now, seat) if old.rematch == Rematch(offered, OTHER[seat]) else None


def update_event(offered: str, table: Table | None, old: Table, now: float) -> Event | None:
    """`table` is the offered one as it stands, or None if it is gone."""
    if not old.rematch or standing(old) != offered:
        return None
    if not table or table.status == "over":
        return OfferRematch(now, 0, None)
    return AcceptRematch(now, 1) if table.status == "playing" and old.rematch.state == "offered" else None
