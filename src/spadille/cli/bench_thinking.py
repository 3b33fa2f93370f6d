"""`spadille bench draw`, `calibration` and `plans`. They import late, so that others load no Numba."""

from collections.abc import Iterator, Sequence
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
    from spadille.lab.coach_bench import Promise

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

    matches = [list(forecasts(record, share, dice)) for record, dice in _records(folder)]
    print(f"In {len(matches):,} matches. Margins are 95%, and allow for positions that share a match.")
    for phase in sorted({one.phase for match in matches for one in match}):
        print(f"{phase:<14}given  after the hand     won  margin  positions")
        for tenth in (*range(11), None):
            rows = [
                [one for one in match if one.phase == phase and tenth in (None, round(10 * one.chance))]
                for match in matches
            ]
            if these := [one for row in rows for one in row]:
                name = "all" if tenth is None else f"{tenth / 10:.0%}"
                given, after = fmean(one.chance for one in these), fmean(one.after_hand for one in these)
                won, low, _ = ratio([(sum(one.won for one in row), len(row)) for row in rows if row])
                print(f"{name:>12} {given:6.1%} {after:15.1%} {won:7.1%} {won - low:7.1%} {len(these):10,}")
    if jumps := [one.jump for match in matches for one in match if one.jump is not None]:
        print(f"From a hand's end to the next offer, in points of the match: {_sizes(jumps)}")


def promises(folder: Folder) -> None:
    """Measure how often the plans that reasons name came about, in `expert`'s late hands."""
    from spadille.lab.coach_bench import promises_in_a_record

    print_promises([hand for record, dice in _records(folder) for hand in promises_in_a_record(record, dice)])


def print_promises(hands: Sequence[Sequence["Promise"]]) -> None:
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
