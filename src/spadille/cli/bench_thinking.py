"""`spadille bench draw`, `calibration` and `plans`. They import late, so that others load no Numba."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from pathlib import Path
from random import Random
from statistics import fmean
from typing import TYPE_CHECKING, Annotated

import typer

from spadille.files.records import load_record
from spadille.game.errors import MalformedError
from spadille.game.record import Record
from spadille.system.intervals import ratio

if TYPE_CHECKING:
    from spadille.lab.thinking_bench import Forecast

Folder = Annotated[Path, typer.Argument(metavar="FOLDER", help="Records, as from arena --records.")]


def draw(
    hands: Annotated[
        int, typer.Option(metavar="N", min=1, help="How many hands to draw at each score.")
    ] = 60,
) -> None:
    """Measure how well an offer's worth agrees with the next decision's."""
    from spadille.lab.thinking_bench import STANDINGS, steps

    for standing in STANDINGS:
        found = (steps(standing, seed) for seed in range(hands))
        last_keep, if_refused, with_news, earlier = zip(*found, strict=True)
        print(f"At {standing}, in points of the match:")
        print(f"  last keep to best bid:        {_sizes(last_keep)}")
        print(f"  if the opponent refuses:      {_sizes(if_refused)}")
        print(f"  with the last cards' news:    {_sizes(with_news)}")
        print(f"  an earlier offer to the next: {_sizes(earlier)}", flush=True)


def calibration(
    folder: Folder,
    share: Annotated[float, typer.Option(min=0, max=1, help="The share of hands to look into.")] = 1,
) -> None:
    """Measure how often positions given 10%, 20% and so on were won."""
    from spadille.lab.thinking_bench import forecasts

    # The two matches of a duplicate pair share their luck, so they count as one sample.
    deals: dict[object, list[Forecast]] = defaultdict(list)
    for record, dice in _records(folder):
        deals[record.match.hands[0].stock] += forecasts(record, share, dice)
    print_forecasts(list(deals.values()))


def print_forecasts(deals: Sequence[Sequence["Forecast"]]) -> None:
    print(f"In the matches of {len(deals):,} deals, in points above the chance given, with 95% margins.")
    print("The chance after the hand has far less luck than the result, but is itself a forecast.")
    for phase in sorted({one.phase for deal in deals for one in deal}):
        print(f"{phase:<14}given  positions  {'after the hand':<26}won")
        for tenth in (*range(11), None):
            rows = [
                [one for one in deal if one.phase == phase and tenth in (None, round(10 * one.chance))]
                for deal in deals
            ]
            if these := [one.chance for row in rows for one in row]:
                name = "all" if tenth is None else f"{tenth / 10:.0%}"
                after, won = (_miss(rows, attrgetter(result)) for result in ("after_hand", "won"))
                print(f"{name:>12} {fmean(these):6.1%} {len(these):10,}  {after:<26}{won}")
    if jumps := [one.jump for deal in deals for one in deal if one.jump is not None]:
        print(f"From a hand's end to the next offer, in points of the match: {_sizes(jumps)}")


def _miss(rows: Sequence[Sequence["Forecast"]], result: Callable[["Forecast"], float]) -> str:
    """How far the results were from the chances given, and whether that is shown to be close enough."""
    sums = [(100 * sum(result(one) - one.chance for one in row), len(row)) for row in rows if row]
    miss, low, high = ratio(sums)
    verdict = "within 2" if max(-low, high) <= 2 else "over 2" if max(low, -high) > 2 else "unsure"
    return f"{miss:+5.1f} +-{miss - low:4.1f} {verdict}"


def plans(folder: Folder) -> None:
    """Measure how often the plans that reasons name came about, in `expert`'s late hands."""
    from spadille.lab.coach_bench import promises_in_a_record

    hands = [hand for record, dice in _records(folder) for hand in promises_in_a_record(record, dice)]
    print(f"The plans that reasons named in {len(hands):,} late hands:")
    for plan in sorted({one.plan for hand in hands for one in hand}):
        rows = [row for hand in hands if (row := [one for one in hand if one.plan == plan])]
        given = fmean(one.chance for row in rows for one in row)
        kept, low, _ = ratio([(sum(one.kept for one in row), len(row)) for row in rows])
        figures = f"given {given:.1%}, came about {kept:.1%}, margin {kept - low:.1%}"
        print(f"  {plan + ':':<22}in {len(rows):,} hands, {figures}")


def _records(folder: Path) -> Iterator[tuple[Record, Random]]:
    """Each finished match, with dice that follow from its name."""
    found = False
    for file in sorted(folder.glob("*.json")):
        if (record := load_record(file)).match.over:
            found = True
            yield record, Random(file.name)
    if not found:
        raise MalformedError(f"{folder} has no record of a finished match. Make some with arena --records.")


def _sizes(steps: Sequence[float]) -> str:
    sizes = [100 * abs(step) for step in steps]
    return f"{fmean(sizes):.1f} apart on average, {max(sizes):.1f} at most, bias {100 * fmean(steps):+.1f}"
