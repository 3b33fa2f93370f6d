"""Telling a player that a challenge or a result of theirs came to nothing."""

from typing import NamedTuple

from sqlalchemy import Connection, select

from spadille.game.fields import Pair
from spadille.site.frame.storage.schema import ME, declines
from spadille.site.rivals.offers import MOST_SHOWN
from spadille.table.results import Side

CHALLENGE = "challenge"
NOTHING = Side(), Side()

_NEWEST = select(declines).where(declines.c.player == ME).order_by(declines.c.at.desc()).limit(MOST_SHOWN)


class Decline(NamedTuple):
    """Seen by the sender, whose side is first."""

    rival: str
    id: str
    """A proposal's, or `CHALLENGE`. So only the latest of each is kept."""
    kind: str
    """A proposal's, or for a challenge the lobby's `DECLINED` or `LAPSED`."""
    title: str
    sides: Pair[Side] = NOTHING

    @property
    def removes(self) -> bool:
        return self.sides == NOTHING


def add(connection: Connection, player: str, new: Decline, now: float) -> None:
    remove(connection, player, new.rival, new.id)
    connection.execute(declines.insert().values(player=player, at=now, **new._asdict()))


def remove(connection: Connection, player: str, rival: str, decline_id: str) -> None:
    connection.execute(declines.delete().filter_by(player=player, rival=rival, id=decline_id))


def unread(connection: Connection, player: str, rival: str | None) -> list[Decline]:
    rows = connection.execute(_NEWEST.filter_by(rival=rival) if rival else _NEWEST, {"me": player})
    return [
        Decline(row.rival, row.id, row.kind, row.title, (Side(*row.sides[0]), Side(*row.sides[1])))
        for row in rows
    ]
