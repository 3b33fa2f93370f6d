"""Results from away from the site: a match on the score pad, or a tally from paper. Both must agree."""

import json
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, func, select

from spadille.game.errors import IllegalError
from spadille.game.fields import Pair, by_seat
from spadille.server.errors import LimitError
from spadille.server.storage import rivals
from spadille.server.storage.offers import MOST_SHOWN, has_hidden
from spadille.server.storage.results import row
from spadille.server.storage.schema.rivals import proposals, results
from spadille.table.results import Side

MAX_WAITING = 5
"""From one player to another."""
MAX_ADDED = 5_000
"""In one rivalry."""
MAX_TALLY = 9_999
NOTHING = Side(), Side()


@dataclass(frozen=True, slots=True)
class Proposal:
    """Seen by one of its two players, whose side is first."""

    id: str
    """That of the result which it would add, or replace. So nothing that is sent twice counts twice."""
    rival: str
    mine: bool
    kind: str
    title: str
    sides: Pair[Side]
    at: float
    replaces: Pair[Side] | None = None
    """What counts under this id now."""

    @property
    def removes(self) -> bool:
        return self.sides == NOTHING

    @property
    def version(self) -> str:
        """An answer names this, so that nobody agrees to figures that they have not seen."""
        return _digest(self.sides)


def result_id(player: str, rival: str, source: str) -> str:
    """A rivalry has one result from each source: its paper, or one match on a pad."""
    return _digest(sorted([player, rival]), source)


def propose(connection: Connection, player: str, new: Proposal) -> bool:
    """It replaces any other proposal for that result. Returns whether it waits for an answer."""
    if connection.scalar(select(has_hidden(new.rival, player))):
        raise IllegalError("Your rival is not taking results from you.")
    old = _find(connection, player, new.id)
    if old and old.version == new.version:
        if not old.mine:  # both have sent the same
            _agree(connection, player, old)
        return old.mine
    connection.execute(proposals.delete().where(proposals.c.id == new.id))
    counted = rivals.added(connection, player, new.rival, new.id)
    if (counted.sides if counted else NOTHING) == new.sides:
        return False
    if _count(connection, proposals.c.sender == player, proposals.c.receiver == new.rival) >= MAX_WAITING:
        raise LimitError(f"{MAX_WAITING} of your results already wait for this rival to agree.")
    ours = results.c.player == player, results.c.rival == new.rival, results.c.kind == "pad"
    if not counted and _count(connection, *ours) >= MAX_ADDED:
        raise LimitError(f"A rivalry holds at most {MAX_ADDED:,} matches from the score pad.")
    values = {"id": new.id, "at": new.at, "kind": new.kind, "title": new.title, "sides": new.sides}
    connection.execute(proposals.insert().values(**values, sender=player, receiver=new.rival))
    return True


def answer(connection: Connection, player: str, rival: str, result: str, version: str, agrees: bool) -> bool:
    """Agree to a proposal, decline it or withdraw it. Returns False if it is too late for that."""
    found = _find(connection, player, result)
    if not found:  # perhaps it is the same answer again
        counted = rivals.added(connection, player, rival, result)
        return agrees == (version == _digest(counted.sides if counted else NOTHING))
    if found.version != version:
        return False
    if not agrees:
        connection.execute(proposals.delete().where(proposals.c.id == found.id))
    elif found.mine:
        raise IllegalError("Only your rival can agree to a result that you have sent.")
    else:
        _agree(connection, player, found)
    return True


def open_for(connection: Connection, player: str, rival: str | None = None) -> list[Proposal]:
    """The newest that the player has been sent, and then the newest that they have sent."""
    found = []
    for me, them in ((proposals.c.receiver, proposals.c.sender), (proposals.c.sender, proposals.c.receiver)):
        query = select(proposals).where(me == player, *([them == rival] if rival else []))
        rows = connection.execute(query.order_by(proposals.c.at.desc()).limit(MOST_SHOWN))
        found += [_seen_by(player, one) for one in rows]
    counted = rivals.counted(connection, player, [one.id for one in found]) if found else {}
    return [replace(one, replaces=counted.get(one.id)) for one in found]


def decline_all(connection: Connection, player: str, rival: str) -> None:
    connection.execute(proposals.delete().filter_by(sender=rival, receiver=player))


def _agree(connection: Connection, player: str, agreed: Proposal) -> None:
    connection.execute(proposals.delete().where(proposals.c.id == agreed.id))
    # A correction keeps its date, and paper comes before every match.
    old = rivals.added(connection, player, agreed.rival, agreed.id)
    at = old.at if old else 0 if agreed.kind == "paper" else agreed.at
    connection.execute(results.delete().where(results.c.id == agreed.id))
    if not agreed.removes:
        shared = {"id": agreed.id, "kind": agreed.kind, "at": at, "title": agreed.title}
        rows = [shared | row((player, agreed.rival), agreed.sides, seat) for seat in (0, 1)]
        connection.execute(results.insert(), rows)


def _find(connection: Connection, player: str, proposal_id: str) -> Proposal | None:
    """It stays locked, so that of an agreement and a withdrawal at once, only one happens."""
    party = (proposals.c.sender == player) | (proposals.c.receiver == player)
    found = connection.execute(
        select(proposals).where(proposals.c.id == proposal_id, party).with_for_update()
    )
    return _seen_by(player, one) if (one := found.first()) else None


def _seen_by(player: str, one: Row[Any]) -> Proposal:
    mine = one.sender == player
    sides = by_seat(int(not mine), Side(*one.sides[0]), Side(*one.sides[1]))
    return Proposal(one.id, one.receiver if mine else one.sender, mine, one.kind, one.title, sides, one.at)


def _count(connection: Connection, *conditions: ColumnElement[bool]) -> int:
    return connection.scalars(select(func.count()).where(*conditions)).one()


def _digest(*values: object) -> str:
    return sha256(json.dumps(values).encode()).hexdigest()[:24]
