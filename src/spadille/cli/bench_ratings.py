"""`spadille bench ratings`"""

from typing import Annotated

import typer


def ratings(
    players: Annotated[int, typer.Option(metavar="N", min=2, max=1_000, help="How many players.")] = 200,
    seed: Annotated[int, typer.Option(metavar="N", help="Fixes who wins.")] = 1,
) -> None:
    """Simulate how soon ratings put players in order, and what arranged wins gain."""
    # Imported late, so that other commands need not load the site.
    from spadille.lab.rating_trials import cheating, ordering

    print("against  matches  pairs in order  if 200 apart  mean error  settled")
    for against, bots in (("bots", 1.0), ("both", 0.5), ("people", 0.0)):
        for one in ordering(players, (10, 20, 40, 80), bots, seed):
            print(
                f"{against:<7}{one.matches:9}{one.in_order:16.0%}{one.far_in_order:14.0%}"
                f"{one.error:12.0f}{one.settled:9.0%}"
            )
    for wins in (10, 200):
        print(f"Points gained by {wins} arranged wins against:")
        for victim, gain in cheating(wins, seed).items():
            print(f"  {victim:<48}{gain.points:+5.0f}, {'can' if gain.listed else 'cannot'} be listed")
