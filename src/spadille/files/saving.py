"""Writing a file so that a crash leaves the old version or the new, never half of one."""

import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from spadille.files.text import FileName
from spadille.game.errors import SpadilleError, printable


def data_folder() -> Path:
    """Where matches are kept unless the user says otherwise."""
    # Imported late, so that `import spadille` needs only the standard library.
    from platformdirs import user_data_path

    return Path(os.environ.get("SPADILLE_HOME") or user_data_path("spadille", appauthor=False))


def write_atomically(name: FileName, text: str) -> None:
    # A link is followed, not replaced.
    path = Path(os.path.realpath(name))
    try:
        if path.exists() and not path.is_file():
            raise OSError(0, "It is not an ordinary file")
        path.parent.mkdir(parents=True, exist_ok=True)
        descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".spadille-", suffix=".tmp")
        try:
            # A lone surrogate can come from JSON, and this writes it back as JSON spells it.
            with os.fdopen(descriptor, "w", encoding="utf-8", errors="backslashreplace") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            with suppress(OSError):
                shutil.copymode(path, draft)
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise SpadilleError(f"{printable(os.fspath(name))} cannot be saved: {error.strerror}.") from None
