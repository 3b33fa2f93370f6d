"""The search for the most tricks, which may leave out cards that other goals must try."""

from numba import boolean, int64

from spadille.solver.bits import below, highest, lowest, span
from spadille.solver.packed import (
    SPADE_SUIT,
    after_trick,
    bound,
    bounds_of,
    first_lead,
    followers,
    lead_passed,
    leads_of,
    quick_tricks,
    sorted_sides,
    spades_are_free,
)
from spadille.solver.suits import FOLLOWER_HIGH_TAKES, LEADS_FOR_MOST, TOP_PRIORITY
from spadille.solver.transpositions import ENTRIES, Entries, key_of, probe, store
from spadille.system.compiled import helper, kernel

# lab/solver_proof.py checks the two cuts on every position with up to this many cards in a hand.
PROVED_CARDS = 11

_CASHING_LEADS = 0b1110 << 4 * TOP_PRIORITY


@helper
def leads_worth_trying(position: int, cards: int, broken: bool) -> int:
    """Only the cashing lead, if a side suit runs: that never loses a trick. Otherwise every lead."""
    leads = leads_of(LEADS_FOR_MOST, position, broken)
    if cards <= PROVED_CARDS and leads & _CASHING_LEADS:
        return 1 << highest(leads & _CASHING_LEADS)
    return leads


@kernel(boolean(int64, int64, boolean, int64, ENTRIES))
def takes(position: int, cards: int, broken: bool, goal: int, table: Entries) -> bool:
    """Can the leader take at least `goal` tricks?"""
    # 1. Count sure tricks.
    bounds = bounds_of(position)
    if quick_tricks(bounds, broken) >= goal:
        return True
    if cards - bound(bounds, FOLLOWER_HIGH_TAKES) < goal:
        return False

    # 2. Look the position up.
    position, broken = sorted_sides(position), spades_are_free(position, broken)
    key, wanted = key_of(position, broken), span(goal, cards)
    proof = probe(table, key, wanted)
    if proof:
        return proof & wanted != 0

    # 3. Find a lead that stands up to the replies. A higher card is never worse to keep, so the
    # follower either wins as cheaply as possible or plays the lowest card of a suit.
    leads, made = leads_worth_trying(position, cards, broken), False
    while leads and not made:
        suit, place, leads = first_lead(LEADS_FOR_MOST, position, leads)
        held = followers(position, suit)

        # 4. The follower wins.
        winning_suit, winners = (
            (suit, held & ~below(place)) if held else (SPADE_SUIT, followers(position, SPADE_SUIT))
        )
        if winners:
            rest = lead_passed(after_trick(position, suit, place, winning_suit, lowest(winners)))
            if takes(rest, cards - 1, broken or not held, cards - goal, table):
                continue

        # 5. The follower plays under, or discards.
        made = True
        for losing_suit in range(suit, suit + 1) if held else range(1, 4):
            losers = held & below(place) if held else followers(position, losing_suit)
            if losers and made:
                rest = after_trick(position, suit, place, losing_suit, lowest(losers))
                made = takes(rest, cards - 1, broken, goal - 1, table)

    store(table, key, wanted, wanted if made else below(goal))
    return made
