"""Which friends are at a table with a clock, and whether one of them walked out of play."""

from dataclasses import dataclass, replace

from spadille.game.fields import Pair, by_seat


@dataclass(frozen=True, slots=True)
class Attendance:
    away: frozenset[int] = frozenset()
    since: Pair[float] = (0.0, 0.0)
    """When each seat last came or went."""
    in_play: bool = False
    """Both have moved and been here together, with no pause, outage or long wait since."""
    walked_out: int | None = None
    """The seat that left play while the other stayed, and has not played since. Only it can forfeit."""

    def left(self, seat: int, now: float, dropped: bool) -> "Attendance":
        attendance = self.gave_up(seat) if self.in_play and not dropped else self
        return replace(attendance, away=self.away | {seat}, since=by_seat(seat, now, self.since[1 - seat]))

    def gave_up(self, seat: int) -> "Attendance":
        """The seat has stopped playing. That is held against it only if the other is still here."""
        return self if 1 - seat in self.away else replace(self, walked_out=seat)

    def arrived(self, seat: int, now: float) -> "Attendance":
        return replace(self, away=self.away - {seat}, since=by_seat(seat, now, self.since[1 - seat]))

    def acted(self, seat: int, now: float) -> "Attendance":
        """A move or a request of its own shows that a seat is here, and playing."""
        attendance = self.arrived(seat, now) if seat in self.away else self
        return replace(attendance, walked_out=None) if self.walked_out == seat else attendance

    def lets_clock_run(self, was_running: bool) -> bool:
        """A clock starts only with both here. Walking out does not stop it."""
        return not self.away or (was_running and self.walked_out in self.away)

    def shifted(self, seconds: float) -> "Attendance":
        return replace(self, since=(self.since[0] + seconds, self.since[1] + seconds))
