"""How fast the open-hand solver is, on seeded deals of 13 cards with spades unbroken."""

import time
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from random import Random

import numpy as np

from spadille.game.cards import KING, SPADES, STANDARD_DECK, Card, Deck
from spadille.game.rules import Rules
from spadille.game.scoring import tally
from spadille.game.tricks import TRICKS
from spadille.solver.masks import NO_CARD, PLACES, bit_layout
from spadille.solver.search import card_values, most_tricks, value
from spadille.solver.transpositions import TranspositionTable, new_table, nodes

HandMasks = tuple[int, int]
Work = Callable[[int, int, TranspositionTable], object]

_BAG_COST = 8


@dataclass(frozen=True)
class SolvingCost:
    seconds: float
    nodes: int


def random_deals(count: int, deck: Deck = STANDARD_DECK) -> list[HandMasks]:
    random = Random(0)
    return [_deal(random.sample(deck.cards, 2 * TRICKS), deck) for _ in range(count)]


def drawn_deals(count: int, deck: Deck) -> list[HandMasks]:
    """Both players keep spades, aces and kings. So most of the spades are live, as in a real hand."""

    def taken(stock: list[Card]) -> list[Card]:
        return [
            offer if deck.suit_of[offer] == SPADES or deck.rank_of[offer] >= KING else second
            for offer, second in zip(stock[::2], stock[1::2], strict=True)
        ]

    random = Random(0)
    return [_deal(taken(random.sample(deck.cards, len(deck.cards))), deck) for _ in range(count)]


def _deal(cards: list[Card], deck: Deck) -> HandMasks:
    mask_of = bit_layout(deck).mask_of
    return mask_of(cards[:TRICKS]), mask_of(cards[TRICKS:])


def _worth(bid: int, tricks: int) -> int:
    score = tally(Rules.of("duel"), bid, tricks, 0)
    return score.contract - _BAG_COST * score.overtricks


_FEWEST = np.array([-tricks for tricks in range(TRICKS + 1)], np.float64)
_FIVE_AGAINST_SIX = np.array([_worth(5, t) - _worth(6, TRICKS - t) for t in range(TRICKS + 1)], np.float64)


def _most(mine: int, theirs: int, table: TranspositionTable) -> int:
    return most_tricks(mine, theirs, NO_CARD, False, table)


def _fewest(mine: int, theirs: int, table: TranspositionTable) -> float:
    return value(mine, theirs, NO_CARD, False, _FEWEST, table)


def _bids(mine: int, theirs: int, table: TranspositionTable) -> float:
    return value(mine, theirs, NO_CARD, False, _FIVE_AGAINST_SIX, table)


def _bids_by_card(mine: int, theirs: int, table: TranspositionTable) -> int:
    return card_values(mine, theirs, NO_CARD, False, _FIVE_AGAINST_SIX, table, np.empty(PLACES))


WORKS: dict[str, Work] = {
    "most tricks": _most,
    "fewest tricks": _fewest,
    "bids 5 against 6": _bids,
    "the same, for every card": _bids_by_card,
}


def cost_of(work: Work, deals: Iterable[HandMasks]) -> SolvingCost:
    """Starts from an empty table, so the nodes are the same on every run and every machine."""
    work(0, 0, new_table())  # A first call may compile.
    table = new_table()
    began = time.thread_time()
    for mine, theirs in deals:
        work(mine, theirs, table)
    return SolvingCost(time.thread_time() - began, nodes(table))


def against_standard(work: Work, deals: Mapping[Deck, list[HandMasks]]) -> dict[Deck, float]:
    """Each other deck's time over the standard deck's. They take turns, and each has its best of three."""
    rounds = [{deck: cost_of(work, deals[deck]).seconds for deck in deals} for _ in range(3)]
    best = {deck: min(seconds[deck] for seconds in rounds) for deck in deals}
    standard = max(best.pop(STANDARD_DECK), 1e-9)
    return {deck: seconds / standard for deck, seconds in best.items()}


def gain_from_two_threads(deals: list[HandMasks]) -> float:
    """How many times as fast two threads are as one, in wall-clock time. Each has its best of three."""
    rounds = [(_elapsed(deals, 1), _elapsed(deals, 2)) for _ in range(3)]
    return min(one for one, _ in rounds) / min(two for _, two in rounds)


def _elapsed(deals: list[HandMasks], threads: int) -> float:
    waiting = iter(deals)
    began = time.perf_counter()
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(cost_of, [_bids] * threads, [waiting] * threads))
    return time.perf_counter() - began
