"""Whole duplicate matches against `strong`, for what depends on the score and on bags carried over."""

from spadille.bots.bot import Bot, play_out
from spadille.game.fields import OTHER, by_seat
from spadille.game.match import Match
from spadille.game.rules import Rules
from spadille.lab.study.experiments.counting import counting_halves
from spadille.lab.study.playing import DUEL, Notes, bolder, grabbing, not_looking, usual


def _pair(name: str, player: Bot, rules: Rules, seed: int) -> Notes:
    for seat in (0, 1):
        match = play_out(Match.new(rules, seed=seed), by_seat(seat, player, usual))
        yield f"{name} wins", match.winner == seat
        yield (
            f"strong pays for bags against {name}",
            any(done.tallies[OTHER[seat]].penalty for done in match.results),
        )
        yield f"{name} pays for bags", any(done.tallies[seat].penalty for done in match.results)


def grabbing_matches(seed: int) -> Notes:
    return _pair("grabbing", grabbing, DUEL, seed)


def bolder_matches(seed: int) -> Notes:
    yield from _pair("bolder", bolder, DUEL, seed)
    yield from _pair("bolder with no penalty", bolder, Rules.of(bag_limit=0), seed)


def discard_matches(seed: int) -> Notes:
    return _pair("not looking", not_looking, DUEL, seed)


def counting_matches(seed: int) -> Notes:
    return _pair("halves", counting_halves, DUEL, seed)
