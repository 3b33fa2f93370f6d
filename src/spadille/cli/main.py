"""The `spadille` command: its subcommands, and how a failure becomes a sentence and an exit status."""

import errno
import os
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

from spadille.cli.arena import arena, engine
from spadille.cli.bench import bench
from spadille.cli.coach import advise, puzzles, review
from spadille.cli.console import complain
from spadille.cli.hosting import copy_database, export, serve
from spadille.cli.play import play, replay
from spadille.cli.solve import SolveCommand, solve
from spadille.cli.study import study
from spadille.cli.train import train
from spadille.game.errors import IllegalError, MalformedError, SpadilleError, printable

# The bots' matrices are small, so NumPy's threads would only spin. Worker processes inherit this.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(play)
app.command()(serve)
app.command()(copy_database)
app.command()(export)
app.command()(replay)
app.command()(review)
app.command()(advise)
app.command()(puzzles)
app.command()(engine)
app.command(cls=SolveCommand)(solve)
app.command()(arena)
app.command()(study)
app.command()(train)
app.add_typer(bench, name="bench")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"spadille {version('spadille')}")
        raise typer.Exit


@app.callback()
def home(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Two-handed Spades. With no command, opens a table in your browser."""


def main() -> None:
    sys.stdin = sys.stdin or Path(os.devnull).open()  # noqa: SIM115 - a closed input is an empty one
    try:
        try:
            app(sys.argv[1:] or ["serve", "--open"], prog_name="spadille")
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
