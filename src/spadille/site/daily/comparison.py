"""For the pages of shared deals: dates, two results side by side, and the lines that share one."""

from calendar import SUNDAY, Calendar
from dataclasses import dataclass
from datetime import date, timedelta

from spadille.game.match import Match, Result
from spadille.game.wording import count
from spadille.table.events import Given
from spadille.table.shared_deal import margin

_EPOCH = date(1970, 1, 1)


def date_of(day: int) -> date:
    return _EPOCH + timedelta(days=day)


def day_number(when: date) -> int:
    return (when - _EPOCH).days


def day_name(day: int) -> str:
    when = date_of(day)
    return f"{when:%B} {when.day}, {when.year}"


def weeks_around(day: int) -> list[list[int | None]]:
    """The days of its month, from Sunday to Saturday."""
    when = date_of(day)
    weeks = Calendar(SUNDAY).monthdayscalendar(when.year, when.month)
    return [[day - when.day + number if number else None for number in week] for week in weeks]


def address_of(given: Given) -> str:
    return f"/deal/{given.deal}" if given.day is None else f"/daily/{date_of(given.day)}"


def time_until(then: float, now: float) -> str:
    """Rounded down."""
    minutes = max(1, int(then - now) // 60)
    return count(minutes // 60, "hour") if minutes >= 120 else count(minutes, "minute")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def hand_margin(result: Result) -> int:
    return result.points[0] - result.points[1]


@dataclass(frozen=True)
class Comparison:
    mine: Match
    theirs: Match

    @property
    def played_out(self) -> bool:
        return len(self.mine.results) == len(self.theirs.results)

    @property
    def score(self) -> int:
        return margin(self.mine) - margin(self.theirs)

    def shared_lines(self, day: int, streak: int) -> list[str]:
        """Only differences, since a bid or a score would tell what the cards are worth."""
        pairs = zip(self.mine.results, self.theirs.results, strict=True)
        gains = [hand_margin(mine) - hand_margin(theirs) for mine, theirs in pairs]
        squares = "".join("🟩" if gain > 0 else "🟥" if gain else "🟨" for gain in gains)
        score = f"{signed(self.score)} against Fox" if self.score else "Level with Fox"
        run = [f"{count(streak, 'day')} in a row"] if streak > 1 else []
        return [f"Spadille, {day_name(day)}", f"{squares} {score}", *run]
