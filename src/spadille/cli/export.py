"""`spadille export`"""

from pathlib import Path
from typing import Annotated

import typer

from spadille.cli.console import Screen
from spadille.game.errors import MalformedError, printable


def export(
    folder: Annotated[str, typer.Argument(metavar="FOLDER", help="A new folder, or an earlier export.")],
    puzzles: Annotated[
        int, typer.Option(metavar="N", min=0, max=1_000, help="Make N new puzzles, beside the usual set.")
    ] = 0,
) -> None:
    """Write an app that needs no server, for any file host. This needs Node.js."""
    from spadille.app.export.contents import app_files
    from spadille.app.export.folder import check_folder, write_folder

    if not folder:
        raise MalformedError("The name of the folder is empty.")
    check_folder(Path(folder))
    write_folder(Path(folder), files := app_files(puzzles))
    screen, megabytes = Screen(), sum(map(len, files.values())) / 1e6
    screen.say(f"Wrote the app to {printable(folder)}: {len(files)} files, {megabytes:.1f} MB.", wrap=False)
    screen.say("Put it on any file host that has https, or try it here: run this in that folder.", wrap=False)
    screen.say("  python -m http.server --bind 127.0.0.1", wrap=False)
