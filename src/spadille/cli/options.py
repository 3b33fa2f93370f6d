"""Options that several commands share."""

from typing import Annotated

import typer

from spadille.bots.roster import BOTS
from spadille.files.house_rules import SETS
from spadille.game.errors import MalformedError

BOT_HELP = f"{', '.join(BOTS)}, or cmd:COMMAND for an outside engine."

RulesOption = Annotated[
    str | None,
    typer.Option(
        "--rules",
        metavar="NAME|FILE",
        help=f"duel (the default), honeymoon, {', '.join(SETS)}, or a TOML or JSON file.",
    ),
]
RuleOption = Annotated[
    list[str] | None,
    typer.Option("--rule", metavar="KEY=VALUE", help="Change one rule, as in target=200. Repeatable."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else.")]
PatienceOption = Annotated[
    float,
    typer.Option(
        "--engine-timeout",
        metavar="SECONDS",
        min=0.1,
        max=86_400,
        help="How long an outside engine may think.",
    ),
]
WorkersOption = Annotated[int | None, typer.Option(metavar="N", min=1, max=256, help="Default: one a core.")]
SchedulerOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster, as in tcp://HOST:8786.")
]


def check_workers(workers: int | None, scheduler: str | None) -> None:
    if workers and scheduler is not None:
        raise MalformedError("Give --workers or --scheduler, not both: a cluster has its own workers.")
