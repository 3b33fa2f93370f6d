"""`spadille study`"""

import json
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from spadille.cli.console import Screen, complain
from spadille.cli.options import JsonOption, SchedulerOption, WorkersOption, check_workers
from spadille.game.errors import MalformedError, printable
from spadille.game.fields import Json
from spadille.lab.arena.pools import cluster, local_pool
from spadille.system.installation import needs
from spadille.system.processes import cores

_MOST_EFFORT = 1_000


def study(
    claims: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[CLAIM]...",
            help="1 to 13, or spades, honours, shape, tells, par, lead, endings, maxims, nil, count, race, "
            "jokers, blind. Default: all.",
        ),
    ] = None,
    effort: Annotated[
        float,
        typer.Option(
            metavar="X", help="Scales every sample. At 1, the strategy guide's, all take many minutes."
        ),
    ] = 1,
    seed: Annotated[int, typer.Option(metavar="N", min=0, max=10**6, help="Fixes the cards.")] = 1,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    plots: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Draw the plots here, as SVG.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Test traditional advice by simulation."""
    if not 0 < effort <= _MOST_EFFORT:
        raise MalformedError(
            f"--effort: Expected more than 0 and at most {_MOST_EFFORT:,}, but found {effort:g}."
        )
    check_workers(workers, scheduler)
    if plots:
        _prepare(plots)
    try:
        outcome = _run(claims or [], seed, effort, workers or cores(), scheduler)
    except KeyboardInterrupt:
        complain("The study was stopped. A smaller --effort, or fewer claims, will take less time.")
        raise typer.Exit(1) from None
    print(json.dumps(outcome)) if as_json else _show(outcome)
    if plots:
        _draw(outcome, plots)


def _prepare(folder: Path) -> None:
    """Fail now, and not after minutes of work."""
    with needs("plots", "Drawing plots"):
        import_module("matplotlib")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise MalformedError(
            f"--plots: {printable(str(folder))} cannot be a folder: {error.strerror}."
        ) from None


# The functions below import what they need themselves, so that other commands load no Numba or matplotlib.


def _run(words: list[str], seed: int, effort: float, workers: int, scheduler: str | None) -> Json:
    from spadille.lab.study.running import by_group, pick, plan, report, results

    claims = pick(words)
    batches = plan(claims, seed, effort)
    workplace = local_pool(min(workers, len(batches))) if scheduler is None else cluster(scheduler, complain)
    with workplace as pool, Screen(stderr=True).progress() as bar:
        groups = by_group(batches, bar.track(results(batches, pool), len(batches), description="Studying"))
    return report(claims, groups, seed, effort)


def _show(outcome: Json) -> None:
    from spadille.lab.study.running import describe

    screen = Screen()
    screen.say(f"Seed {outcome['seed']}, effort {outcome['effort']:g}. Each ± is a 95% interval.")
    for claim in outcome["claims"]:
        screen.heading(f"{claim['number']}. {claim['name'].capitalize()}")
        screen.lines(describe(claim))
    if any(advice["verdict"] == "unsettled" for claim in outcome["claims"] for advice in claim["advice"]):
        screen.say("\nWhat is unsettled needs a larger --effort.")


def _draw(outcome: Json, folder: Path) -> None:
    from spadille.lab.study.plots import save_plots

    if not save_plots(outcome, folder):
        complain("These claims have no plots.")
