"""Futures are ways that a draw may go on. Each gives the bot another hand, and other bids."""

import numpy as np

from spadille.bots.thinking.kernels.position import PlayerState
from spadille.bots.thinking.kernels.worlds import Facts, tricks_after_cards
from spadille.bots.thinking.offer_inputs import describe_offer
from spadille.solver.masks import NO_CARD
from spadille.system.arrays import Floats, Masks, Singles
from spadille.system.compiled import float_helper, kernel

_describe_offer = float_helper(describe_offer)


@kernel()
def describe_offers(
    hands: Masks, unseen: Masks, offers: Masks, their_keeps: Masks, their_turns: int, out: Singles
) -> None:
    for n in range(len(hands)):
        _describe_offer(hands[n], unseen[n], offers[n], their_keeps[n], their_turns, out[n])


@kernel()
def tricks_of_deals(facts: Facts, deals: Masks, worlds: Masks, payoffs: Floats, policy: Singles) -> Masks:
    """The bot's tricks in each world, when that world's row of `deals` replaces most of the facts.

    A row has the bot's hand, unseen cards, keeps and bid; their keeps and bid; and an index into `payoffs`.
    """
    tricks, plays, any_card = np.zeros(len(deals), np.int64), np.zeros(0, np.int64), np.zeros(1, np.int64)
    any_card[0] = NO_CARD
    for n in range(len(deals)):
        deal = deals[n]
        me = PlayerState(facts.me.side, deal[0], deal[1], deal[3], facts.me.taken, deal[2])
        dealt = Facts(me, deal[5], deal[4], facts.leading, facts.broken)
        tricks[n] = tricks_after_cards(dealt, worlds[n : n + 1], plays, any_card, payoffs[deal[6]], policy)[
            0, 0
        ]
    return tricks
