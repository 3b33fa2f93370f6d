"""`spadille engine`"""

import sys
from typing import Annotated

import typer

from spadille.bots.engine import answers
from spadille.bots.roster import BOTS, get_bot


def engine(
    bot: Annotated[str, typer.Option(metavar="NAME", help=f"{', '.join(BOTS)}.")] = "book",
    seed: Annotated[int | None, typer.Option(metavar="N", help="Fixes the bot's own randomness.")] = None,
) -> None:
    """Serve a bot as an engine.

    Reads one view a line, and answers each with a line such as {"action": "KH"}.
    """
    for answer in answers(get_bot(bot, seed), sys.stdin.buffer):
        print(answer, flush=True)
