"""The Python that the app runs: the runtime, and our own code and templates, compiled for it."""

import gzip
import json
import secrets
import shutil
from importlib import import_module
from importlib.metadata import distribution
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from jinja2 import Environment

from spadille.app import worker
from spadille.app.export import runtime
from spadille.coach.puzzles.puzzle import STARTING_SET_FILE
from spadille.game.rules import Rules
from spadille.site.frame.templates import PACKAGE

_LIBRARIES = "alembic", "jinja2", "mako", "markupsafe", "sqlalchemy", "typing_extensions"
_NOT_IN_A_BROWSER = shutil.ignore_patterns(
    *("static", "templates", "worker", "packed", "*.html"),
    *("__pycache__", "*.so", "*.pyd", "*.c", "*.pyi", "*.pyx", "*.pxd"),
)
_CREDITS = f"""Pyodide {runtime.VERSION} is under the Mozilla Public License 2.0.
Its source is at https://github.com/pyodide/pyodide.
It holds CPython, whose licence is at https://docs.python.org/3/license.html."""


def python_files(templates: Environment, static_files: list[str], new_puzzles: int) -> dict[str, bytes]:
    """The runtime's files, library.zip and spadille.zip, by name."""
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        runtime.fetch(folder)
        package = folder / "sources" / "spadille"
        shutil.copytree(PACKAGE, package, ignore=_NOT_IN_A_BROWSER)
        for library in _LIBRARIES:
            _copy_library(library, folder / "libraries")
        templates.compile_templates(
            package / "app" / worker.COMPILED_TEMPLATES.name, ["html"], zip=None, ignore_errors=False
        )
        (package / "app" / worker.STATIC_FILES.name).write_text(json.dumps(static_files))
        _add_puzzles(package / STARTING_SET_FILE.relative_to(PACKAGE), new_puzzles)
        runtime.run_script(Path(__file__).with_name("compile_in_pyodide.py"), folder)
        return {
            name: (folder / name).read_bytes() for name in (*runtime.SERVED, "library.zip", "spadille.zip")
        }


def _copy_library(name: str, target: Path) -> None:
    source = Path(str(import_module(name).__file__))
    if source.name == "__init__.py":
        shutil.copytree(source.parent, target / name, ignore=_NOT_IN_A_BROWSER)
    else:
        shutil.copy(source, target)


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
