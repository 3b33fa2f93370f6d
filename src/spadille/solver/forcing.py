"""The search for any goal: can the leader force the count of their tricks into a wanted set?

The answer is a proof, a set of counts. Either it lies inside the wanted set, and the leader can hold the
result to it, or it lies outside, and the follower can. It is often narrower than what was asked, and so
settles later questions too.
"""

from numba import boolean, int64

from spadille.solver.bits import highest, lowest, mirrored, span
from spadille.solver.most import takes
from spadille.solver.packed import (
    SPADE_SUIT,
    after_trick,
    bound,
    bounds_of,
    first_lead,
    lead_passed,
    leads_of,
    quick_tricks,
    replies_to,
    reply_wins,
    sorted_sides,
    spade_bounds,
    spades_are_free,
)
from spadille.solver.suits import (
    FOLLOWER_HIGH_TAKES,
    FOLLOWER_LOW_GIVES,
    FOLLOWER_LOW_TAKES,
    LEADER_HIGH_TAKES,
    LEADER_LOW_GIVES,
    LEADER_LOW_TAKES,
    LEADS_FOR_ANY,
)
from spadille.solver.transpositions import ENTRIES, Entries, key_of, probe, store
from spadille.system.compiled import helper, kernel


@helper
def _possible(position: int, cards: int) -> tuple[int, int]:
    """The fewest and most tricks that the leader can take, however both play: sure spades cannot lose."""
    spades = spade_bounds(position)
    return bound(spades, LEADER_HIGH_TAKES), cards - bound(spades, FOLLOWER_HIGH_TAKES)


@helper
def _proof_by_counting(position: int, cards: int, broken: bool, wanted: int) -> int:
    """What one player gets by simply playing high or playing low, if that settles it, or else 0."""
    bounds = bounds_of(position)
    floor, ceiling = _possible(position, cards)
    for proof in (
        span(quick_tricks(bounds, broken), ceiling),
        span(bound(bounds, LEADER_LOW_TAKES), cards - bound(bounds, LEADER_LOW_GIVES)),
    ):
        if proof & ~wanted == 0:
            return proof
    for proof in (
        span(floor, cards - bound(bounds, FOLLOWER_HIGH_TAKES)),
        span(bound(bounds, FOLLOWER_LOW_GIVES), cards - bound(bounds, FOLLOWER_LOW_TAKES)),
    ):
        if proof & wanted == 0:
            return proof
    return 0


@kernel(int64(int64, int64, boolean, int64, ENTRIES))
def prove(position: int, cards: int, broken: bool, wanted: int, table: Entries) -> int:
    """A proof of whether the leader can force `wanted`. They can if the proof overlaps it."""
    # 1. Count sure tricks.
    proof = _proof_by_counting(position, cards, broken, wanted)
    if proof:
        return proof

    # 2. If more tricks cannot hurt, this is a question for the faster search.
    floor, ceiling = _possible(position, cards)
    wanted &= span(floor, ceiling)
    goal = lowest(wanted)
    if wanted == span(goal, ceiling):
        return wanted if takes(position, cards, broken, goal, table) else span(floor, goal - 1)

    # 3. Look the position up. A proof from the faster search may name counts that cannot happen.
    position, broken = sorted_sides(position), spades_are_free(position, broken)
    key = key_of(position, broken)
    proof = probe(table, key, wanted) & span(floor, ceiling)
    if proof:
        return proof

    # 4. Find a lead that stands up to every reply. The leader's proof is the union over its replies.
    # The follower's is the union of one refutation for each lead.
    wanted_by_follower = mirrored(~wanted, cards - 1)
    leads, refutations = leads_of(LEADS_FOR_ANY, position, broken), 0
    while leads:
        suit, place, leads = first_lead(LEADS_FOR_ANY, position, leads)
        replies, proof = replies_to(position, suit), 0
        while replies:
            reply = highest(replies)
            replies ^= 1 << reply
            reply_suit, reply_place = reply >> 4, reply & 15
            rest = after_trick(position, suit, place, reply_suit, reply_place)
            if reply_wins(suit, place, reply_suit, reply_place):
                now_broken = broken or reply_suit == SPADE_SUIT
                result = prove(lead_passed(rest), cards - 1, now_broken, wanted_by_follower, table)
                result = mirrored(result, cards - 1)
            else:
                result = prove(rest, cards - 1, broken, wanted >> 1, table) << 1
            if result & wanted == 0:
                refutations |= result
                break
            proof |= result
        else:
            store(table, key, wanted, proof)
            return proof
    store(table, key, wanted, refutations)
    return refutations
