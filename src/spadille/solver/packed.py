"""A position between tricks, in one integer: four suits (see suits.py) of 16 bits each, spades lowest."""

from spadille.solver.bits import below, highest
from spadille.solver.masks import SUIT_MASKS
from spadille.solver.suits import (
    DRAWS_TRUMPS,
    LEADER_CASHES,
    LEADER_HIGH_TAKES,
    NO_RUFF,
    SIDE_BOUNDS,
    SPADE_BOUNDS,
    Numbers,
)
from spadille.system.compiled import helper

SPADE_SUIT = 0
_EACH_SUIT = 0x0001_0001_0001_0001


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
        position |= pattern << 16 * suit
    return position


@helper
def pattern_of(position: int, suit: int) -> int:
    return position >> 16 * suit & 0x3FFF


@helper
def followers(position: int, suit: int) -> int:
    """The places of the follower's cards in a suit."""
    pattern = pattern_of(position, suit)
    return ~pattern & below(highest(pattern))


@helper
def without(position: int, suit: int, place: int) -> int:
    """The position less one card. The cards above it move down a place."""
    moved = (0x7FFF & -1 << place) << 16 * suit
    return position & ~moved | position >> 1 & moved


@helper
def after_trick(position: int, suit: int, place: int, reply_suit: int, reply_place: int) -> int:
    """The position less a lead and its reply, still as that trick's leader sees it."""
    moved_down = (reply_suit == suit) & (reply_place > place)
    return without(without(position, suit, place), reply_suit, reply_place - moved_down)


@helper
def lead_passed(position: int) -> int:
    """The same cards with the other player on lead: every bit under each suit's end mark is flipped."""
    live = position >> 1 & 0x7FFF * _EACH_SUIT
    live |= live >> 1 & 0x7FFF * _EACH_SUIT
    live |= live >> 2 & 0x3FFF * _EACH_SUIT
    live |= live >> 4 & 0x0FFF * _EACH_SUIT
    live |= live >> 8 & 0x00FF * _EACH_SUIT
    return position ^ live


@helper
def sorted_sides(position: int) -> int:
    """The side suits are interchangeable, so put the longest first."""
    a, b, c = pattern_of(position, 1), pattern_of(position, 2), pattern_of(position, 3)
    first, last = max(a, b, c), min(a, b, c)
    return pattern_of(position, SPADE_SUIT) | first << 16 | (a + b + c - first - last) << 32 | last << 48


@helper
def spades_are_free(position: int, broken: bool) -> bool:
    """Whether spades count as broken: they are, or none is left, or the leader holds nothing else."""
    sides = lead_passed(position) >> 16
    only_spades = sides & position >> 16 == position >> 16
    return broken | (pattern_of(position, SPADE_SUIT) == 1) | only_spades


@helper
def bounds_of(position: int) -> int:
    bounds: int = SPADE_BOUNDS[pattern_of(position, SPADE_SUIT)]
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
    leads: int = order[pattern_of(position, SPADE_SUIT), 0] * broken
    for suit in range(1, 4):
        leads |= order[pattern_of(position, suit), 0] << suit
    return leads


@helper
def first_lead(order: Numbers, position: int, leads: int) -> tuple[int, int, int]:
    """The suit and place of the most promising lead, and the other leads."""
    lead = highest(leads)
    suit = lead & 3
    return suit, order[pattern_of(position, suit), 1] >> lead - suit & 15, leads ^ 1 << lead


@helper
def replies_to(position: int, suit: int) -> int:
    """The follower's distinct legal cards, as a set with bit `16 * suit + place` for each."""
    held = lead_passed(position) & ~position
    following = held & 0xFFFF << 16 * suit
    legal = following if following else held
    return legal & ~(legal << 1)


@helper
def reply_wins(suit: int, place: int, reply_suit: int, reply_place: int) -> bool:
    return reply_place > place if reply_suit == suit else reply_suit == SPADE_SUIT
