"""Results from away from the site: a match on the score pad, or a tally from paper. Both must agree."""

import json
from dataclasses import dataclass, replace
from functools import cache
from hashlib import sha256
from typing import Any

from sqlalchemy import ColumnElement, Connection, Executable, Row, bindparam, func, select, union_all

from spadille.game.errors import IllegalError, SpadilleError
from spadille.game.fields import Pair, by_seat
from spadille.site.frame.http import LimitError
from spadille.site.frame.storage.schema import ME, proposals, results
from spadille.site.rivals import declines
from spadille.site.rivals import queries as rivals
from spadille.site.rivals.declines import NOTHING, Decline
from spadille.site.rivals.offers import MOST_SHOWN, has_hidden
from spadille.site.rivals.queries import row
from spadille.table.results import Side

MAX_WAITING = 5
"""From one player to another."""
MAX_ADDED = 5_000
"""In one rivalry."""
MAX_TALLY = 9_999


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
    series: Pair[int] = (0, 0)
    """The running score, for a page that lists it."""

    @property
    def removes(self) -> bool:
        return self.sides == NOTHING

    @property
    def series_if_agreed(self) -> list[int]:
        changes = zip(self.series, self.replaces or NOTHING, self.sides, strict=True)
        return [wins - old.wins + new.wins for wins, old, new in changes]

    @property
    def version(self) -> str:
        """An answer names this, so that nobody agrees to a change that they have not seen."""
        return _digest(self.sides) + _digest(self.replaces)


class UnseenError(SpadilleError):
    """A proposal would replace figures that its sender's page did not show."""

    def __init__(self, counted: Pair[Side] | None, waiting: Proposal | None) -> None:
        super().__init__("This result has changed since you saw it, so nothing was sent.")
        self.counted, self.waiting = counted, waiting


def state_of(counted: Pair[Side] | None, waiting: Proposal | None) -> str:
    """Names all that a new proposal would replace. A form carries it, as `seen`."""
    return _digest(counted, waiting and (waiting.mine, waiting.sides)) if counted or waiting else ""


def result_id(player: str, rival: str, source: str) -> str:
    """A rivalry has one result from each source: its paper, or one match on a pad."""
    return _digest(sorted([player, rival]), source)


def propose(connection: Connection, player: str, new: Proposal, seen: str) -> bool:
    """It replaces any other proposal for that result. Returns whether it waits for an answer."""
    if connection.scalar(select(has_hidden(new.rival, player))):
        raise IllegalError("Your rival is not taking results from you.")
    old, counted = _find(connection, player, new.rival, new.id)
    counts_already = (counted or NOTHING) == new.sides
    if counts_already and not old:
        return False
    # A first result that both send, or one form sent twice, replaces nothing unseen.
    if old and old.sides == new.sides and (old.mine or not counted or seen == state_of(counted, old)):
        if not old.mine:
            _agree(connection, player, old)
        return old.mine
    if seen != state_of(counted, old):
        raise UnseenError(counted, old)
    if old:
        _drop(connection, player, old, new.at)
    declines.remove(connection, player, new.rival, new.id)
    if counts_already:
        return False
    if _count(connection, proposals.c.sender == player, proposals.c.receiver == new.rival) >= MAX_WAITING:
        raise LimitError(f"{MAX_WAITING} of your results already wait for this rival to agree.")
    ours = results.c.player == player, results.c.rival == new.rival, results.c.kind == "pad"
    if not counted and _count(connection, *ours) >= MAX_ADDED:
        raise LimitError(f"A rivalry holds at most {MAX_ADDED:,} matches from the score pad.")
    values = {"id": new.id, "at": new.at, "kind": new.kind, "title": new.title, "sides": new.sides}
    connection.execute(proposals.insert().values(**values, sender=player, receiver=new.rival))
    return True


def answer(
    connection: Connection, player: str, rival: str, result: str, version: str, agrees: bool, now: float
) -> bool:
    """Agree to a proposal, decline it or withdraw it. Returns False if it is too late for that."""
    found, counted = _find(connection, player, rival, result)
    if not found:  # perhaps it is the same answer again
        return agrees == version.startswith(_digest(counted or NOTHING))
    if found.version != version:
        return False
    if not agrees:
        _drop(connection, player, found, now)
    elif found.mine:
        raise IllegalError("Only your rival can agree to a result that you have sent.")
    else:
        _agree(connection, player, found)
    return True


