"""OpenSpiel's information-set MCTS as an engine: `python -m spadille.envs.ismcts`."""

import sys
from argparse import ArgumentParser
from dataclasses import replace
from typing import Any

import numpy as np

from spadille.bots.bot import Bot, seeded_rng
from spadille.bots.engine import answers
from spadille.bots.roster import get_bot
from spadille.envs.encoding import action_of, actions_for
from spadille.game.actions import Action
from spadille.game.errors import IllegalError, MalformedError, SpadilleError
from spadille.game.match import Match
from spadille.game.view import View
from spadille.system.installation import needs

# UCT's constant must be on the scale of the returns: about their standard deviation.
_EXPLORATION = {"points": 50.0, "hands": 1.0}


def ismcts(simulations: int, rollouts: str, seed: int) -> Bot:
    """OpenSpiel's search, unchanged. It gives the same answer to the same view."""
    with needs("openspiel", "The ISMCTS engine"):
        from open_spiel.python.algorithms.ismcts import ISMCTSBot
        from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator

    from spadille.envs.openspiel import state_from_view

    def choose(view: View) -> Action:
        if not view.legal:
            raise IllegalError(f"Seat {view.seat} has no move to make.")
        random = seeded_rng(view, seed)
        state = state_from_view(view, random.getrandbits(64))
        numbers = np.random.RandomState(random.getrandbits(32))
        judge = RandomRolloutEvaluator(1, numbers) if rollouts == "random" else _BookRollouts(numbers)
        exploration = _EXPLORATION[view.rules.scoring]
        search = ISMCTSBot(state.get_game(), judge, exploration, simulations, random_state=numbers)
        # Its own resampler takes no seed.
        search.set_resampler(lambda root, seat: root.resample_from_infostate(seat, random.random))
        return action_of(search.step(state), actions_for(view.rules))

    return choose


class _BookRollouts:
    """An evaluator that lets `book` finish the hand. Random bids drown what a choice in the draw is worth."""

    def __init__(self, numbers: np.random.RandomState) -> None:
        self._numbers, self._book = numbers, get_bot("book", 0)

    def prior(self, state: Any) -> list[tuple[int, float]]:
        legal = state.legal_actions()
        return [(action, 1 / len(legal)) for action in legal]

    def evaluate(self, state: Any) -> list[float]:
        deal = state.deal
        stock = [*deal.dealt, *self._numbers.permutation(deal.undealt).tolist()]
        match: Match = replace(deal.match, hand=deal.hand._replace(stock=tuple(stock)))
        while match.legal:
            match = match.apply(self._book(match.view()))
        return [match.results[0].margin(seat) for seat in (0, 1)]


def main() -> None:
    parser = ArgumentParser("python -m spadille.envs.ismcts", description="OpenSpiel's ISMCTS as an engine.")
    parser.add_argument("--simulations", type=int, default=100, metavar="N", help="a move; 100 by default")
    parser.add_argument("--rollouts", choices=("random", "book"), default="random", help="who plays them")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="fixes its randomness")
    options = parser.parse_args()
    # The first simulation only opens the root.
    if options.simulations < 2:
        parser.error("--simulations must be 2 or more")
    try:
        for answer in answers(ismcts(options.simulations, options.rollouts, options.seed), sys.stdin.buffer):
            print(answer, flush=True)
    except SpadilleError as error:
        parser.exit(2 if isinstance(error, MalformedError | IllegalError) else 1, f"{error}\n")


if __name__ == "__main__":
    main()
