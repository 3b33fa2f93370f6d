"""The running totals of a contest: what they show, and the file from which it can be resumed.

The statistics count pairs and not matches, because the two matches of a pair share their luck.
"""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import log, log10
from typing import Literal

from spadille.files.text import FileName, parse_json, reading, write_atomically
from spadille.game.errors import IllegalError, MalformedError, at, quote
from spadille.game.fields import (
    Json,
    Pair,
    as_object,
    as_text,
    as_whole,
    between,
    field,
    list_of,
    one_of,
    pair_of,
)
from spadille.game.rules import Rules, named_keys
from spadille.lab.arena.contest import Contest, Counts, milliseconds
from spadille.system.intervals import with_interval

Pairs = Sequence[float]
"""How many pairs A won 0, 1 and 2 matches of."""

_ERROR = 0.05
BOUND = log((1 - _ERROR) / _ERROR)
"""The log-likelihood ratio at which a sequential test stops, wrong at most 5% of the time either way."""

FORMAT = "spadille-arena/1"
_HUGE = 10**24


def share(pairs: Pairs) -> float:
    return (pairs[1] / 2 + pairs[2]) / sum(pairs)


def _moments(pairs: Pairs) -> tuple[float, float]:
    """The share and its variance. A won and a lost pair are added, for short runs (Agresti-Coull)."""
    padded = pairs[0] + 1, pairs[1], pairs[2] + 1
    mean, count = share(padded), sum(padded)
    return mean, sum(n * (wins / 2 - mean) ** 2 for wins, n in enumerate(padded)) / count**2


def interval(pairs: Pairs) -> tuple[float, float]:
    """A 95% interval for A's share of the matches."""
    _, low, high = with_interval(*_moments(pairs))
    return max(0, low), min(1, high)


def elo(part: float) -> float | None:
    """The difference in rating that gives this share, or None if no finite one does."""
    return 400 * log10(part / (1 - part)) if 0 < part < 1 else None


@dataclass(frozen=True, slots=True)
class Sprt:
    """A sequential test of "A is no stronger than B" against "A is stronger by `gain` Elo"."""

    gain: float

    def ratio(self, pairs: Pairs) -> float:
        """The log-likelihood ratio, by the normal approximation."""
        mean, variance = _moments(pairs)
        hoped = 1 / (1 + 10 ** (-self.gain / 400))
        return float((hoped - 0.5) * (2 * mean - hoped - 0.5) / (2 * variance))

    def verdict(self, pairs: Pairs) -> Literal["shown", "ruled out"] | None:
        ratio = self.ratio(pairs)
        return "shown" if ratio >= BOUND else "ruled out" if ratio <= -BOUND else None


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


def save_totals(totals: Totals, path: FileName) -> None:
    contest = totals.contest
    data = {"format": FORMAT, "bots": contest.bots, "rules": contest.rules.to_json(), "seed": contest.seed}
    write_atomically(path, json.dumps(data | {"pairs": totals.pairs, "counts": totals.counts}) + "\n")


def load_totals(path: FileName, contest: Contest) -> Totals:
    """The totals so far. The file must be of this contest: its names are compared, and never run."""
    with reading(path) as text:
        data = as_object(parse_json(text))
        field(data, "format", one_of(FORMAT))
        if (bots := field(data, "bots", pair_of(as_text))) != contest.bots:
            raise IllegalError(f"It is a contest of {quote(bots[0])} against {quote(bots[1])}.")
        if (seed := field(data, "seed", as_whole)) != contest.seed:
            raise IllegalError(f"It was played with --seed {quote(seed)}.")
        ours = named_keys(contest.rules)
        for key, value in named_keys(field(data, "rules", Rules.of)).items():
            if value != ours[key]:
                raise IllegalError(f'It was played with the rule "{key}" set to {quote(value)}.')
        totals = Totals(contest)
        totals.pairs = list(field(data, "pairs", list_of(between(0, _HUGE))))
        totals.counts = field(data, "counts", pair_of(_counts))
        if len(totals.pairs) != 3 or totals.counts[0]["wins"] != totals.pairs[1] + 2 * totals.pairs[2]:
            raise MalformedError('Its "pairs" and "counts" do not agree.')
        return totals


def _counts(value: object) -> Counts:
    counts: Counts = Counter()
    for key, count in as_object(value).items():
        with at(quote(key)):
            counts[key] = between(-_HUGE, _HUGE)(count)
    return counts
