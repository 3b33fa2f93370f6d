"""`spadille bench draw` and `spadille bench calibration`. They import late, so that others load no Numba."""

from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Annotated

import typer

from spadille.files.records import load_record
from spadille.game.errors import MalformedError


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
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Records, as from arena --records.")],
) -> None:
    """Measure how often positions given 10%, 20% and so on were won."""
    from spadille.lab.thinking_bench import forecasts

    records = [record for record in map(load_record, sorted(folder.glob("*.json"))) if record.match.over]
    if not records:
        raise MalformedError(f"{folder} has no record of a finished match. Make some with arena --records.")
    found = [forecast for record in records for forecast in forecasts(record)]
    print(f"In {len(records):,} matches. Positions of one match share its result.")
    for phase in dict.fromkeys(one.phase for one in found):
        these = [one for one in found if one.phase == phase]
        rows = {f"{n / 10:.0%}": [one for one in these if round(10 * one.chance) == n] for n in range(11)}
        print(f"{phase:<8}given    won  positions")
        for name, row in (rows | {"all": these}).items():
            if row:
                given, won = fmean(one.chance for one in row), fmean(one.won for one in row)
                print(f"  {name:>4} {given:6.1%} {won:6.1%} {len(row):10,}")
    if jumps := [one.jump for one in found if one.jump is not None]:
        print(f"Between hands, in points of the match: {_sizes(jumps)}")


def _sizes(steps: Sequence[float]) -> str:
    sizes = [100 * abs(step) for step in steps]
    return f"{fmean(sizes):.1f} apart on average, {max(sizes):.1f} at most, bias {100 * fmean(steps):+.1f}"
