"""The server's benchmarks. They import late, so that other commands start quickly."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from spadille.game.errors import SpadilleError

if TYPE_CHECKING:
    from spadille.lab.load.crowd import Figures

_POSTGRES = typer.Option(
    "--postgres",
    metavar="URL",
    help="A PostgreSQL database. The run makes a schema there, and drops it after.",
)


def server(
    postgres: Annotated[str | None, _POSTGRES] = None,
    workers: Annotated[int, typer.Option(metavar="N", min=1, max=64, help="With PostgreSQL.")] = 2,
    tables: Annotated[int, typer.Option(metavar="N", min=0, max=9_000, help="Of two people.")] = 1_000,
    bot_tables: Annotated[int, typer.Option(metavar="N", min=0, max=9_000, help="Against expert.")] = 50,
    pace: Annotated[float, typer.Option(metavar="S", min=0.1, max=4, help="Mean seconds over a move.")] = 2,
    seconds: Annotated[float, typer.Option(metavar="S", min=1, max=3_600, help="Of each measurement.")] = 30,
    reviews: Annotated[
        bool, typer.Option("--reviews", help="Measure each again, with reviews going on in the background.")
    ] = False,
) -> None:
    """Play real matches over WebSockets, against a server that this starts on loopback."""
    from spadille.bots.roster import warm_up
    from spadille.lab.load.crowd import SEATING_LIMIT, measure_echo, measure_site
    from spadille.lab.load.simulated_table import Behaviour

    databases = _databases(postgres)

    def measure_each(count: int, behaviour: Behaviour) -> None:
        for name, url in databases:
            processes = workers if url else 1
            title, measure = f"{name}, --workers {processes}", partial(measure_site, url, processes, count)
            _show(title, measure(behaviour, seconds))
            if reviews:
                figures = measure(behaviour, seconds, reviews=True)
                _show(f"{title}, while {figures.hands_reviewed:,} hands were reviewed", figures)

    if bot_tables or reviews:
        warm_up("expert")  # fills the cache, so that the server does not compile
    if tables:
        print(f"{tables:,} tables of two people. From a move to the opponent:", flush=True)
        _show("A bare echo", measure_echo(tables, pace, seconds))
        measure_each(tables, Behaviour(pace, clock=SEATING_LIMIT))
    if bot_tables:
        print(f"{bot_tables:,} tables against expert. From a move to its acknowledgement:", flush=True)
        measure_each(bot_tables, Behaviour(pace, "expert"))


def growth(
    postgres: Annotated[str | None, _POSTGRES] = None,
    stored: Annotated[int, typer.Option(metavar="N", min=2, max=1_000_000, help="Matches.")] = 100_000,
    hand: Annotated[int, typer.Option(metavar="N", min=2, max=100, help="The late hand.")] = 40,
    rounds: Annotated[int, typer.Option(metavar="N", min=1, max=50, help="Hands to time on each side.")] = 10,
) -> None:
    """Compare the cost of a move in a small and a large database, and early and late in a match."""
    from spadille.lab.load import growth as lab

    for name, url in _databases(postgres):
        print(f"{name}, the median move:", flush=True)
        labels = f"{lab.FEW} stored matches, then {stored:,}", f"hand 1, then hand {hand} on"
        for label, (before, after, (low, high)) in zip(
            labels, lab.growth(url, stored, hand, rounds), strict=True
        ):
            ratio = f"{after / before:.2f} times ({low:.2f} to {high:.2f})"
            print(f"  {label}: {before:.2f} ms, {after:.2f} ms; {ratio}", flush=True)


def faults(
    postgres: Annotated[str, _POSTGRES],
    workers: Annotated[int, typer.Option(metavar="N", min=2, max=64)] = 2,
    tables: Annotated[int, typer.Option(metavar="N", min=1, max=9_000)] = 120,
    kills: Annotated[int, typer.Option(metavar="N", min=1, max=1_000)] = 20,
    every: Annotated[
        float, typer.Option(metavar="S", min=0.1, max=60, help="Mean seconds between kills.")
    ] = 4,
    seekers: Annotated[
        int, typer.Option(metavar="N", min=0, max=5_000, help="Who then ask for an opponent within 10 s.")
    ] = 1_000,
) -> None:
    """Kill a server's workers under load, then check every move, record and pairing."""
    from spadille.lab.load.faults import FAULTS, fault_run, rush_run
    from spadille.lab.load.rush import RUSH_FAULTS

    counts, kinds = fault_run(postgres, workers, tables, kills, every), list(FAULTS)
    if seekers:
        counts += rush_run(postgres, workers, seekers)
        kinds += RUSH_FAULTS
    for what in [*(key for key in counts if key not in kinds), *kinds]:
        print(f"{counts[what]:>8,} {what}")
    if any(counts[fault] for fault in kinds):
        raise SpadilleError("The server did not come through whole.")


def bursts(
    postgres: Annotated[str | None, _POSTGRES] = None,
    hands: Annotated[int, typer.Option(metavar="N", min=1, max=100, help="In a long match.")] = 100,
    seconds: Annotated[
        float, typer.Option(metavar="S", min=0, max=60, help="The least that each measurement lasts.")
    ] = 8,
) -> None:
    """Fire bursts of requests at a server on loopback, and time the moves and hints of others."""
    from spadille.bots.roster import warm_up
    from spadille.lab.load.bursts import LongestWaits, measure

    def show(result: LongestWaits) -> None:
        waits = f"a move {result.move:5.2f} s, a hint {result.hint:5.2f} s"
        print(f"  {result.name + ':':<29}{waits}, {result.refused} refused", flush=True)

    databases = _databases(postgres)
    warm_up("expert")  # fills the cache, so that the server does not compile
    for name, url in databases:
        print(f"{name}, the longest wait of another player:", flush=True)
        measure(url, hands, seconds, show)


def pages(
    postgres: Annotated[str | None, _POSTGRES] = None,
    matches: Annotated[int, typer.Option(metavar="N", min=20, max=100_000, help="Of the player.")] = 5_000,
) -> None:
    """Time the pages of a player with a long history."""
    from spadille.lab.load.long_history import page_costs

    for name, url in _databases(postgres):
        print(f"{name}, with {matches:,} matches:", flush=True)
        for cost in page_costs(url, matches, requests=50):
            times = f"median {cost.median:.1f} ms, longest {cost.longest:.1f} ms"
            print(f"  {cost.page}: {times}, {cost.size / 1000:.0f} KB, {cost.queries} queries")


def _databases(postgres: str | None) -> list[tuple[str, str | None]]:
    from spadille.lab.load.harness import scratch_database

    if not postgres:
        return [("SQLite", None)]
    # A wrong URL should fail now, and not after the minutes that come before its turn.
    with scratch_database(postgres):
        return [("SQLite", None), ("PostgreSQL", postgres)]


def _show(name: str, figures: "Figures") -> None:
    print(f"  {name}")
    for label, waits in (("wait", figures.waits), ("the bot's reply", figures.bot_replies)):
        if waits:
            median, p99, longest = waits
            print(f"    {label}: median {median:,.1f} ms, 99% {p99:,.1f} ms, longest {longest:,.0f} ms")
    cost = f"{figures.megabytes:,.0f} MB, {figures.cores:.2f} cores"
    print(f"    {figures.moves_a_second:,.0f} moves a second, {cost}")
    print(f"    {figures.expiries} clocks missed, {figures.faults} refusals or drops", flush=True)
