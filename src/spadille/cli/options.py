"""Options that several commands share."""

from typing import Annotated

import typer

from spadille.bots.roster import BOTS

BOT_HELP = f"{', '.join(BOTS)}, or cmd:COMMAND for an outside engine."

RulesOption = Annotated[
    str | None,
    typer.Option(
        "--rules", metavar="NAME|FILE", help="duel (the default), honeymoon, or a TOML file of rules."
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
