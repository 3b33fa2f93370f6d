"""Ratings by simulation. Each player has a hidden strength, and Elo's formula says who wins."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from itertools import combinations, count
from random import Random
from statistics import fmean
from typing import NamedTuple

from spadille.site.ratings.scale import (
    BOT_POINTS,
    Rating,
    Result,
    Step,
    bot_rating,
    is_listable,
    next_step,
    rating_after,
)

_BOTS = BOT_POINTS["duel"]
_ids = count()


@dataclass
class Player:
    strength: float = Rating().points
    history: list[Step] = field(default_factory=list)
    id: str = field(default_factory=lambda: str(next(_ids)))

    @property
    def rating(self) -> Rating:
        return rating_after(self.history)

    def has(self, won: bool, opponent: str, against: Rating, paired: bool = False) -> None:
        self.history.append(next_step(self.history, Result("", 0, won, opponent, against, paired)))

    def beats(self, loser: "Player", paired: bool = False) -> None:
        own = self.rating
        self.has(True, loser.id, loser.rating, paired)
        loser.has(False, self.id, own, paired)

    def plays_a_bot(self, rng: Random) -> None:
        """The one that is nearest in rating."""
        bot = min(_BOTS, key=lambda bot: abs(_BOTS[bot] - self.rating.points))
        self.has(_wins(self.strength, _BOTS[bot], rng), bot, bot_rating("duel", bot))


class Standing(NamedTuple):
    """After each player has had so many matches."""

    matches: int
    in_order: float
    """The share of all pairs of players in which the stronger has the higher rating."""
    far_in_order: float
    """The same, of the pairs that are 200 points apart or more."""
    error: float
    """The mean distance of a rating from its strength."""
    settled: float


class Gain(NamedTuple):
    points: float
    listed: bool


def ordering(size: int, after: Collection[int], bots: float, seed: int) -> Iterator[Standing]:
    """A new site, with strengths from 700 to 1,500. A share `bots` of the rounds is against bots."""
    rng = Random(seed)
    players = [Player(700 + 800 * index / (size - 1)) for index in range(size)]
    for matches in range(1, max(after) + 1):
        if int(matches * bots) > int((matches - 1) * bots):
            for player in players:
                player.plays_a_bot(rng)
        else:
            # The nearest rating that happens to be waiting.
            queue = sorted(players, key=lambda player: rng.gauss(player.rating.points, 100))
            for a, b in zip(queue[::2], queue[1::2], strict=False):
                winner, loser = (a, b) if _wins(a.strength, b.strength, rng) else (b, a)
                winner.beats(loser, paired=True)
        if matches in after:
            pairs = list(combinations(players, 2))
            yield Standing(
                matches,
                fmean(a.rating.points < b.rating.points for a, b in pairs),
                fmean(a.rating.points < b.rating.points for a, b in pairs if b.strength - a.strength >= 200),
                fmean(abs(player.rating.points - player.strength) for player in players),
                fmean(player.rating.settled for player in players),
            )


def cheating(wins: int, seed: int) -> dict[str, Gain]:
    """What a player whose rating has settled near 1,000 gains by so many arranged wins."""
    rng = Random(seed)

    def settled() -> Player:
        player = Player()
        while not player.rating.settled:
            player.plays_a_bot(rng)
        return player

    def gain(victim: Callable[[int], Player], paired: bool = False) -> Gain:
        cheat = settled()
        start = cheat.rating.points
        for number in range(wins):
            cheat.beats(victim(number), paired)
        return Gain(cheat.rating.points - start, is_listable(cheat.history))

    second = Player()
    ring, on_a_quiet_site = ([settled() for _ in range(5)] for _ in range(2))
    return {
        "a second browser": gain(lambda _: second),
        "a new browser each time": gain(lambda _: Player()),
        "five browsers, each first settled against bots": gain(lambda number: ring[number % 5]),
        "five such, paired when nobody else is waiting": gain(lambda n: on_a_quiet_site[n % 5], paired=True),
    }


def _wins(strength: float, other: float, rng: Random) -> bool:
    return rng.random() < 1 / (1 + 10 ** ((other - strength) / 400))