def open_for(connection: Connection, player: str, rival: str | None = None) -> list[Proposal]:
    """The newest that the player has been sent, and then the newest that they have sent."""
    rows = connection.execute(_open_query(bool(rival)), {"me": player, "rival": rival}).all()
    counted = rivals.counted(connection, player, [one.id for one in rows]) if rows else {}
    return [
        replace(_seen_by(player, one), replaces=counted.get(one.id), series=(one.wins, one.rival_wins))
        for one in sorted(rows, key=lambda one: (one.sender == player, -one.at))
    ]


@cache
def _open_query(one_rival: bool) -> Executable:
    halves = []
    for me, them in ((proposals.c.receiver, proposals.c.sender), (proposals.c.sender, proposals.c.receiver)):
        series = (
            select(func.coalesce(func.sum(wins), 0))
            .where(results.c.player == ME, results.c.rival == them)
            .label(wins.name)
            for wins in (results.c.wins, results.c.rival_wins)
        )
        query = select(proposals, *series).where(
            me == ME, *([them == bindparam("rival")] if one_rival else [])
        )
        halves.append(query.order_by(proposals.c.at.desc()).limit(MOST_SHOWN).subquery().select())
    return union_all(*halves)


def decline_all(connection: Connection, player: str, rival: str, now: float) -> None:
    for proposal in open_for(connection, player, rival):
        if not proposal.mine:
            _drop(connection, player, proposal, now)


def _drop(connection: Connection, player: str, old: Proposal, now: float) -> None:
    """Withdraw the player's own proposal, or decline the rival's, who is told."""
    if connection.execute(proposals.delete().where(proposals.c.id == old.id)).rowcount and not old.mine:
        decline = Decline(player, old.id, old.kind, old.title, (old.sides[1], old.sides[0]))
        declines.add(connection, old.rival, decline, now)


def _agree(connection: Connection, player: str, agreed: Proposal) -> None:
    connection.execute(proposals.delete().where(proposals.c.id == agreed.id))
    for pair in ((player, agreed.rival), (agreed.rival, player)):
        declines.remove(connection, *pair, agreed.id)
    # A correction keeps its date, and paper comes before every match.
    old = rivals.added(connection, player, agreed.rival, agreed.id)
    at = old.at if old else 0 if agreed.kind == "paper" else agreed.at
    connection.execute(results.delete().where(results.c.id == agreed.id))
    if not agreed.removes:
        shared = {"id": agreed.id, "kind": agreed.kind, "at": at, "title": agreed.title}
        rows = [shared | row((player, agreed.rival), agreed.sides, seat) for seat in (0, 1)]
        connection.execute(results.insert(), rows)


def _find(
    connection: Connection, player: str, rival: str, result: str
) -> tuple[Proposal | None, Pair[Side] | None]:
    """What waits under this id, and what counts.

    The proposal stays locked, so that of an agreement and a withdrawal at once, only one happens.
    """
    pair = proposals.c.sender.in_([player, rival]), proposals.c.receiver.in_([player, rival])
    one = connection.execute(
        select(proposals).where(proposals.c.id == result, *pair).with_for_update()
    ).first()
    added = rivals.added(connection, player, rival, result)
    counted = added.sides if added else None
    return replace(_seen_by(player, one), replaces=counted) if one else None, counted


def _seen_by(player: str, one: Row[Any]) -> Proposal:
    mine = one.sender == player
    sides = by_seat(int(not mine), Side(*one.sides[0]), Side(*one.sides[1]))
    return Proposal(one.id, one.receiver if mine else one.sender, mine, one.kind, one.title, sides, one.at)


def _count(connection: Connection, *conditions: ColumnElement[bool]) -> int:
    return connection.scalars(select(func.count()).where(*conditions)).one()


def _digest(*values: object) -> str:
    return sha256(json.dumps(values).encode()).hexdigest()[:24]
