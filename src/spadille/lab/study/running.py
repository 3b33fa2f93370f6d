"""Running the experiments on any executor."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from typing import NamedTuple

from spadille.lab.study.estimates import GROUPS, Sums
from spadille.lab.study.experiments import blind, draws, hands, jokers, matches, maxims, nil, race
from spadille.lab.study.verdicts import Claim, Experiment

# The seeds of each experiment at an effort of 1. Each has enough to settle its smallest effect.
_SEEDS: dict[Experiment, int] = {
    draws.offers: 80_000,
    draws.habits: 40_000,
    hands.for_tricks: 16_000,
    hands.seats: 3_000,
    hands.endings: 3_000,
    maxims.maxims: 4_000,
    nil.nil_by_chance: 30_000,
    nil.nil_by_design: 1_000,
    matches.grabbing_matches: 1_000,
    matches.bolder_matches: 200,
    matches.discard_matches: 1_000,
    matches.counting_matches: 400,
    race.race_maxims: 6_000,
    jokers.joker_offers: 8_000,
    jokers.joker_hands: 3_000,
    blind.blind_hands: 3_000,
    blind.blind_early: 1_000,
    blind.blind_late: 2_000,
}
_SEEDS_APART = 10**9


class Batch(NamedTuple):
    """One task: one group of one experiment's seeds."""

    experiment: Experiment
    group: int
    seeds: range


def plan(claims: Iterable[Claim], seed: int, effort: float) -> list[Batch]:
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
