"""`spadille train`"""

import os
from pathlib import Path
from typing import Annotated

import typer

from spadille.cli.console import Screen
from spadille.game.errors import MalformedError, printable
from spadille.system.installation import needs


def train(
    out: Annotated[
        Path, typer.Argument(metavar="FILE", help="Where to write the weights, such as learned.npz.")
    ],
    card_steps: Annotated[int, typer.Option(metavar="N", min=1, help="Steps of card play alone.")] = 36_000,
    draw_steps: Annotated[
        int, typer.Option(metavar="N", min=1, help="Later steps of whole hands, from the draw on.")
    ] = 4_000,
    seed: Annotated[int, typer.Option(metavar="N", min=0, help="Fixes the practice deals.")] = 1,
    against: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Train an exploiter of these weights, in whole hands only."),
    ] = None,
) -> None:
    """Rebuild, by self-play, all that strong and expert have learned. Run it again to resume."""
    if out.is_dir() or not (out.parent.is_dir() and os.access(out.parent, os.W_OK)):
        raise MalformedError(f"{printable(str(out))}: A file cannot be written there.")
    # Imported late, so that other commands start without the compiler.
    with needs("train", "Training"):
        from spadille.bots.thinking.weights import load_weights, save_weights
        from spadille.lab.training.pipeline import Schedule, Trainer, resume, save_progress
        from spadille.lab.training.self_play import report

    frozen = load_weights(against) if against else None
    plan = Schedule(0 if frozen else card_steps, draw_steps, seed, str(against or ""))
    trainer, progress = Trainer(plan, frozen), out.with_name(f"{out.name}.progress")
    if progress.exists():
        resume(trainer, progress)
    with Screen(stderr=True).progress() as bar:
        task = bar.add_task("Self-play", total=plan.card_steps + draw_steps, completed=trainer.done)
        for _ in trainer.rounds(lambda: bar.advance(task)):
            save_progress(trainer, progress)
    save_weights(weights := trainer.weights(), out)
    progress.unlink()
    Screen().say(f"Wrote {printable(str(out))}.", wrap=False)
    if frozen:
        Screen().say(report(weights, frozen, seed))
