"""A view, as the kernels take it."""

import numpy as np

from spadille.bots.thinking.kernels.position import NO_BID, PlayerState
from spadille.bots.thinking.kernels.worlds import Facts
from spadille.game.actions import KEEP
from spadille.game.view import View
from spadille.solver.masks import bit_layout
from spadille.system.arrays import Masks


def facts_of(view: View) -> Facts:
    layout = bit_layout(view.rules.deck)
    hand = layout.mask_of(view.hand) | played_mask(view, view.seat)
    my_bid, their_bid = (view.bids[seat] for seat in (view.seat, view.opponent))
    unseen = layout.all_cards & ~hand & ~layout.mask_of(view.discards)
    return Facts(
        PlayerState(
            0, hand, unseen, NO_BID if my_bid is None else my_bid, 0, view.draws[view.seat].count(KEEP)
        ),
        NO_BID if their_bid is None else their_bid,
        view.draws[view.opponent].count(KEEP),
        view.first == view.seat,
        not view.rules.break_spades,
    )


def plays_of(view: View) -> Masks:
    place = bit_layout(view.rules.deck).place
    return np.array([place[card] for card in view.plays], np.int64)


def played_mask(view: View, seat: int) -> int:
    return bit_layout(view.rules.deck).mask_of(view.played_by(seat))
