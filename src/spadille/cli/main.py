"""The `spadille` command: its subcommands, and how a failure becomes a sentence and an exit status."""

import atexit
import errno
import gc
import os
import sys
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from spadille.cli.console import complain
from spadille.game.errors import IllegalError, MalformedError, SpadilleError, printable

# The bots' matrices are small, so NumPy's threads would only spin. Worker processes inherit this.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

_MODULES = {
    "play": "play",
    "serve": "hosting",
    "copy-database": "hosting",
    "export": "hosting",
    "replay": "play",
    "review": "coach",
    "advise": "coach",
    "puzzles": "coach",
    "engine": "arena",
    "solve": "solve",
    "arena": "arena",
    "study": "study",
    "train": "train",
    "bench": "bench",
}
"""Where each command is, in the order of the help."""


def application(commands: Iterable[str] = _MODULES) -> typer.Typer:
    app = typer.Typer(
        callback=home,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name in commands:
        module = import_module(f"spadille.cli.{_MODULES[name]}")
        if isinstance(command := getattr(module, name.replace("-", "_")), typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(cls=module.SolveCommand if name == "solve" else None)(command)
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"spadille {version('spadille')}")
        raise typer.Exit


def home(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Two-handed Spades. With no command, opens a table in your browser."""


def main() -> None:
    sys.stdin = sys.stdin or Path(os.devnull).open()  # noqa: SIM115 - a closed input is an empty one
    # Looking for garbage among the imports, and again at the exit, would be a quarter of a short command.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    arguments = sys.argv[1:] or ["serve", "--open"]
    try:
        try:
            # Only the command that is asked for is imported. The help and a mistake need them all.
            named = [name for name in _MODULES if name == arguments[0]]
            app = application(named) if named or arguments == ["--version"] else application()
            app(arguments, prog_name="spadille")
        finally:
            _flush()
    except SpadilleError as error:
        complain(error)
        sys.exit(2 if isinstance(error, MalformedError | IllegalError) else 1)
    except BrokenPipeError:
        sys.exit(1)
    except OSError as error:
        if error.filename:
            complain(f"{printable(str(error.filename))}: {error.strerror}.")
        elif error.errno in (errno.ENOSPC, errno.EFBIG):
            complain(f"The output cannot be written: {error.strerror}.")
        else:
            complain(error)
        sys.exit(1)


def _flush() -> None:
    """Left to Python's exit, a failure would be an "Exception ignored", with status 120."""
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise
