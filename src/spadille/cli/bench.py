"""`spadille bench`"""

from typing import Annotated

import typer

from spadille.cli.bench_server import bursts, faults, growth, server
from spadille.game.cards import Deck
from spadille.game.errors import SpadilleError
from spadille.lab.bench import hands_a_second, peak_megabytes, record_cost

bench = typer.Typer(rich_markup_mode=None)
bench.command()(server)
bench.command()(growth)
bench.command()(faults)
bench.command()(bursts)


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
        int, typer.Option(metavar="N", min=0, help="Also review N matches of each bot, and time the coach.")
    ] = 0,
) -> None:
    """Measure the program's speed. With no command, the game's and the solver's."""
    if context.invoked_subcommand:
        return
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
        _judge_coach(coach)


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


def _judge_coach(matches: int) -> None:
    from spadille.lab.coach_bench import JUDGED, losses_of, time_coach

    slowest, review = time_coach()
    print(f"The slowest hint in six hands: {slowest:.2f} s; the whole review: {review:.1f} s")
    for rules in ("duel", "honeymoon"):
        print(f"Loss a decision, in {matches} {rules} matches against book:")
        for bot in JUDGED:
            found = losses_of(bot, rules, matches)
            losses = f"{found.overall}; while open {found.while_open}"
            print(f"  {bot + ':':<9}{losses}; mistakes {found.mistakes:.1%}", flush=True)
