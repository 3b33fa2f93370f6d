"""The networks' inputs, in order, and the shapes of their weights. Importing this compiles nothing.

An input is worked out where its name is used. When its meaning changes, change its name too: that
changes `LAYOUT_HASH`, so that weights which were trained on the old meaning are refused.
"""

from collections import namedtuple
from hashlib import sha256
from typing import Any

from spadille.game.cards import Deck
from spadille.game.tricks import TRICKS
from spadille.solver.masks import PLACES


def _numbered(title: str, names: str, start: int) -> Any:
    """Each name's place, as a plain int. The last Numba for Intel Macs takes no IntEnum as an index."""
    places: Any = namedtuple(title, names)  # type: ignore[misc]
    return places._make(range(start, start + len(places._fields)))


# A master cannot be beaten in its suit, an exit cannot be ducked, and a promotion wins once the higher
# cards are gone. Height is how far cards rank above the opponent's.
HandInput = _numbered(
    "HandInput",
    """BIAS CARDS TRUMPS THEIR_TRUMPS THEY_LACK_TRUMPS
    TRUMP_MASTERS TRUMP_EXITS TRUMP_PROMOTIONS TRUMP_HEIGHT
    SIDE_MASTERS SIDE_EXITS SIDE_PROMOTIONS SIDE_HEIGHT LONG_CARDS RUFFS VOIDS CARDS_IN_THEIR_VOIDS
    THEIR_EXTRA_KEEPS TRUMP_SURPLUS TRUMP_ROUNDS""",
    start=0,
)
# These follow the hand's. A gain is what one more trick adds to the payoff.
StateInput = _numbered(
    "StateInput",
    """BROKEN RACING NEED THEIR_NEED MADE THEY_MADE NIL_ALIVE THEIR_NIL_ALIVE SURPLUS THEIR_SURPLUS
    SHARE_OF_LOSSES GAIN_OF_MAKING GAIN_AFTER_MAKING GAIN_BEFORE_SETTING GAIN_OF_SETTING
    GAIN_OF_FIRST GAIN_OF_SECOND GAIN_OF_THIRD GAIN_OF_LAST GAIN_OF_SECOND_LAST GAIN_OF_THIRD_LAST
    GAIN_3_UNDER_COUNT GAIN_2_UNDER_COUNT GAIN_1_UNDER_COUNT GAIN_AT_COUNT
    GAIN_1_OVER_COUNT GAIN_2_OVER_COUNT GAIN_3_OVER_COUNT
    SPARE_TRICKS SPADE_LED CANNOT_FOLLOW THEIR_CARDS_IN_LED_SUIT""",
    start=len(HandInput),
)
# An input with OR in its name means the first thing in a lead, and the second in a reply.
CardInput = _numbered(
    "CardInput",
    """BIAS TRUMP RUFFED_OR_WINS NONE_HIGHER NONE_LOWER THEY_ARE_VOID THEIR_HIGHER THEIR_LOWER
    MY_HIGHER MY_LOWER LOWEST SINGLETON LENGTH_SURPLUS TOUCHES_ABOVE TOUCHES_BELOW IN_TOP_SEQUENCE
    LOWEST_IS_EXIT SUIT_MASTERS SUIT_EXITS SUIT_PROMOTIONS SUIT_HEIGHT MASTERS_LEFT EXITS_LOST PROMOTIONS_LOST
    TRUMPS THEIR_TRUMPS THEY_LACK_TRUMPS CARDS DOUBLETON THEY_ARE_SHORT
    SEQUENCE_OR_LOWER_WILL_DO SURE_LOSER_OR_HIGHER_WILL_DO""",
    start=0,
)
OfferInput = _numbered(
    "OfferInput",
    """UNSEEN_SPADES UNSEEN_ACES_AND_KINGS UNSEEN_LOWER HELD_HIGHER HELD_LOWER HELD_NEIGHBOURS
    HELD_ACE_AND_KING HELD_SPADES BIAS SPADE TURN THEIR_EXTRA_KEEPS SHORTEST_OTHER_SUIT LONGEST_OTHER_SUIT
    LENGTH LATE_VOID LATE_SINGLETON UNSEEN_HIGHER SPADE_RANK
    LENGTH_0 LENGTH_1 LENGTH_2 LENGTH_3 LENGTH_4_OR_MORE
    HIGHER_0 HIGHER_1 HIGHER_2 HIGHER_3 HIGHER_4 HIGHER_5_OR_MORE
    SIDE_NINE_OR_LESS SIDE_TEN SIDE_JACK SIDE_QUEEN SIDE_KING SIDE_ACE SIDE_RANK TOP_SPADE HIGH_SPADE
    HELD_TOP_SPADES HELD_HIGH_SPADES HELD_MIDDLE_SPADES HELD_MIDDLE_CARDS HELD_QUEENS HELD_KINGS HELD_ACES
    HELD_LOW_IN_SUIT HELD_BARE_HIGH_CARDS UNSEEN_HIGH_SPADES UNSEEN_LOW_CARDS UNSEEN_DISCARDS""",
    start=0,
)
# For the count of a fresh hand, these follow the hand's. Danger is how far a card is from being able to duck.
CountInput = _numbered(
    "CountInput",
    "SHORTEST LONGEST ACES GUARDED_KINGS GUARDED_QUEENS SPADE_DANGER SIDE_DANGER WORST_DANGER HIGH_SPADES",
    start=len(HandInput),
)
# Each seat has a set of these, and then one for each bid.
ContractInput = _numbered("ContractInput", "BIAS COUNT STRETCH NIL_ODDS NIL_COUNT BIDS", start=0)

