"""`spadille bench`"""

from typing import Annotated

import typer

from spadille.lab.bench import hands_a_second, peak_megabytes, record_cost


def bench(
    hands: Annotated[int, typer.Option(metavar="N", min=1, help="How many random hands to play.")] = 3_000,
    records: Annotated[bool, typer.Option("--records", help="Also measure loading long records.")] = False,
) -> None:
    """Measure the program's speed."""
    print(f"Random hands a second:       {hands_a_second(hands, views=False):,.0f}")
    print(f"  with a view for each move: {hands_a_second(hands, views=True):,.0f}")
    if megabytes := peak_megabytes():
        print(f"  peak memory:               {megabytes:,.0f} MB")
    if records:
        for cost in map(record_cost, (100, 1_000)):
            print(f"A record of {cost.hands:>5,} hands:     {cost.seconds:.3f} s, {cost.megabytes:.2f} MB")
