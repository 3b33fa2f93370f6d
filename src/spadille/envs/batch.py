"""Many hands at once, for training a bot. See docs/environments.md."""

from functools import reduce
from random import Random

import numpy as np
from numpy.typing import ArrayLike, NDArray

from spadille.envs.batch_kernels import SLOT, Game, advance, prompt
from spadille.envs.encoding import CARD_ENTRIES, NUMBERS, Tensor, action_of, actions_for, encode, from_numpy
from spadille.game.errors import MalformedError, at
from spadille.game.fields import as_whole, between, optional
from spadille.game.hand import DRAW_TURNS, legal_bids
from spadille.game.match import Match
from spadille.game.rules import Rules, RulesLike
from spadille.game.scoring import tally
from spadille.game.tricks import TRICKS
from spadille.solver.masks import NO_CARD, PLACES, bit_layout

__all__ = ["Hands"]

MOST_SLOTS = 2**18


class Hands:
    """So many slots, each the first hand of a match. Every step makes new arrays, so the old can be kept."""

    observation: Tensor
    action_mask: NDArray[np.int8]
    seat: NDArray[np.int64]

    def __init__(self, rules: RulesLike = "duel", *, size: int = 1024, seed: int | None = None) -> None:
        self._rules = rules = Rules.of(rules)
        with at("size"):
            size = between(1, MOST_SLOTS)(from_numpy(size))
        with at("seed"):
            self._rng = np.random.default_rng(Random(optional(as_whole)(from_numpy(seed))).getrandbits(128))
        self._game, self._points = _game(rules), _points(rules)
        # Until its deal a match shows each seat all that does not depend on the cards.
        self._opening = np.array(
            [[encode(Match.new(rules, first=first).view(seat)) for seat in (0, 1)] for first in (0, 1)]
        )
        self._slots = np.zeros(size, SLOT)
        self._seen = np.empty((size, *self._opening.shape[1:]), np.float32)
        self._deal(np.arange(size))
        self._prompt()

    def step(self, actions: ArrayLike) -> tuple[Tensor, NDArray[np.bool_]]:
        """Make a move in every slot. Gives the seats' rewards, and which slots ended and were dealt again."""
        size = len(self._slots)
        rewards, done = np.zeros((size, 2), np.float32), np.empty(size, np.bool_)
        advance(self._game, self._slots, self._seen, self._checked(actions), done)
        if len(ended := np.flatnonzero(done)):
            points = self._points[self._slots["bids"][ended], self._slots["tricks"][ended]]
            rewards[ended] = points - points[:, ::-1]
            self._deal(ended)
        self._prompt()
        return rewards, done

    def match(self, slot: int) -> Match:
        """The whole truth of a slot's hand so far, hidden cards and all."""
        with at("slot"):
            hand = self._slots[between(0, len(self._slots) - 1)(from_numpy(slot))]
        cards, actions = bit_layout(self._rules.deck).cards, actions_for(self._rules)
        match = Match.new(self._rules, first=int(hand["first"])).deal(cards[place] for place in hand["stock"])
        return reduce(Match.apply, (actions[number] for number in hand["actions"][: hand["moves"]]), match)

    def _checked(self, actions: ArrayLike) -> NDArray[np.int64]:
        size, count = self._open.shape
        expected = f"Expected a whole number for each of {size} slots"
        try:
            numbers = np.asarray(actions)
        except ValueError as error:
            raise MalformedError(f"{expected}, but got lists of different lengths.") from error
        if numbers.shape != (size,) or numbers.dtype.kind not in "iu":
            raise MalformedError(f"{expected}, but got {numbers.dtype} in the shape {numbers.shape}.")
        whole = numbers.astype(np.int64)
        legal = (whole >= 0) & (whole < count) & (self._open[np.arange(size), whole % count] > 0)
        if not legal.all():
            slot = int(legal.argmin())
            with at(f"slot {slot}"):
                # This raises, with the game's own reason.
                self.match(slot).apply(action_of(numbers[slot], actions_for(self._rules)))
        return whole

    def _deal(self, where: NDArray[np.intp]) -> None:
        new, deck = np.zeros(len(where), SLOT), list(bit_layout(self._rules.deck).cards)
        new["first"] = new["turn"] = self._rng.integers(2, size=len(where))
        new["stock"] = self._rng.permuted(np.tile(deck, (len(where), 1)), axis=1)
        new["led"], new["broken"] = NO_CARD, not self._rules.break_spades
        self._slots[where], self._seen[where] = new, self._opening[new["first"]]

    def _prompt(self) -> None:
        self.observation = np.empty_like(self._seen[:, 0])
        self._open = np.zeros((len(self._slots), len(actions_for(self._rules))), np.int8)
        prompt(self._game, self._slots, self._seen, self.observation, self._open)
        self.action_mask, self.seat = self._open.copy(), self._slots["turn"].copy()


def _game(rules: Rules) -> Game:
    places, numbers = np.zeros(len(NUMBERS), np.int64), np.zeros(PLACES, np.int64)
    entries = np.zeros((len(CARD_ENTRIES), PLACES), np.int64)
    for card, place in bit_layout(rules.deck).place.items():
        places[NUMBERS[card]], numbers[place] = place, NUMBERS[card]
        entries[:, place] = [of_set[card] for of_set in CARD_ENTRIES]
    bids = np.array([NUMBERS[bid] for bid in legal_bids(rules)], np.int64)
    return Game(DRAW_TURNS + 2 * rules.bidding, rules.see_discard, bids, places, numbers, entries)


def _points(rules: Rules) -> Tensor:
    """A seat's points, by its bid and its tricks. In Honeymoon the bid stays 0."""
    counts = range(TRICKS + 1)
    if not rules.bidding:
        return np.array([[2 * tricks > TRICKS for tricks in counts]], np.float32)
    return np.array(
        [[tally(rules, bid, tricks, 0).points for tricks in counts] for bid in counts], np.float32
    )
