"""The running totals of a contest, and the report made from them."""

from collections import Counter

from spadille.game.fields import Json, Pair
from spadille.lab.arena.pairs import Contest, Counts
from spadille.lab.arena.statistics import BOUND, Sprt, elo, interval, share
from spadille.lab.arena.timing import milliseconds


class Totals:
    def __init__(self, contest: Contest) -> None:
        self.contest = contest
        self.pairs = [0, 0, 0]
        """How many pairs A won 0, 1 and 2 matches of."""
        self.counts: Pair[Counts] = Counter(), Counter()

    @property
    def played(self) -> int:
        """Pairs are added in order, so this is also the number of the next one, from 0."""
        return sum(self.pairs)

    def add(self, counts: Pair[Counts]) -> None:
        self.pairs[counts[0]["wins"]] += 1
        for total, more in zip(self.counts, counts, strict=True):
            total.update(more)

    def report(self, sprt: Sprt | None = None) -> Json:
        """As `spadille arena --json` prints it. Every figure but the times follows from the seed."""
        part, (low, high) = share(self.pairs) if self.played else None, interval(self.pairs)
        data: Json = {
            "bots": list(self.contest.bots),
            "rules": self.contest.rules.to_json(),
            "seed": self.contest.seed,
            "matches": 2 * self.played,
            "wins": [counts["wins"] for counts in self.counts],
            "pairs": dict(zip(("lost", "split", "won"), self.pairs, strict=True)),
            "share": part,
            "interval": [low, high],
            "elo": None if part is None else elo(part),
            "elo_interval": [elo(low), elo(high)],
            "play": [_play(counts) for counts in self.counts],
            "milliseconds": [milliseconds(counts) for counts in self.counts],
        }
        if sprt:
            ratio, verdict = sprt.ratio(self.pairs), sprt.verdict(self.pairs)
            data["sprt"] = {"gain": sprt.gain, "ratio": ratio, "bound": BOUND, "verdict": verdict}
        return data


def _play(counts: Counts) -> Json:
    def per(key: str, unit: str) -> float | None:
        return counts[key] / counts[unit] if counts[unit] else None

    return {
        "hands": counts["hands"],
        "tricks_a_hand": per("tricks", "hands"),
        "points_a_hand": per("points", "hands"),
        "mean_bid": per("bid", "contracts"),
        "contracts_made": per("contracts_made", "contracts"),
        "bags_a_hand": per("bags", "hands"),
        **{key: counts[key] for key in ("nils", "nils_made", "blind_chances", "blinds", "blinds_made")},
    }
