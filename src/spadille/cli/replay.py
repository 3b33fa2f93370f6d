"""`spadille replay`"""

import json
from typing import Annotated

import typer

from spadille.cli.console import Screen, complain
from spadille.cli.options import JsonOption
from spadille.cli.terminal.score_sheet import print_score_sheet
from spadille.files.records import load_record
from spadille.game.errors import SpadilleError, printable


def replay(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Records; - is standard input.")],
    as_json: JsonOption = False,
    moves: Annotated[bool, typer.Option("--moves", help="List each hand move by move.")] = False,
) -> None:
    """Check records and print their score sheets."""
    screen, damaged = Screen(), False
    for file in files:
        try:
            record = load_record(file)
        except SpadilleError as error:
            complain(error)
            damaged = True
            if as_json and len(files) > 1:
                # Keeps the lines in step with the files.
                print(json.dumps({"error": str(error)}))
            continue
        if as_json:
            print(json.dumps(record.sheet()))
        else:
            if len(files) > 1:
                screen.heading(printable(file))
            print_score_sheet(screen, record, moves=moves)
    if damaged:
        raise typer.Exit(2)
