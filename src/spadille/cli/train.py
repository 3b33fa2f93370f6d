"""`spadille train`"""

import os
from pathlib import Path
from typing import Annotated

import typer
from rich.progress import Progress

from spadille.cli.console import Screen
from spadille.game.errors import MalformedError, printable


def train(
    out: Annotated[
        Path, typer.Argument(metavar="FILE", help="Where to write the weights, such as learned.npz.")
    ],
    card_steps: Annotated[int, typer.Option(metavar="N", min=1, help="Steps of 1,024 hands.")] = 15_000,
    draw_steps: Annotated[int, typer.Option(metavar="N", min=1, help="Steps of 1,024 choices.")] = 2_500,
    seed: Annotated[int, typer.Option(metavar="N", min=0, help="Fixes the practice deals.")] = 1,
) -> None:
    """Rebuild, by self-play, all that strong and expert have learned."""
    if out.is_dir() or not (out.parent.is_dir() and os.access(out.parent, os.W_OK)):
        raise MalformedError(f"{printable(str(out))}: A file cannot be written there.")
    # Imported late, so that other commands start without the compiler.
    from spadille.bots.thinking.weights import save_weights
    from spadille.lab.training.pipeline import learn

    console = Screen(stderr=True).console
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Self-play", total=card_steps + draw_steps)
        weights = learn(card_steps, draw_steps, seed, lambda: bar.advance(task))
    save_weights(weights, out)
    Screen().say(f"Wrote {printable(str(out))}.", wrap=False)
