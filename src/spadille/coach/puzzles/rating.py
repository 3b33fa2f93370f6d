"""Ratings on the Elo scale. A puzzle's comes from which bots solve it, and a player's from their results."""

from bisect import bisect_left
from collections.abc import Mapping

BOT_RATINGS = {"random": 400, "novice": 800, "book": 1200, "strong": 1600, "expert": 2000}
"""These fix the scale. Stored ratings are on it, so they must not change."""
FIRST_RATING = 1000
_RATINGS = range(200, 2401, 10)
_FIRST_STEP, _LEAST_STEP = 160, 24


def chance_to_solve(solver: float, puzzle: float) -> float:
    return float(1 / (1 + 10 ** ((puzzle - solver) / 400)))


def difficulty(solved_by: Mapping[str, float]) -> int:
    """The rating at which the bots would be expected to solve it as often as they did."""

    def surplus(rating: int) -> float:
        return sum(share - chance_to_solve(BOT_RATINGS[bot], rating) for bot, share in solved_by.items())

    return _RATINGS[bisect_left(_RATINGS, 0.0, hi=len(_RATINGS) - 1, key=surplus)]


def rating_change(player: int, results: int, puzzle: int, solved: bool) -> int:
    """The first results move a rating fast, so that it soon finds the player's level."""
    step = max(_LEAST_STEP, _FIRST_STEP / (1 + results / 4))
    return round(step * (solved - chance_to_solve(player, puzzle)))
