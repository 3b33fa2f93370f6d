"""The clock, as a value. Time is always an argument, in seconds since the epoch."""

from dataclasses import dataclass, replace

from spadille.game.fields import Pair, with_seat

GRACE = 1.0
"""How late a move may arrive, for lag."""
EXPIRIES_TO_PAUSE = 3

# Time that is not charged, because the page is showing something.
SHOW_DRAW = 2.0
SHOW_TRICK = 2.5
SHOW_SCORE = 20.0
SETTLE_IN = 2.0


@dataclass(frozen=True, slots=True)
class Clock:
    starts_at: float = 0.0
    """When the time for the present move begins to count."""
    stopped_at: float | None = 0.0
    """None while it runs."""
    moved: frozenset[int] = frozenset()
    """The seats that have moved. The clock waits for both."""
    expiries: Pair[int] = (0, 0)
    """How many of each seat's latest moves in a row the clock made."""
    paused: bool = False
    absent: int | None = None
    """The seat whose expiries paused the table."""
    wishes: frozenset[int] = frozenset()
    """The seats that have asked to pause, or to play on."""
    asked_at: float = 0.0
    """When somebody last asked to play on, or the table paused itself."""
    holds: int = 0
    """How many answers the coach owes for this move."""

    @property
    def running(self) -> bool:
        return self.stopped_at is None

    @property
    def ready(self) -> bool:
        """Whether it may run, provided that the players are there."""
        return len(self.moved) == 2 and not (self.paused or self.holds)

    def set_running(self, running: bool, now: float) -> "Clock":
        """Stop or start, keeping the time that is left."""
        if self.stopped_at is None:
            return self if running else replace(self, stopped_at=now)
        if not running:
            return self
        return replace(self, stopped_at=None, starts_at=self.starts_at + now - self.stopped_at)

    def for_next_move(self, now: float, allowance: float = 0.0) -> "Clock":
        # A quick opponent cannot cut short what the other player is still being shown.
        starts_at = max(self.starts_at, now + allowance)
        return replace(self, starts_at=starts_at, stopped_at=None if self.running else now, holds=0)

    def after_move(self, seat: int, now: float, expired: bool) -> "Clock":
        in_a_row = self.expiries[seat] + 1 if expired else 0
        if seat in self.moved and in_a_row == self.expiries[seat]:
            return self
        expiries = with_seat(self.expiries, seat, in_a_row)
        clock = replace(self, moved=self.moved | {seat}, expiries=expiries)
        if in_a_row < EXPIRIES_TO_PAUSE:
            return clock
        return replace(clock, paused=True, absent=seat, wishes=frozenset(), asked_at=now)

    def wish(self, seat: int, people: frozenset[int], now: float) -> "Clock":
        """Pause, or play on, once everybody who has a say has asked."""
        wishes = self.wishes | {seat}
        if not wishes >= (people if self.absent is None else {self.absent}):
            return replace(self, wishes=wishes, asked_at=now if self.paused else self.asked_at)
        if not self.paused:
            return replace(self, paused=True, wishes=frozenset())
        return Clock(self.starts_at + SETTLE_IN, self.stopped_at, self.moved, asked_at=now)

    def shifted(self, seconds: float) -> "Clock":
        stopped_at = None if self.stopped_at is None else self.stopped_at + seconds
        return replace(
            self, starts_at=self.starts_at + seconds, stopped_at=stopped_at, asked_at=self.asked_at + seconds
        )
