"""The clock, as a value. Time is always an argument, in seconds since the epoch."""

from dataclasses import dataclass, replace

from spadille.game.fields import Pair, by_seat

GRACE = 1.0
"""How late a move may arrive, for lag."""
EXPIRIES_TO_PAUSE = 3
CLAIM_WAIT = 120.0

# Time that is not charged, because the page is showing something.
SHOW_DRAW = 2.0
SHOW_TRICK = 2.5
SHOW_SCORE = 20.0
SETTLE_IN = 2.0


@dataclass(frozen=True, slots=True)
class Clock:
    starts_at: float = 0.0
    """When the time for the present move begins to count."""
    moved: frozenset[int] = frozenset()
    expiries: Pair[int] = (0, 0)
    """How many of each seat's latest moves in a row the clock made."""
    paused_at: float | None = None
    absent: int | None = None
    """The seat whose expiries paused the table."""
    wishes: frozenset[int] = frozenset()
    """The seats that have asked to pause, or to go on."""

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    def restart(self, now: float, allowance: float = 0.0) -> "Clock":
        # A quick opponent cannot cut short what the other player is still being shown.
        return replace(self, starts_at=max(self.starts_at, now + allowance))

    def after_move(self, seat: int, now: float, expired: bool) -> "Clock":
        in_a_row = self.expiries[seat] + 1 if expired else 0
        expiries = by_seat(seat, in_a_row, self.expiries[1 - seat])
        clock = replace(self, moved=self.moved | {seat}, expiries=expiries)
        if in_a_row < EXPIRIES_TO_PAUSE:
            return clock
        return replace(clock, paused_at=now, absent=seat, wishes=frozenset())

    def wish(self, seat: int, people: frozenset[int], now: float) -> "Clock":
        """Pause, or go on, once everybody who has a say has asked."""
        wishes = self.wishes | {seat}
        if not wishes >= (people if self.absent is None else {self.absent}):
            return replace(self, wishes=wishes)
        if self.paused_at is None:
            return replace(self, paused_at=now, wishes=frozenset())
        return Clock(self.starts_at + now - self.paused_at + SETTLE_IN, self.moved)

    def forgive(self, seconds: float) -> "Clock":
        """Take back time during which no server ran."""
        paused_at = None if self.paused_at is None else self.paused_at + seconds
        return replace(self, starts_at=self.starts_at + seconds, paused_at=paused_at)
