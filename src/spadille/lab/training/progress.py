"""The file from which a stopped run is resumed."""

from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from numpy.lib.npyio import NpzFile

from spadille.bots.thinking.inputs import LAYOUT_HASH
from spadille.game.errors import MalformedError, at, printable
from spadille.lab.training.pipeline import Trainer


def save_progress(trainer: Trainer, path: Path) -> None:
    """A stop in the middle leaves the last save whole."""
    draft = path.with_name(f"{path.name}.tmp")
    with draft.open("wb") as file:
        np.savez(file, layout=LAYOUT_HASH, plan=_flags(trainer), **trainer.saved())
    draft.replace(path)


def resume(trainer: Trainer, path: Path) -> None:
    with at(printable(str(path))):
        try:
            with path.open("rb") as file, NpzFile(file) as saved:
                if str(saved["layout"]) != LAYOUT_HASH:
                    raise MalformedError("Another version of spadille wrote it. Delete it to start again.")
                if (flags := str(saved["plan"])) != _flags(trainer):
                    raise MalformedError(
                        f"It holds a run with {printable(flags)}. Repeat those to resume, or delete it."
                    )
                trainer.restore(saved)
        except MalformedError:
            raise
        except (BadZipFile, KeyError, OSError, ValueError):
            raise MalformedError(
                "It is not the progress of `spadille train`. Delete it to start again."
            ) from None


def _flags(trainer: Trainer) -> str:
    given = ((name, value) for name, value in trainer.plan._asdict().items() if value != "")
    return " ".join(f"--{name.replace('_', '-')} {value}" for name, value in given)
