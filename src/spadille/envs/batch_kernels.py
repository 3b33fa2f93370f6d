"""The compiled steps of `Hands`. Each seat's observation is kept, and changed a little by each move."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spadille.envs.encoding import LAYOUT, NUMBERS
from spadille.game.actions import BIDS, CHOICES, KEEP, NIL
from spadille.game.cards import SUITS
from spadille.game.hand import DRAW_TURNS, RACE
from spadille.game.tricks import TRICKS
from spadille.solver.bits import lowest
from spadille.solver.masks import NO_CARD, SUIT_PLACES
from spadille.solver.tricks import is_spade, legal_cards, same_suit, wins
from spadille.system.arrays import Masks, Singles
from spadille.system.compiled import helper, kernel

SLOT = np.dtype(
    [
        *((name, np.int64) for name in ("first", "turn", "moves", "led", "broken")),
        *((name, np.int64, 2) for name in ("held", "bids", "tricks")),
        ("stock", np.int8, 2 * DRAW_TURNS),
        ("actions", np.int8, 2 * DRAW_TURNS + 2),
    ],
    align=True,
)
"""One hand. Its cards are places, as in solver/masks.py."""
Slots = NDArray[np.void]

_HAND, _DISCARDS, _OFFER, _LED, _PLAYED = range(5)
_DRAWS, _BIDS, _TRICKS, _VOIDS, _PHASE, _TO_MOVE, _BROKEN = (
    LAYOUT[part].start for part in ("draws", "bids", "tricks", "voids", "phase", "to_move", "broken")
)
_KEEP, _NIL = NUMBERS[KEEP], NUMBERS[NIL]


class Game(NamedTuple):
    """What the kernels need of the rules."""

    first_play: int
    """How many moves come before the first card."""
    see_discard: bool
    bids: Masks
    """The numbers of the legal bids."""
    places: Masks
    """By the number of a card's action."""
    numbers: Masks
    """By a card's place."""
    entries: Masks
    """Where a card lies in the observation, by set of cards and place."""


@kernel()
def prompt(game: Game, slots: Slots, seen: Singles, observation: Singles, mask: NDArray[np.int8]) -> None:
    """Write what each seat to move sees, and what it may do."""
    for n, slot in enumerate(slots):
        own, row = seen[n, slot["turn"]], observation[n]
        for entry in range(len(row)):
            row[entry] = own[entry]
        row[_TO_MOVE] = 1
        if slot["moves"] < DRAW_TURNS:
            row[game.entries[_OFFER, slot["stock"][2 * slot["moves"]]]] = 1
            mask[n, _KEEP] = mask[n, _KEEP + 1] = 1
        elif slot["moves"] < game.first_play:
            for bid in game.bids:
                mask[n, bid] = 1
        else:
            cards = legal_cards(slot["held"][slot["turn"]], slot["led"], slot["broken"])
            while cards:
                mask[n, game.numbers[lowest(cards)]] = 1
                cards &= cards - 1


@kernel()
def advance(game: Game, slots: Slots, seen: Singles, actions: Masks, done: NDArray[np.bool_]) -> None:
    """Make one legal move in each slot."""
    for n, slot in enumerate(slots):
        moves, action, both = slot["moves"], actions[n], seen[n]
        if moves < DRAW_TURNS:
            _draw(game, slot, both, action - _KEEP)
        elif moves < game.first_play:
            slot["bids"][slot["turn"]] = action - _NIL
            _show(both, slot["turn"], _BIDS + action - _NIL, len(BIDS), 1)
            slot["turn"] ^= 1
        else:
            _play(game, slot, both, game.places[action])
        slot["actions"][moves], slot["moves"] = action, moves + 1
        for phase, start in enumerate((0, DRAW_TURNS, game.first_play)):
            if moves + 1 == start:
                for other in range(3):
                    _show(both, 0, _PHASE + other, 0, other == phase)
        mine, theirs = slot["tricks"][0], slot["tricks"][1]
        done[n] = max(mine, theirs) == RACE if game.first_play == DRAW_TURNS else mine + theirs == TRICKS


@helper
def _show(both: Singles, seat: int, entry: int, half: int, value: int) -> None:
    """Set an entry about a seat. Its opponent finds it `half` further on."""
    both[seat, entry] = both[1 - seat, entry + half] = value


@helper
def _draw(game: Game, slot: np.void, both: Singles, refused: int) -> None:
    seat, moves = slot["turn"], slot["moves"]
    taken, thrown = slot["stock"][2 * moves + refused], slot["stock"][2 * moves + 1 - refused]
    slot["held"][seat] |= 1 << taken
    both[seat, game.entries[_HAND, taken]] = 1
    both[seat, game.entries[_DISCARDS, thrown]] = refused or game.see_discard
    _show(both, seat, _DRAWS + moves // 2 * len(CHOICES) + refused, TRICKS * len(CHOICES), 1)
    slot["turn"] ^= 1


@helper
def _play(game: Game, slot: np.void, both: Singles, card: int) -> None:
    seat, led = slot["turn"], slot["led"]
    slot["held"][seat] ^= 1 << card
    both[seat, game.entries[_HAND, card]] = 0
    both[seat, game.entries[_PLAYED, card]] = both[1 - seat, game.entries[_PLAYED + 1, card]] = 1
    if led == NO_CARD:
        _show(both, seat, game.entries[_LED, card], 0, 1)
        if is_spade(card) and not slot["broken"]:
            for suit in range(1, len(SUITS)):
                _show(both, seat, _VOIDS + suit, len(SUITS), 1)
        slot["led"], slot["turn"] = card, 1 - seat
    else:
        _show(both, seat, game.entries[_LED, led], 0, 0)
        if not same_suit(card, led):
            _show(both, seat, _VOIDS + led // SUIT_PLACES, len(SUITS), 1)
        winner = seat if wins(card, led) else 1 - seat
        _show(both, winner, _TRICKS + slot["tricks"][winner], TRICKS + 1, 0)
        slot["tricks"][winner] += 1
        _show(both, winner, _TRICKS + slot["tricks"][winner], TRICKS + 1, 1)
        slot["led"], slot["turn"] = NO_CARD, winner
    if is_spade(card):
        slot["broken"] = 1
        _show(both, seat, _BROKEN, 0, 1)
