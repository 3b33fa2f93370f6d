"""Who is paired with whom, and what becomes of each seat. It reads no clock and stores nothing.

A seat is `waiting` until it has an offer, which it shares with one other seat. Both are then `asked`, and
each is `ready` once its player says yes. They end as `seated`, or one that gave no answer as `missed`.
Seats for a match across days go straight from `waiting` to `seated`.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Literal, NamedTuple

from spadille.game.fields import Pair
from spadille.table.opening import new_id

FIRST_GAP = 100
GAP_A_SECOND = 25
"""How many points of rating may lie between two players, at first and for each second of the longer wait."""
TO_ANSWER = 20.0
TO_COME_BACK = 120.0
"""A seat keeps its place for this long with no page open, since a phone drops its socket in another app."""

State = Literal["waiting", "asked", "ready", "seated", "missed"]
LOOKING: tuple[State, ...] = ("waiting", "asked", "ready")


class Seat(NamedTuple):
    player: str
    form: str
    days: bool
    rating: float
    since: float
    """From when it may be paired. That is still to come for one who keeps walking out."""
    until: float
    """When its player counts as gone. An open page keeps putting it off."""
    state: State = "waiting"
    offer: str | None = None
    """The id that the table will have."""
    answer_by: float | None = None

    def is_looking(self, now: float) -> bool:
        return self.state in LOOKING and now < self.until + (0 if self.days else TO_COME_BACK)

    def is_free(self, now: float) -> bool:
        return self.state == "waiting" and self.since <= now < self.until

    def becoming(self, state: State, offer: str | None = None, answer_by: float | None = None) -> "Seat":
        return self._replace(state=state, offer=offer, answer_by=answer_by)


class Change(NamedTuple):
    """It is made whole, and only if the seats are still as they were."""

    before: tuple[Seat, ...]
    after: tuple[Seat, ...]
    """Empty if they are removed."""


Hidden = Collection[Pair[str]]
"""Each is a player, and a rival whom they have hidden."""


def changes_for(seats: Iterable[Seat], unfit: Collection[str], hidden: Hidden, now: float) -> list[Change]:
    """`unfit` players have been taken off by the host, or are in a live match already."""
    changes, offers, pools = [], defaultdict(list), defaultdict(list)
    for seat in seats:
        busy = seat.player in unfit and seat.state in LOOKING
        # A seat that has ended stays a while, for its player's pages to learn how.
        kept_until = seat.until if seat.state in LOOKING else seat.answer_by or 0
        if busy or now >= kept_until + TO_COME_BACK:
            changes.append(Change((seat,), ()))
        elif seat.state in ("asked", "ready"):
            offers[seat.offer].append(seat)
        elif seat.is_free(now):
            pools[seat.form, seat.days].append(seat)
    for offered in offers.values():
        if after := _outcome(offered, hidden, now):
            changes.append(Change(tuple(offered), after))
    for pool in pools.values():
        for pair in _pairs(pool, hidden, now):
            offer = new_id()
            state: State = "seated" if pair[0].days else "asked"
            changes.append(Change(pair, tuple(seat.becoming(state, offer, now + TO_ANSWER) for seat in pair)))
    return changes


def _outcome(offered: list[Seat], hidden: Hidden, now: float) -> tuple[Seat, ...]:
    """Of an offer. Nothing while it stands. Whoever is not to blame for its failure keeps their place."""
    if len(offered) == 1 or any(now >= seat.until for seat in offered) or _kept_apart(hidden, *offered):
        return tuple(seat.becoming("waiting") for seat in offered)
    if all(seat.state == "ready" for seat in offered):
        return tuple(seat.becoming("seated", seat.offer, now) for seat in offered)
    if now >= (offered[0].answer_by or 0):
        return tuple(
            seat.becoming("waiting") if seat.state == "ready" else seat._replace(state="missed")
            for seat in offered
        )
    return ()


def _pairs(pool: list[Seat], hidden: Hidden, now: float) -> Iterator[Pair[Seat]]:
    """Whoever has waited longest has the first pick."""
    free = sorted(pool, key=_by_rating)
    for seat in sorted(pool, key=lambda seat: seat.since):
        place = bisect_left(free, _by_rating(seat), key=_by_rating)
        if place == len(free) or free[place] is not seat:
            continue  # somebody has picked it
        # If it finds nobody, then nobody who came later can reach it either.
        del free[place]
        sides = range(place - 1, -1, -1), range(place, len(free))
        allowed = (next((i for i in side if not _kept_apart(hidden, seat, free[i])), None) for side in sides)
        gaps = [(abs(free[i].rating - seat.rating), i) for i in allowed if i is not None]
        if gaps and min(gaps)[0] <= FIRST_GAP + GAP_A_SECOND * (now - seat.since):
            yield seat, free.pop(min(gaps)[1])


def _by_rating(seat: Seat) -> tuple[float, float, str]:
    return seat.rating, seat.since, seat.player


def _kept_apart(hidden: Hidden, one: Seat, other: Seat) -> bool:
    return (one.player, other.player) in hidden or (other.player, one.player) in hidden
