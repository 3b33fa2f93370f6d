"""A position between tricks, in one integer: four suits (see suits.py), spades lowest.

Sixteen spades and their end mark take 17 bits. So the side suits start one bit late: at 17, 33 and 49.
"""

from spadille.solver.bits import below, highest, lowest
from spadille.solver.masks import SUIT_MASKS, SUIT_PLACES
from spadille.solver.suits import (
    DRAWS_TRUMPS,
    LEADER_CASHES,
    LEADER_HIGH_TAKES,
    NO_RUFF,
    SIDE_BOUNDS,
    SPADE_BOUNDS,
    SUIT_SIZE,
    Numbers,
)
from spadille.system.compiled import helper

SPADE_SUIT = 0
_SUIT_BITS = 0x1FFFF
_TOO_LONG = 2 << SUIT_SIZE
"""From this pattern up, a suit is not in the tables."""
_COUNTS = ~(1 << NO_RUFF | 1 << DRAWS_TRUMPS)


def _under_the_top(gap: int) -> int:
    """The places of each suit that are more than `gap` under its highest possible end mark."""
    return below(SUIT_PLACES - gap) | below(SUIT_SIZE - gap) * (1 << 17 | 1 << 33 | 1 << 49)


_UNDER_THE_TOP = tuple(map(_under_the_top, (0, 1, 2, 4, 8)))


@helper
def position_of(leader: int, follower: int) -> int:
    """From the masks of two hands."""
    position = 0
    for suit in range(4):
        live, pattern = (leader | follower) & SUIT_MASKS[suit], 1
        while live:
            card = highest(live)
            pattern = pattern << 1 | leader >> card & 1
            live ^= 1 << card
        position |= pattern << 16 * suit + (suit > 0)
    return position


@helper
def pattern_of(position: int, suit: int) -> int:
    return (position >> 16 * suit & _SUIT_BITS) >> (suit > 0)


@helper
def followers(position: int, suit: int) -> int:
    """The places of the follower's cards in a suit."""
    pattern = pattern_of(position, suit)
    return ~pattern & below(highest(pattern))


@helper
def without(position: int, suit: int, place: int) -> int:
    """The position less one card. The cards above it move down a place."""
    moved = (_SUIT_BITS & -1 << place + (suit > 0)) << 16 * suit
    return position & ~moved | (position & moved) >> 1 & moved


@helper
def after_trick(position: int, suit: int, place: int, reply_suit: int, reply_place: int) -> int:
    """The position less a lead and its reply, still as that trick's leader sees it."""
    moved_down = (reply_suit == suit) & (reply_place > place)
    return without(without(position, suit, place), reply_suit, reply_place - moved_down)


@helper
def lead_passed(position: int) -> int:
    """The same cards with the other player on lead: every bit under each suit's end mark is flipped."""
    live = position >> 1 & _UNDER_THE_TOP[0]
    live |= live >> 1 & _UNDER_THE_TOP[1]
    live |= live >> 2 & _UNDER_THE_TOP[2]
    live |= live >> 4 & _UNDER_THE_TOP[3]
    live |= live >> 8 & _UNDER_THE_TOP[4]
    return position ^ live


@helper
def sorted_sides(position: int) -> int:
    """The side suits are interchangeable, so put the longest first."""
    a, b, c = pattern_of(position, 1), pattern_of(position, 2), pattern_of(position, 3)
    first, last = max(a, b, c), min(a, b, c)
    return pattern_of(position, SPADE_SUIT) | first << 17 | (a + b + c - first - last) << 33 | last << 49


@helper
def spades_are_free(position: int, broken: bool) -> bool:
    """Whether spades count as broken: they are, or none is left, or the leader holds nothing else."""
    only_spades = (position & ~lead_passed(position)) >> 17 == 0
    return broken | (pattern_of(position, SPADE_SUIT) == 1) | only_spades


@helper
def spade_bounds(position: int) -> int:
    """Of over 13 spades, count the top 13: what is sure among them is sure. The follower may still ruff."""
    spades = pattern_of(position, SPADE_SUIT)
    if spades < _TOO_LONG:
        return SPADE_BOUNDS[spades]  # type: ignore[no-any-return]
    return SPADE_BOUNDS[spades >> highest(spades) - SUIT_SIZE] & _COUNTS  # type: ignore[no-any-return]


@helper
def bounds_of(position: int) -> int:
    bounds = spade_bounds(position)
    for suit in range(1, 4):
        bounds += SIDE_BOUNDS[pattern_of(position, suit)]
    return bounds


@helper
def bound(bounds: int, field: int) -> int:
    return bounds >> field & 15


@helper
def quick_tricks(bounds: int, broken: bool) -> int:
    """Tricks that the leader is sure of: by playing high, or by cashing winners that cannot be ruffed."""
    safe = bounds >> NO_RUFF & 1 | bounds >> DRAWS_TRUMPS & broken
    return max(bound(bounds, LEADER_HIGH_TAKES), bound(bounds, LEADER_CASHES) * safe)


@helper
def leads_of(order: Numbers, position: int, broken: bool) -> int:
    """The distinct legal leads, as a set with bit `4 * priority + suit` for each."""
    spades, leads = pattern_of(position, SPADE_SUIT), 0
    if spades < _TOO_LONG:
        leads = order[spades, 0]
    else:
        # Without a table, the priority of a lead is its place.
        places = spades & ~(spades << 1) & below(highest(spades))
        while places:
            leads |= 1 << 4 * lowest(places)
            places &= places - 1
    leads *= broken
    for suit in range(1, 4):
        leads |= order[pattern_of(position, suit), 0] << suit
    return leads


@helper
def first_lead(order: Numbers, position: int, leads: int) -> tuple[int, int, int]:
    """The suit and place of the most promising lead, and the other leads."""
    lead = highest(leads)
    suit = lead & 3
    pattern = pattern_of(position, suit)
    place = order[pattern, 1] >> lead - suit & 15 if pattern < _TOO_LONG else lead >> 2
    return suit, place, leads ^ 1 << lead


@helper
def replies_to(position: int, suit: int) -> int:
    """The follower's distinct legal cards, as a set with bit `16 * suit + place` for each."""
    held = lead_passed(position) & ~position
    distinct = held & ~(held << 1)
    distinct = distinct & 0xFFFF | distinct >> 17 << 16
    following = distinct & 0xFFFF << 16 * suit
    return following if following else distinct


@helper
def reply_wins(suit: int, place: int, reply_suit: int, reply_place: int) -> bool:
    return reply_place > place if reply_suit == suit else reply_suit == SPADE_SUIT
