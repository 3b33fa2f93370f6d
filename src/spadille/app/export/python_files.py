"""The Python that the app runs: the runtime, and our own code and templates, compiled for it."""

import gzip
import json
import secrets
import shutil
from importlib.metadata import distribution
from importlib.resources import files
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from jinja2 import Environment

from spadille.app import worker
from spadille.app.export import runtime
from spadille.coach.puzzles.puzzle import STARTING_SET_FILE
from spadille.game.rules import Rules

_PACKAGE = Path(str(files("spadille")))
_LIBRARIES = "jinja2", "markupsafe"
_NOT_IN_A_BROWSER = shutil.ignore_patterns(
    *("cli", "envs", "lab", "storage", "export", "static", "templates", "worker", "guide"),
    *("__pycache__", "*.so", "*.pyd", "*.c", "*.pyi"),
)
_CREDITS = f"""Pyodide {runtime.VERSION} is under the Mozilla Public License 2.0.
Its source is at https://github.com/pyodide/pyodide.
It holds CPython, whose licence is at https://docs.python.org/3/license.html."""


def python_files(templates: Environment, modules: list[str], new_puzzles: int) -> dict[str, bytes]:
    """The runtime's files, library.zip and spadille.zip, by name."""
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        runtime.fetch(folder)
        package = folder / "sources" / "spadille"
        shutil.copytree(_PACKAGE, package, ignore=_NOT_IN_A_BROWSER)
        for library in _LIBRARIES:
            shutil.copytree(str(files(library)), folder / "libraries" / library, ignore=_NOT_IN_A_BROWSER)
        templates.compile_templates(
            package / "app" / worker.COMPILED_TEMPLATES.name, zip=None, ignore_errors=False
        )
        (package / "app" / worker.MODULES.name).write_text(json.dumps(modules))
        _add_puzzles(package / STARTING_SET_FILE.relative_to(_PACKAGE), new_puzzles)
        runtime.run_script(Path(__file__).with_name("compile_in_pyodide.py"), folder)
        return {
            name: (folder / name).read_bytes() for name in (*runtime.SERVED, "library.zip", "spadille.zip")
        }


def _add_puzzles(file: Path, count: int) -> None:
    if not count:
        return
    # Imported late, since it starts the compiler.
    from spadille.coach.puzzles.making import puzzles

    made = islice(puzzles(Rules.of("duel"), secrets.randbits(64)), count)
    with gzip.open(file, "at", encoding="utf-8") as lines:
        lines.writelines(json.dumps(puzzle.to_json()) + "\n" for puzzle in made)


def licences() -> bytes:
    """Of all the code that the app carries."""
    texts = [
        f"{name}\n\n{file.read_text()}"
        for name in ("spadille", *_LIBRARIES)
        for file in distribution(name).files or ()
        if file.name.startswith("LICENSE")
    ]
    return "\n\n".join([*texts, _CREDITS, ""]).encode()
