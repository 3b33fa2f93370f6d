"""`spadille bench`"""

import json
from itertools import pairwise
from pathlib import Path
from typing import Annotated

import typer

from spadille.bots.roster import BOTS, warm_up
from spadille.cli.bench_ratings import ratings
from spadille.cli.bench_server import bursts, faults, growth, pages, server
from spadille.cli.bench_steps import steps
from spadille.cli.bench_thinking import calibration, draw, plans
from spadille.files.text import write_atomically
from spadille.game.cards import Deck
from spadille.game.errors import MalformedError, SpadilleError
from spadille.game.fields import Json
from spadille.lab.bench import hands_a_second, peak_megabytes, record_cost
from spadille.system.processes import cores

bench = typer.Typer(rich_markup_mode=None)
bench.command()(server)
bench.command()(growth)
bench.command()(faults)
bench.command()(bursts)
bench.command()(pages)
bench.command()(draw)
bench.command()(calibration)
bench.command()(plans)
bench.command()(steps)
bench.command()(ratings)


@bench.callback(invoke_without_command=True)
def game_and_solver(
    context: typer.Context,
    hands: Annotated[int, typer.Option(metavar="N", min=1, help="How many random hands to play.")] = 3_000,
    records: Annotated[bool, typer.Option("--records", help="Also measure loading long records.")] = False,
    deals: Annotated[int, typer.Option(metavar="N", min=1, help="How many deals to solve.")] = 2_000,
    decks: Annotated[bool, typer.Option("--decks", help="Also time the solver on each deck.")] = False,
    dds: Annotated[
        bool, typer.Option("--dds", help="Also race the bridge solver DDS, on a tenth of the deals.")
    ] = False,
    proof: Annotated[
        bool,
        typer.Option("--proof", help="Also check the solver's cuts everywhere: a few minutes, 820 MB."),
    ] = False,
    coach: Annotated[
        int, typer.Option(metavar="N", min=0, help="Also grade each bot over N matches, and time the coach.")
    ] = 0,
    grades: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the grades of --coach, as the site shows them.")
    ] = None,
    habits: Annotated[
        int, typer.Option(metavar="N", min=0, help="Also look for a planted habit in N matches of six bots.")
    ] = 0,
) -> None:
    """Measure the program's speed. With no command, the game's and the solver's."""
    if context.invoked_subcommand:
        return
    if grades and not coach:
        raise MalformedError("--grades saves what --coach measures. Add --coach 30.")
    print(f"Random hands a second:       {hands_a_second(hands, views=False):,.0f}")
    print(f"  with a view for each move: {hands_a_second(hands, views=True):,.0f}")
    if megabytes := peak_megabytes():
        print(f"  peak memory:               {megabytes:,.0f} MB")
    if records:
        for cost in map(record_cost, (100, 1_000)):
            print(f"A record of {cost.hands:>5,} hands:     {cost.seconds:.3f} s, {cost.megabytes:.2f} MB")
    _time_solver(deals)
    if decks:
        _compare_decks(deals)
    if dds:
        _race_dds(max(deals // 10, 1))
    if proof:
        _check_cuts()
    if coach:
        _grade_bots(coach, grades)
    if habits:
        _find_habits(habits)


# The functions below import what they need themselves, so that other commands do not load Numba.


def _time_solver(count: int) -> None:
    from spadille.lab.solver_bench import WORKS, cost_of, gain_from_two_threads, random_deals

    deals, total = random_deals(count), 0
    print(f"Solving {count:,} deals, each:")
    for name, work in WORKS.items():
        cost = cost_of(work, deals)
        total += cost.nodes
        print(f"  {name + ':':<27}{cost.seconds / count * 1e6:,.0f} us, {cost.nodes / count:,.0f} nodes")
    print(f"Nodes searched:              {total:,}")
    print(f"Two threads against one:     {gain_from_two_threads(deals):.2f} times as fast")


def _compare_decks(count: int) -> None:
    from spadille.lab.solver_bench import WORKS, against_standard, drawn_deals, random_deals

    for kind, deal in (("random", random_deals), ("drawn", drawn_deals)):
        deals = {deck: deal(count, deck) for deck in Deck}
        print(f"Time over the standard deck's, on {kind} deals:")
        for name, work in WORKS.items():
            ratios = (f"{deck} {ratio:.2f}" for deck, ratio in against_standard(work, deals).items())
            print(f"  {name + ':':<27}{', '.join(ratios)}")


def _race_dds(deals: int) -> None:
    from spadille.lab.dds import race

    result = race(deals)
    print(f"Every card's tricks in {deals:,} deals, each:")
    print(f"  spadille:                  {result.our_seconds / deals * 1e6:,.0f} us")
    print(f"  DDS:                       {result.dds_seconds / deals * 1e6:,.0f} us")
    ratio = result.dds_seconds / max(result.our_seconds, 1e-9)
    print(f"  against DDS:               {ratio:,.1f} times as fast")
    if result.disagreements:
        raise SpadilleError(f"The answers differ in {result.disagreements} deals.")
    print("  The answers are the same.")


def _check_cuts() -> None:
    from spadille.lab.solver_proof import check_cuts
    from spadille.solver.most import PROVED_CARDS

    for found in check_cuts(PROVED_CARDS):
        if found.costly_leads or found.costly_cashes:
            raise SpadilleError(f"A cut is not exact: {found}.")
        print(f"The cuts hold in all {found.positions:,} positions of {found.cards} against {found.cards}.")


def _grade_bots(matches: int, file: Path | None) -> None:
    from spadille.coach.progress.report import FORMS
    from spadille.lab.arena.pools import local_pool
    from spadille.lab.coach_bench import figures_of, judged_matches, time_coach

    slowest, review = time_coach()
    print(f"The slowest hint in six hands: {slowest:.2f} s; the whole review: {review:.1f} s")
    grades: Json = {form: {} for form in FORMS}
    with local_pool(cores()) as pool:
        for form, bots in grades.items():
            print(f"The grade, over {matches} {form} matches against book:")
            for bot in BOTS:
                found = bots[bot] = figures_of(judged_matches(pool, bot, form, matches))
                grade = "{:.1f} ({:.1f} to {:.1f})".format(*found["grade"])
                errors = ", ".join(f"{part} {error:.2f}" for part, error in found["errors"].items())
                print(
                    f"  {bot + ':':<9}{grade}; error: {errors}; mistakes {found['mistakes']:.1%}", flush=True
                )
            apart = all(weak["grade"][2] < strong["grade"][1] for weak, strong in pairwise(bots.values()))
            print(f"  In order, with no two intervals overlapping: {'yes' if apart else 'no'}")
    if file:
        write_atomically(file, json.dumps(grades) + "\n")


def _find_habits(matches: int) -> None:
    from spadille.coach.progress.report import costliest_habits
    from spadille.lab.arena.pools import local_pool
    from spadille.lab.coach_bench import PLANTED, judged_matches

    warm_up("expert")  # fills the cache, so that the workers do not compile
    print(f"The habit planted, then those named after {matches} Duels, with their cost a match:")
    with local_pool(cores()) as pool:
        for planted in PLANTED:
            found = costliest_habits([one.summary for one in judged_matches(pool, planted, "duel", matches)])
            print(
                f"  {planted + ':':<22}{', '.join(f'{one.key} {one.cost:.1%}' for one in found)}", flush=True
            )