HAND_FEATURES, CARD_FEATURES, OFFER_FEATURES = len(HandInput), len(CardInput), len(OfferInput)
STATE_FEATURES = HAND_FEATURES + len(StateInput)
WIDTH = 64
"""Units in a layer. That many floats fit the vector registers."""

# The policy has a matrix for leads and one for replies. Its layers start at row 0 and at these rows.
SECOND_LAYER, CARD_LAYER = STATE_FEATURES, STATE_FEATURES + WIDTH
POLICY_SHAPE = (2, CARD_LAYER + CARD_FEATURES, WIDTH)
# `run_net` in weights.py runs the other networks, with a row for each input and then one for each output.
COUNT_FEATURES, CONTRACT_FEATURES = HAND_FEATURES + len(CountInput), ContractInput.BIDS + TRICKS + 1
FOR_TRICKS, FOR_NIL = range(2)
"""The two plans that a hand can be drawn and counted for."""
COUNTS_SHAPE = (2, COUNT_FEATURES + 1, WIDTH)
"""By plan: the tricks that a fresh hand takes, and the log odds that it makes a nil."""
DRAW_SHAPE = (2, 2, OFFER_FEATURES + 1, WIDTH)
"""By plan: the mean of those numbers after a keep and a refusal, and what keeping gains."""
CONTRACTS_SHAPE = (2 * CONTRACT_FEATURES + TRICKS + 1, WIDTH)

KIND_COUNTS = tuple(halves / 2 for halves in range(3, 25))
KIND_NILS = (0.2, 0.35, 0.5, 0.65, 0.8, 0.95)
"""The kinds of fresh hand: one for each of these counts, then one for each of these chances of a nil."""
KINDS = len(KIND_COUNTS) + len(KIND_NILS)
MEETINGS_SHAPE = (2, KINDS, KINDS)
KEEPS_SHAPE = (len(Deck), 2, PLACES)
FOR_MATCH, GREEDY = range(2)
"""The styles of opponent: one plays for the match, and the other takes every trick, whatever the bags."""
HORIZON, CONTINUATIONS = 10, 2048
CONTINUATIONS_SHAPE = (2, HORIZON, CONTINUATIONS, 3)

_INPUTS = [
    list(inputs._fields)
    for inputs in (HandInput, StateInput, CardInput, OfferInput, CountInput, ContractInput)
]
LAYOUT_HASH = sha256(repr((_INPUTS, POLICY_SHAPE, KIND_COUNTS, KIND_NILS)).encode()).hexdigest()[:16]
