"""Who is at a table with a clock, and how a friend who is kept waiting may end the match.

1. Whoever leaves play first, or lets the clock pause it, has walked out. Unless they are back within two
   minutes, the other may claim the match.
2. A claim is kept, wherever its owner waits, until both are at the table and have moved again.
3. Any other wait of two minutes lets a player call the match off. For one who walked out it is a week.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

from spadille.game.fields import OTHER, Pair, with_seat
from spadille.table import events as e
from spadille.table.clock import Clock

CLOCKED_WAIT = 120.0
LONGEST_WAIT = 7 * 86_400.0
SAME_CAUSE = 3.0
"""A page that closes this soon after an outage, or after the other's page, was probably cut off too."""
RELOAD = 10.0
"""A page that is back this soon was only reloading."""


class WayOut(NamedTuple):
    at: float
    wins: bool
    """If not, the match is called off with no result."""


@dataclass(frozen=True, slots=True)
class Attendance:
    away: frozenset[int] = frozenset()
    """The seats with no page open."""
    missing: frozenset[int] = frozenset()
    """The seats that are away, and any whose missed moves have paused the table."""
    left_at: Pair[float] = (0.0, 0.0)
    returned_at: float = 0.0
    """When somebody last came back from a long absence, or from walking out to find the table empty."""
    outage_at: float = float("-inf")
    in_play: bool = False
    """Whether leaving would be walking out: the clock has run, with no agreed pause or long wait since."""
    walked_out: int | None = None
    claim_at: float | None = None
    """From when the other seat may claim. None if the one who walked out came back in time."""

    def way_out(self, seat: int, asked_at: float | None) -> WayOut | None:
        """`asked_at` is since when the friend has owed a move or an answer that no clock will make."""
        friend = OTHER[seat]
        if self.claim_at is not None:
            return WayOut(self.claim_at, wins=True) if self.walked_out == friend else None
        times = [self.left_at[friend]] if friend in self.missing else []
        if asked_at is not None and seat not in self.missing:
            times.append(max(asked_at, self.returned_at))
        wait = LONGEST_WAIT if self.walked_out == seat else CLOCKED_WAIT
        return WayOut(min(times) + wait, wins=False) if times else None

    def lets_clock_run(self, turn: int | None) -> bool:
        """With somebody missing it runs only against the one who walked out, while the other stays."""
        return not self.missing or (self.claim_at is not None and self.missing == {self.walked_out} == {turn})

    def after(self, event: e.Event, clock: Clock) -> "Attendance":
        """`clock` has taken the event already."""
        seat, now, new = event.seat, event.at, self
        if isinstance(event, e.Outage):
            return self._shifted(event.seconds, now)
        if isinstance(event, e.Leave):
            new = replace(self, away=self.away | {seat})
        elif seat in self.away and type(event) in (e.Arrive, e.Move, e.Wish):
            new = replace(self, away=self.away - {seat})
        if (seat in new.away or seat == clock.absent) != (seat in self.missing):
            cut_off = isinstance(event, e.Leave) and (event.dropped or now - self.outage_at < SAME_CAUSE)
            new = new._returned(seat, now) if seat in self.missing else new._left(seat, now, cut_off)

        paused = clock.paused and clock.absent is None
        grants_pause = paused and isinstance(event, e.Wish) and not clock.wishes and seat != new.walked_out
        plays_on = not new.missing and (clock.ready or not new._may_claim(now))
        if new.walked_out is not None and (grants_pause or plays_on):
            new = new._blaming(None)
        in_play = not paused and (new.in_play or (clock.ready and not new.missing))
        return new if in_play == new.in_play else replace(new, in_play=in_play)

    def _left(self, seat: int, now: float, cut_off: bool) -> "Attendance":
        friend = OTHER[seat]
        new = replace(self, missing=self.missing | {seat}, left_at=with_seat(self.left_at, seat, now))
        if self._may_claim(now) or not self.in_play:
            return new
        # One who came back in time, and has waited two minutes at an empty table, is free to go.
        if cut_off or (self.walked_out == seat and now - self.returned_at >= CLOCKED_WAIT):
            return replace(new, in_play=False)
        if self.walked_out != friend:
            return new._blaming(seat)
        both_at_once = friend in self.away and now - self.left_at[friend] < SAME_CAUSE
        return new._blaming(None) if both_at_once else new

    def _returned(self, seat: int, now: float) -> "Attendance":
        friend, gone_for = OTHER[seat], now - self.left_at[seat]
        new, alone = replace(self, missing=self.missing - {seat}), friend in self.missing
        if gone_for >= CLOCKED_WAIT or (alone and self.walked_out == seat):
            new = replace(new, returned_at=now)
        if self.walked_out == seat and not self._may_claim(now):
            return replace(new, claim_at=None)
        if alone and self.in_play and self.walked_out is None:  # both went at once
            return new._blaming(friend) if gone_for < RELOAD else replace(new, in_play=False)
        return new

    def _may_claim(self, now: float) -> bool:
        return self.claim_at is not None and self.claim_at <= now

    def _blaming(self, seat: int | None) -> "Attendance":
        claim_at = None if seat is None else self.left_at[seat] + CLOCKED_WAIT
        return replace(self, walked_out=seat, claim_at=claim_at)

    def _shifted(self, seconds: float, now: float) -> "Attendance":
        return replace(
            self,
            left_at=(self.left_at[0] + seconds, self.left_at[1] + seconds),
            returned_at=self.returned_at + seconds,
            claim_at=self.claim_at and self.claim_at + seconds,
            outage_at=now,
        )
