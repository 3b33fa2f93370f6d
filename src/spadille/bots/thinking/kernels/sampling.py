"""Exact sampling of the opponent's draw, by dynamic programming.

Each card that the bot did not draw has a role: an offer that the opponent kept, a card forced on them,
an offer that they refused, or a card that nobody chose. A deal's weight is the chance of those choices. A
table of the summed weights, by how many of each role are still to fill, lets deals be drawn card by card.
"""

import numpy as np

from spadille.game.tricks import TRICKS
from spadille.system.arrays import Floats, Masks
from spadille.system.compiled import kernel


@kernel()
def _weight_table(cards: Masks, held: int, lacked: int, keeps: int, keep_chance: Floats) -> Floats:
    """`ways[i, k, f, r]`: the weight of filling k kept, f forced and r refused places from `cards[i:]`.

    Counts are stored one up, so that index 0 stands for "too many" and stays empty.
    """
    refusals = TRICKS - keeps
    ways = np.zeros((len(cards) + 1, keeps + 2, refusals + 2, refusals + 2))
    ways[len(cards), 1, 1, 1] = 1
    for i in range(len(cards) - 1, -1, -1):
        chance = keep_chance[cards[i]]
        inside, outside = 1 - (lacked >> cards[i] & 1), 1 - (held >> cards[i] & 1)
        for k in range(1, keeps + 2):
            for f in range(1, refusals + 2):
                for r in range(1, refusals + 2):
                    in_hand = chance * ways[i + 1, k - 1, f, r] + ways[i + 1, k, f - 1, r]
                    dead = (1 - chance) * ways[i + 1, k, f, r - 1] + ways[i + 1, k, f, r]
                    ways[i, k, f, r] = inside * in_hand + outside * dead
    return ways


@kernel()
def sample_draws(
    cards: Masks, held: int, lacked: int, keeps: int, keep_chance: Floats, uniforms: Floats, out: Masks
) -> float:
    """Deal `cards` once for each row of `uniforms`, which holds a number from 0 to 1 for each card.

    The opponent drew all of `held` and none of `lacked`. A row of `out` gets the hand and the refused
    offers. Returns the total weight of all such deals, which is the likelihood of `keep_chance`.
    """
    ways, refusals = _weight_table(cards, held, lacked, keeps, keep_chance), TRICKS - keeps
    for deal in range(len(uniforms)):
        k, f, r = keeps + 1, refusals + 1, refusals + 1
        hand = refused = 0
        for i in range(len(cards)):
            card, chance = 1 << cards[i], keep_chance[cards[i]]
            inside, outside = lacked & card == 0, held & card == 0
            kept = inside * chance * ways[i + 1, k - 1, f, r]
            forced = kept + inside * ways[i + 1, k, f - 1, r]
            declined = forced + outside * (1 - chance) * ways[i + 1, k, f, r - 1]
            point = uniforms[deal, i] * (declined + outside * ways[i + 1, k, f, r])
            if point < kept:
                hand, k = hand | card, k - 1
            elif point < forced:
                hand, f = hand | card, f - 1
            elif point < declined:
                refused, r = refused | card, r - 1
        out[deal, 0], out[deal, 1] = hand, refused
    return float(ways[0, keeps + 1, refusals + 1, refusals + 1])
