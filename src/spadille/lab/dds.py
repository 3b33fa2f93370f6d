"""A race against DDS, the bridge solver in the `endplay` package, which is also an independent check.

North leads and East follows, with spades as trumps. Their partners are dummies that hold side cards below
every live one, and so never win a trick. With 13 cards in a hand that fits only if every spade is live.
DDS has no rule on breaking spades.
"""

import time
from dataclasses import dataclass
from importlib import import_module
from random import Random
from types import ModuleType

from spadille.game.cards import SPADES, STANDARD_DECK, SUITS, Card
from spadille.game.errors import SpadilleError
from spadille.game.notation import format_hand
from spadille.game.tricks import TRICKS
from spadille.solver.problem import Problem
from spadille.solver.search import solve
from spadille.solver.transpositions import new_table


@dataclass(frozen=True)
class Race:
    our_seconds: float
    dds_seconds: float
    disagreements: int


def race(deals: int) -> Race:
    """Both find the tricks for every card, taking turns on the same deals."""
    types, dds = _endplay("types"), _endplay("dds")
    random = Random(0)
    problems = [random_problem(random) for _ in range(deals + 1)]
    # Each sets itself up on its first call, so one deal is solved before the timing starts.
    _race(problems[:1], types, dds)
    return _race(problems[1:], types, dds)


def _race(problems: list[Problem], types: ModuleType, dds: ModuleType) -> Race:
    table, our_seconds, dds_seconds, disagreements = new_table(), 0.0, 0.0, 0
    for problem in problems:
        board = types.Deal(as_pbn(problem), first=types.Player.north, trump=types.Denom.spades)
        began = time.process_time()
        ours = solve(problem, table).cards
        between = time.process_time()
        solved = dds.solve_board(board)
        our_seconds += between - began
        dds_seconds += time.process_time() - between
        disagreements += ours != {card.rank.abbr + SUITS[card.suit]: tricks for card, tricks in solved}
    return Race(our_seconds, dds_seconds, disagreements)


def _endplay(part: str) -> ModuleType:
    try:
        return import_module(f"endplay.{part}")
    except ImportError:
        raise SpadilleError(
            "The race against DDS needs the endplay package: uv run --group bench spadille bench --dds"
        ) from None


def random_problem(random: Random) -> Problem:
    """Every spade, and as many side cards: the top ones of their suits, since only their order matters."""
    deck = STANDARD_DECK
    live = deck.in_suit(deck.cards, SPADES)
    sides = random.sample([card for card in deck.cards if card not in live], TRICKS)
    for suit in SUITS.removeprefix(SPADES):
        live += deck.in_suit(deck.cards, suit)[: len(deck.in_suit(sides, suit))]
    random.shuffle(live)
    return Problem(tuple(live[:TRICKS]), tuple(live[TRICKS:]))


def as_pbn(problem: Problem) -> str:
    # Each dummy gets unbroken sequences, which leaves DDS the fewest choices to search.
    dead: list[Card] = [card for card in STANDARD_DECK.cards if card not in problem.mine + problem.theirs]
    return "N:" + " ".join(map(format_hand, (problem.mine, problem.theirs, dead[:TRICKS], dead[TRICKS:])))
