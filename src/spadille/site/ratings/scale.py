"""How a match moves a rating. The points are Elo's: a player who is 400 ahead wins ten matches in eleven."""

from collections.abc import Sequence
from typing import NamedTuple

from spadille.bots.roster import BOTS

SETTLED = 100.0
"""With a greater deviation, a rating is provisional."""
NEW = 200.0
"""With a greater deviation, a player is new. That lasts for three matches against bots."""
MOST_FROM_ONE = 100.0
"""How far one person can move another's rating in all. All who are `_cheap` count as one person."""
LATEST, PAIRED, SETTLED_PEOPLE = 20, 10, 3
"""Of so many matches, a listed rating has so many that the site paired, with so many settled people."""

# From the ladder in docs/measurements.md, with Owl at 1,200.
BOT_POINTS = {
    "duel": dict(zip(BOTS, (140, 865, 1200, 1400, 1555), strict=True)),
    "honeymoon": dict(zip(BOTS, (320, 1120, 1200, 1305, 1330), strict=True)),
}


class Rating(NamedTuple):
    points: float = 1000.0
    deviation: float = 250.0

    @property
    def settled(self) -> bool:
        return self.deviation <= SETTLED


class Result(NamedTuple):
    """A rated match, as one of its players had it."""

    match: str
    at: float
    won: bool
    opponent: str
    """A player's id, or a bot's name."""
    against: Rating
    paired: bool = False
    """The site chose the opponent."""


class Step(NamedTuple):
    result: Result
    before: Rating
    after: Rating

    @property
    def change(self) -> int:
        """Between the whole numbers that are shown."""
        return round(self.after.points) - round(self.before.points)


def bot_rating(form: str, bot: str) -> Rating:
    return Rating(BOT_POINTS[form][bot], 0.0)


def rating_after(history: Sequence[Step]) -> Rating:
    return history[-1].after if history else Rating()


def next_step(history: Sequence[Step], result: Result) -> Step:
    """A match that may move the rating only part of the way also settles it only that much."""
    old = rating_after(history)
    new = _updated(old, result.against, result.won)
    whole, most = abs(new.points - old.points), _most_change(history, result)
    share = most / whole if whole > most else 1.0
    return Step(result, old, Rating(*(a + share * (b - a) for a, b in zip(old, new, strict=True))))


def is_listable(history: Sequence[Step]) -> bool:
    """Whether the rating is settled, and was earned against people whom the player did not choose."""
    people = [step.result for step in history[-LATEST:] if step.result.paired]
    settled = {result.opponent for result in people if result.against.settled}
    return rating_after(history).settled and len(people) >= PAIRED and len(settled) >= SETTLED_PEOPLE


def _most_change(history: Sequence[Step], result: Result) -> float:
    """A third of what this opponent has left to give or to take.

    Losses are limited as wins are, or the ratings of two friends would sink.
    """
    if result.opponent in BOTS:
        return float("inf")
    sources = [[step for step in history if step.result.opponent == result.opponent]]
    if _cheap(result):
        sources.append([step for step in history if _cheap(step.result)])
    gains = (sum(step.after.points - step.before.points for step in steps) for steps in sources)
    return max(0.0, MOST_FROM_ONE - max(gain if result.won else -gain for gain in gains)) / 3


def _cheap(result: Result) -> bool:
    """Anybody can have as many such opponents as they like, by opening more browsers."""
    return result.opponent not in BOTS and (not result.paired or result.against.deviation > NEW)


def _updated(own: Rating, other: Rating, won: bool) -> Rating:
    # Imported late, so that the app starts no slower.
    from openskill.models import BradleyTerryFull

    # `beta` gives Elo's scale between settled players, and `tau` keeps a rating free to move.
    # The default `gamma` slows the settling, which only a game of many teams needs.
    model = BradleyTerryFull(beta=115.0, tau=10.0, gamma=lambda *_: 1.0, limit_sigma=True)
    teams = [[model.rating(*own)], [model.rating(*other)]]
    new = model.rate(teams, ranks=[0, 1] if won else [1, 0])[0][0]
    return Rating(new.mu, new.sigma)
