"""`spadille bench steps`"""

from typing import Annotated

import typer


def steps(
    seconds: Annotated[float, typer.Option(metavar="S", min=0.01, help="How long to time each for.")] = 3,
) -> None:
    """Measure the environments' steps a second against OpenSpiel's. It needs both their extras."""
    from spadille.lab.steps_bench import rate, works

    rates = {name: rate(work, seconds) for name, work in works().items()}
    peer = next(iter(rates.values()))
    for name, steps in rates.items():
        print(f"{name + ':':<24}{steps:>10,.0f} steps a second, {steps / peer:.2f} of OpenSpiel's")
