"""Futures are ways that a draw may go on. Each gives the bot another hand, and other bids."""

import numpy as np

from spadille.bots.thinking.kernels.policy import MEMORY, SCRATCH_SHAPE, roll_out
from spadille.bots.thinking.kernels.position import PlayerState
from spadille.bots.thinking.kernels.worlds import BOT, STYLE, Facts, start_position
from spadille.bots.thinking.offer_inputs import describe_offer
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

    A row has the bot's hand, unseen cards, keeps and bid; their keeps and bid; and where its three rows of
    `payoffs` start.
    """
    tricks, scratch = np.zeros(len(deals), np.int64), np.zeros(SCRATCH_SHAPE, np.float32)
    known = np.zeros(MEMORY, np.int64)
    for n in range(len(deals)):
        deal = deals[n]
        me = PlayerState(facts.me.side, deal[0], deal[1], deal[3], facts.me.taken, deal[2])
        start = start_position(Facts(me, deal[5], deal[4], facts.leading, facts.broken), worlds[n])
        aims = deal[6] + BOT, deal[6] + worlds[n, STYLE]
        tricks[n] = roll_out(start, payoffs, aims, policy, scratch, known)
    return tricks
