"""Running the study: picking claims, playing their experiments on any executor, and reporting the outcome."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from typing import NamedTuple

from spadille.game.errors import MalformedError, quote
from spadille.game.fields import Json
from spadille.lab.study import bidding, draw, hands, house_rules, maxims
from spadille.lab.study.bidding import COUNT, NIL_AND_BAGS, PAR
from spadille.lab.study.draw import HONOURS, SHAPE, SPADE_OFFERS, TELLS
from spadille.lab.study.house_rules import BLIND_BIDDING, JOKERS
from spadille.lab.study.play import ENDINGS, LEAD, MAXIMS, RACE
from spadille.lab.study.verdicts import GROUPS, Experiment, Saying, StudyClaim, Sums, verdict
from spadille.system.intervals import Estimate

# In the order of their numbers. Each says what it predicts, and holds no result.
CLAIMS = (
    SPADE_OFFERS,
    HONOURS,
    SHAPE,
    TELLS,
    PAR,
    LEAD,
    ENDINGS,
    MAXIMS,
    NIL_AND_BAGS,
    COUNT,
    RACE,
    JOKERS,
    BLIND_BIDDING,
)

# The seeds of each experiment at an effort of 1. Each has enough to settle its smallest effect.
_SEEDS: dict[Experiment, int] = {
    draw.offers: 80_000,
    draw.habits: 40_000,
    hands.for_tricks: 16_000,
    hands.seats: 3_000,
    hands.endings: 3_000,
    maxims.maxims: 4_000,
    bidding.nil_by_chance: 30_000,
    bidding.nil_by_design: 1_000,
    bidding.grabbing_matches: 1_000,
    bidding.bolder_matches: 200,
    bidding.discard_matches: 1_000,
    bidding.counting_matches: 400,
    maxims.race_maxims: 6_000,
    house_rules.joker_offers: 8_000,
    house_rules.joker_hands: 3_000,
    house_rules.blind_hands: 3_000,
    house_rules.blind_early: 1_000,
    house_rules.blind_late: 2_000,
}
_SEEDS_APART = 10**9

_FORMATS = {
    "tricks": "{:z.2f} ± {:.2f} tricks",
    "points": "{:z.1f} ± {:.1f} points",
    "share": "{:.1%} ± {:.1%}",
}


def pick(words: Iterable[str]) -> list[StudyClaim]:
    """The claims with these names or numbers, or all of them for none."""
    known = {key: claim.name for number, claim in enumerate(CLAIMS, 1) for key in (str(number), claim.name)}
    names = set()
    for word in words:
        if not (name := known.get(word.strip().lower())):
            choices = ", ".join(f"{number} ({claim.name})" for number, claim in enumerate(CLAIMS, 1))
            raise MalformedError(f"There is no claim {quote(word)}. Choose from {choices}.")
        names.add(name)
    return [claim for claim in CLAIMS if claim.name in names or not names]


class Batch(NamedTuple):
    """One task: one group of one experiment's seeds."""

    experiment: Experiment
    group: int
    seeds: range


def plan(claims: Iterable[StudyClaim], seed: int, effort: float) -> list[Batch]:
    """An experiment's seeds do not depend on which other claims are studied."""
    wanted = {experiment for claim in claims for experiment in claim.experiments}
    sizes = {one: max(1, round(count * effort / GROUPS)) for one, count in _SEEDS.items() if one in wanted}
    start = seed * _SEEDS_APART
    # Group by group, so that quick and slow tasks mix and the time left can be estimated.
    return [
        Batch(experiment, group, range(start + group * size, start + (group + 1) * size))
        for group in range(GROUPS)
        for experiment, size in sizes.items()
    ]


def batch_task(batch: Batch) -> Sums:
    sums: Sums = {}
    for seed in batch.seeds:
        for name, value in batch.experiment(seed):
            count, total = sums.get(name, (0, 0.0))
            sums[name] = count + 1, total + value
    return sums


def results(batches: Iterable[Batch], executor: Executor) -> Iterator[Sums]:
    """What each batch noted, in order."""
    # Not `map`: on Ctrl-C it cancels its tasks, and a pool whose workers then stop prints a traceback.
    for task in [executor.submit(batch_task, batch) for batch in batches]:
        yield task.result()


def by_group(batches: Iterable[Batch], noted: Iterable[Sums]) -> list[Sums]:
    """No two experiments use the same name, so a group is the union of its batches."""
    groups: list[Sums] = [{} for _ in range(GROUPS)]
    for batch, sums in zip(batches, noted, strict=True):
        groups[batch.group] |= sums
    return groups


def report(claims: Iterable[StudyClaim], groups: Sequence[Sums], seed: int, effort: float) -> Json:
    return {"seed": seed, "effort": effort, "claims": [_claim(claim, groups) for claim in claims]}


def _claim(claim: StudyClaim, groups: Sequence[Sums]) -> Json:
    return {
        "number": CLAIMS.index(claim) + 1,
        "name": claim.name,
        "method": claim.method,
        "advice": [_advice(advice, groups) for advice in claim.advice],
        "charts": {
            name: {label: _numbers(formula.estimate(groups)) for label, formula in points.items()}
            for name, points in claim.charts.items()
        },
    }


def _advice(advice: Saying, groups: Sequence[Sums]) -> Json:
    measured = [(figure, figure.formula.estimate(groups)) for figure in advice.figures]
    return {
        "says": advice.says,
        "verdict": verdict([figure.bears_out(estimate) for figure, estimate in measured if figure.is_a_test]),
        "figures": [
            {"label": figure.label, "unit": figure.unit}
            | _numbers(estimate)
            | {"above": figure.above, "below": figure.below, "bears_out": figure.bears_out(estimate)}
            for figure, estimate in measured
        ],
    }


def _numbers(estimate: Estimate | None) -> Json:
    if estimate is None:
        return {"value": None, "interval": None}
    value, low, high = (round(number, 4) for number in estimate)
    return {"value": value, "interval": [low, high]}


def describe(claim: Json) -> Iterator[str]:
    """One claim of a report."""
    yield claim["method"]
    for advice in claim["advice"]:
        yield ""
        yield f"{advice['says']}: {advice['verdict'].upper()}"
        for figure in advice["figures"]:
            yield f"  {figure['label']}: {_size(figure)}"


def _size(figure: Json) -> str:
    if figure["value"] is None:
        return "too few seen"
    low, high = figure["interval"]
    return _FORMATS[figure["unit"]].format(figure["value"], (high - low) / 2)
