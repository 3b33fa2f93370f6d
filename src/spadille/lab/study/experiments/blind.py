"""A blind bid against passing, on the same cards and from the same score."""

from spadille.bots.bot import play_out
from spadille.game.actions import BLIND, PASS, Action
from spadille.game.fields import Pair
from spadille.game.match import Match
from spadille.game.rules import Rules
from spadille.game.scoring import made
from spadille.game.view import View
from spadille.lab.study.playing import Notes, finish, margin, usual

BLIND_BIDS = {"5": 5, "6": 6, "7": 7, "nil": 0}
EARLY, LATE = (0, 100), (150, 250)


def _passing(view: View) -> Action:
    return PASS if view.phase == "blind" else usual(view)


def _after(choice: Action, bid: int, scores: Pair[int], seed: int) -> Match:
    return Match.new(Rules.of(blind=bid), seed=seed, first=seed % 2, scores=scores).deal().apply(choice)


def blind_hands(seed: int) -> Notes:
    passed = finish(_after(PASS, 0, EARLY, seed), (usual, usual))
    for name, bid in BLIND_BIDS.items():
        hand = finish(_after(BLIND, bid, EARLY, seed), (usual, usual))
        yield f"blind {name}, made", made(bid, hand.tricks[0])
        yield f"blind {name}, points", margin(hand) - margin(passed)


def _matches(scores: Pair[int], seed: int) -> Notes:
    """Only the first choice differs. At any later one, both players pass."""

    def wins(choice: Action, bid: int) -> bool:
        return play_out(_after(choice, bid, scores, seed), (_passing, _passing)).winner == 0

    yield f"pass wins from {scores}", wins(PASS, 0)
    for name, bid in BLIND_BIDS.items():
        yield f"blind {name} wins from {scores}", wins(BLIND, bid)


def blind_early(seed: int) -> Notes:
    return _matches(EARLY, seed)


def blind_late(seed: int) -> Notes:
    return _matches(LATE, seed)
