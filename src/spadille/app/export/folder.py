"""Putting the app in a folder, whole or not at all."""

import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from spadille.app.export.cache import Files, write_files
from spadille.app.export.contents import FOLDERS, MARK, SERVICE_WORKER
from spadille.game.errors import IllegalError, SpadilleError, printable

_VERSIONED = re.compile(f"({'|'.join(FOLDERS)})[0-9a-f]{{10}}")


def check_folder(folder: Path) -> None:
    """It must be new, empty but for hidden files such as .git, or an earlier export."""
    name, worker = printable(str(folder)), folder / SERVICE_WORKER
    if not folder.exists():
        return
    if not folder.is_dir():
        raise IllegalError(f"{name} is not a folder.")
    is_export = worker.is_file() and worker.read_bytes().startswith(MARK.encode())
    if not is_export and any(not path.name.startswith(".") for path in folder.iterdir()):
        raise IllegalError(
            f"{name} holds other files. Name a new folder, an empty one, or an earlier export."
        )


def write_folder(folder: Path, files: Files) -> None:
    """An earlier export is replaced. Other files beside it, such as a host's CNAME, stay."""
    made = [path for path in (folder, *folder.parents) if not path.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder, prefix=".spadille-") as draft:
            write_files(Path(draft), files)
            _move_in(Path(draft), folder)
    except BaseException as error:
        if made:
            shutil.rmtree(made[-1], ignore_errors=True)
        if isinstance(error, OSError):
            raise SpadilleError(f"{printable(str(folder))} cannot be written: {error.strerror}.") from None
        raise


def _move_in(draft: Path, folder: Path) -> None:
    # If the folder is being served, no page may name a file that is not there yet.
    new = sorted(draft.iterdir(), key=lambda path: (path.is_file(), path.name == SERVICE_WORKER))
    old = [path for path in folder.iterdir() if _VERSIONED.fullmatch(path.name)]
    for path in new:
        if (target := folder / path.name).is_dir():
            target.rename(draft / f"old {path.name}")
        path.replace(target)
    for path in old:
        if path.name not in (one.name for one in new):
            shutil.rmtree(path)
