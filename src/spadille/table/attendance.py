"""Which friends are at a table with a clock, and whether one of them walked out of play."""

from dataclasses import dataclass, replace

from spadille.game.fields import Pair, by_seat

CLOCKED_WAIT = 120.0
"""How long a friend may keep a table with a clock waiting."""
SAME_CAUSE = 3.0
"""A page that closes this soon after an outage, or after the other's page, was probably cut off too."""


@dataclass(frozen=True, slots=True)
class Attendance:
    away: frozenset[int] = frozenset()
    left_at: Pair[float] = (0.0, 0.0)
    returned_at: float = 0.0
    """When somebody last came back from a long absence."""
    outage_at: float | None = None
    in_play: bool = False
    """Both have moved and been here together, with no pause or long wait since."""
    walked_out: int | None = None
    """The seat that left play while the other stayed, and has not moved since. Only it can forfeit."""

    def left(self, seat: int, now: float, dropped: bool) -> "Attendance":
        attendance, friend = self, 1 - seat
        if friend in self.away:
            if self.walked_out == friend and self.in_play and now - self.left_at[friend] < SAME_CAUSE:
                attendance = replace(self, walked_out=None)
        elif self.in_play and not (dropped or (self.outage_at and now - self.outage_at < SAME_CAUSE)):
            attendance = self.gave_up(seat)
        return replace(attendance, away=self.away | {seat}, left_at=by_seat(seat, now, self.left_at[friend]))

    def gave_up(self, seat: int) -> "Attendance":
        """The seat has stopped playing. That is held against it only if the other is still here."""
        return self if 1 - seat in self.away else replace(self, walked_out=seat)

    def arrived(self, seat: int, now: float) -> "Attendance":
        """A short absence from play is forgiven at once. After a long one, the seat must move first."""
        if seat not in self.away:
            return self
        attendance = replace(self, away=self.away - {seat})
        if now - self.left_at[seat] >= CLOCKED_WAIT:
            return replace(attendance, returned_at=now)
        return attendance.forgiving(seat) if self.in_play else attendance

    def forgiving(self, seat: int) -> "Attendance":
        return replace(self, walked_out=None) if self.walked_out == seat else self

    def lets_clock_run(self, was_running: bool) -> bool:
        """A clock starts only with both here. It runs on if one walks out and the other stays."""
        return not self.away or (was_running and self.away == {self.walked_out})

    def after_outage(self, seconds: float, now: float) -> "Attendance":
        left_at = self.left_at[0] + seconds, self.left_at[1] + seconds
        return replace(self, left_at=left_at, returned_at=self.returned_at + seconds, outage_at=now)
