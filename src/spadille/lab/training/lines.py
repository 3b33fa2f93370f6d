"""Playing many hands by the policy, and noting its decisions for learning."""

from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from spadille.bots.thinking.inputs import CARD_FEATURES, STATE_FEATURES
from spadille.bots.thinking.kernels.policy import (
    CARD_INPUTS,
    CHANCES,
    SCRATCH_SHAPE,
    STATE_INPUTS,
    card_chances,
)
from spadille.bots.thinking.kernels.position import PlayerState, Position, after, finished, options, own_state
from spadille.game.tricks import TRICKS
from spadille.lab.training.stocks import Drawn, Flags
from spadille.solver.bits import count as size
from spadille.solver.bits import lowest
from spadille.solver.masks import NO_CARD
from spadille.system.arrays import Floats, Masks, Singles
from spadille.system.compiled import float_helper, kernel

# A decision is noted as a row: the state's inputs, the played card's, those of one rival card, and these.
PLAYED, RIVAL = STATE_FEATURES, STATE_FEATURES + CARD_FEATURES
LINE, SEAT, REPLYING, BY_POLICY, BY_CHANCE, _NOTE = range(RIVAL + CARD_FEATURES, RIVAL + CARD_FEATURES + 6)
"""BY_POLICY and BY_CHANCE weigh the rival card: as the policy would pick it, and as chance would."""

_ANY_RIVAL = 0.02
"""Added to each card's chance of being the rival, so that unlikely cards are compared too."""
_ALWAYS_BEST = 1e4


class Deals(NamedTuple):
    """Hands before the first lead."""

    drawn: Drawn
    bids: Masks
    broken: Flags
    payoffs: Floats
    """By deal, seat and that seat's own tricks."""
    rivals: Flags
    """By deal and seat, who plays by the second of two policies. Nothing is learned from them."""

    @classmethod
    def alone(cls, drawn: Drawn, bids: Masks, broken: Flags, payoffs: Floats) -> "Deals":
        return cls(drawn, bids, broken, payoffs, np.zeros(bids.shape, bool))


def joined(one: Deals, other: Deals) -> Deals:
    hands = Drawn(*map(np.concatenate, zip(one.drawn, other.drawn, strict=True)))
    rest: list[Any] = [np.concatenate(pair) for pair in zip(one[1:], other[1:], strict=True)]
    return Deals(hands, *rest)


def play_best(deals: Deals, policies: tuple[Singles, Singles]) -> Masks:
    """The first seat's tricks, if each seat plays its policy's best card."""
    luck = np.full((len(deals.bids), 2 * TRICKS, 2), 0.5)
    return _play(deals, policies, _ALWAYS_BEST, luck, np.empty((0, _NOTE), np.float32))[0]


def play_and_note(
    deals: Deals, policies: tuple[Singles, Singles], replays: int, rng: Generator
) -> tuple[Masks, Singles]:
    """The first seat's tricks by deal and replay, if cards are played by their chances, and the notes."""
    luck = rng.random((len(deals.bids) * replays, 2 * TRICKS, 2))
    notes = np.empty((len(luck) * 2 * TRICKS, _NOTE), np.float32)
    tricks, noted = _play(deals, policies, 1.0, luck, notes)
    return tricks.reshape(-1, replays), notes[:noted]


@float_helper
def _pick(weights: Singles, count: int, point: float) -> int:
    for option in range(count - 1):
        point -= weights[option]
        if point < 0:
            return option
    return count - 1


@float_helper
def _note(scratch: Singles, count: int, played: int, uniform: float, note: Singles) -> None:
    chances, total = scratch[CHANCES], 0.0
    for option in range(count):
        chances[option] = 0 if option == played else chances[option] + _ANY_RIVAL
        total += chances[option]
    rival = _pick(chances, count - (played == count - 1), uniform * total)
    for feature in range(STATE_FEATURES):
        note[feature] = scratch[STATE_INPUTS, feature]
    for feature in range(CARD_FEATURES):
        note[PLAYED + feature] = scratch[CARD_INPUTS + played, feature]
        note[RIVAL + feature] = scratch[CARD_INPUTS + rival, feature]
    note[BY_POLICY] = (chances[rival] - _ANY_RIVAL) * total / chances[rival]
    note[BY_CHANCE] = total / chances[rival] / count


@kernel()
def _play(
    deals: Deals, policies: tuple[Singles, Singles], sharpness: float, luck: Floats, notes: Singles
) -> tuple[Masks, int]:
    (hands, unseen, keeps), bids, broken, payoffs, rivals = deals
    scratch, tricks, noted = np.zeros(SCRATCH_SHAPE, np.float32), np.zeros(len(luck), np.int64), 0
    for line in range(len(luck)):
        n, move = line * len(bids) // len(luck), 0
        first = PlayerState(0, hands[n, 0], unseen[n, 0], bids[n, 0], 0, keeps[n, 0])
        second = PlayerState(1, hands[n, 1], unseen[n, 1], bids[n, 1], 0, keeps[n, 1])
        position = Position(first, second, NO_CARD, broken[n])
        while not finished(position):
            cards, seat = options(position), position.mover.side
            if cards & cards - 1:
                policy = policies[1] if rivals[n, seat] else policies[0]
                card_chances(position, cards, payoffs[n, seat], policy, scratch, sharpness)
                played = _pick(scratch[CHANCES], size(cards), luck[line, move, 0])
                if noted < len(notes) and not rivals[n, seat]:
                    note, noted = notes[noted], noted + 1
                    _note(scratch, size(cards), played, luck[line, move, 1], note)
                    note[LINE], note[SEAT], note[REPLYING] = line, seat, position.led != NO_CARD
                for _ in range(played):
                    cards &= cards - 1
            position, move = after(position, lowest(cards)), move + 1
        tricks[line] = own_state(position).taken
    return tricks, noted
