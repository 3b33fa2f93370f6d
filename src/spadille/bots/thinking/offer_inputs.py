"""The inputs of the draw's networks, as inputs.py names them."""

from spadille.bots.thinking.inputs import OfferInput
from spadille.game.cards import RANKS, SUITS
from spadille.solver.masks import PLACE, SUIT_PLACES
from spadille.system.arrays import Singles

_TWOS = tuple(PLACE["2" + suit] for suit in SUITS)
_SIX, _NINE, _TEN, _JACK, _KING = map(RANKS.index, "69TJK")
"""Their heights above the two. A longer spade suit reaches below 0."""


def describe_offer(
    hand: int, unseen: int, offer: int, their_keeps: int, their_turns: int, out: Singles
) -> None:
    """Fill in each OfferInput of a row of zeros. A kernel calls this too, so it keeps to plain loops."""
    suit = offer // SUIT_PLACES
    height = offer - _TWOS[suit]
    turn = others = length = higher = 0
    shortest, longest = SUIT_PLACES, 0
    for other_suit in range(4):
        held = 0
        for card in range(SUIT_PLACES * other_suit, SUIT_PLACES * (other_suit + 1)):
            rank = card - _TWOS[other_suit]
            if unseen >> card & 1:
                others += 1
                if other_suit == 0:
                    out[OfferInput.UNSEEN_SPADES] += 1
                    out[OfferInput.UNSEEN_HIGH_SPADES] += rank >= _TEN
                elif rank >= _KING:
                    out[OfferInput.UNSEEN_ACES_AND_KINGS] += 1
                elif rank <= _SIX:
                    out[OfferInput.UNSEEN_LOW_CARDS] += 1
                if other_suit == suit:
                    higher += int(rank > height)
                    out[OfferInput.UNSEEN_LOWER] += (rank < height) / 6
            elif hand >> card & 1:
                if other_suit == 0:
                    band = 0 if rank >= _KING else 1 if rank >= _TEN else 2
                    out[OfferInput.HELD_TOP_SPADES + band] += (rank > _SIX) / 2
                elif rank >= _NINE:
                    out[OfferInput.HELD_MIDDLE_CARDS + max(0, rank - _JACK)] += 0.5
                    out[OfferInput.HELD_BARE_HIGH_CARDS] += (held == 0) / 2
                held += 1
                if other_suit == suit:
                    out[OfferInput.HELD_HIGHER if rank > height else OfferInput.HELD_LOWER] += 0.5
                    out[OfferInput.HELD_NEIGHBOURS] += abs(rank - height) == 1
                    out[OfferInput.HELD_ACE_AND_KING] += rank >= _KING
                    out[OfferInput.HELD_LOW_IN_SUIT] += (rank <= _SIX) / 2
        turn += held
        if other_suit == 0:
            out[OfferInput.HELD_SPADES] = held / 3
        if other_suit == suit:
            length = held
        elif other_suit > 0:
            shortest, longest = min(shortest, held), max(longest, held)
    # What a refusal would bring: the shares of some kinds of card among the unseen ones.
    out[OfferInput.UNSEEN_SPADES] = 8 * (out[OfferInput.UNSEEN_SPADES] / others - 0.25)
    out[OfferInput.UNSEEN_HIGH_SPADES] = 8 * (out[OfferInput.UNSEEN_HIGH_SPADES] / others - 0.1)
    out[OfferInput.UNSEEN_ACES_AND_KINGS] = 8 * (out[OfferInput.UNSEEN_ACES_AND_KINGS] / others - 0.12)
    out[OfferInput.UNSEEN_LOW_CARDS] = 8 * (out[OfferInput.UNSEEN_LOW_CARDS] / others - 0.28)
    out[OfferInput.UNSEEN_DISCARDS] = (others + 2 * turn - 51) / 4
    out[OfferInput.HELD_SPADES] -= turn / 8
    out[OfferInput.BIAS] = 1
    out[OfferInput.SPADE] = suit == 0
    out[OfferInput.TURN] = turn / 6 - 1
    out[OfferInput.THEIR_EXTRA_KEEPS] = (their_keeps - 0.42 * their_turns) / 2
    out[OfferInput.SHORTEST_OTHER_SUIT] = shortest - turn / 6
    out[OfferInput.LONGEST_OTHER_SUIT] = (longest - turn / 3) / 2
    out[OfferInput.LENGTH] = (length - turn / 5) / 2
    out[OfferInput.LATE_VOID] = turn / 6 * (length == 0)
    out[OfferInput.LATE_SINGLETON] = turn / 6 * (length == 1)
    out[OfferInput.UNSEEN_HIGHER] = higher / 6
    out[OfferInput.SPADE_RANK if suit == 0 else OfferInput.SIDE_RANK] = height / 6
    out[OfferInput.TOP_SPADE] = suit == 0 and height >= _KING
    out[OfferInput.HIGH_SPADE] = suit == 0 and height >= _TEN
    out[OfferInput.LENGTH_0 + min(length, 4)] = 1
    out[OfferInput.HIGHER_0 + min(higher, 5)] = 1
    out[OfferInput.SIDE_NINE_OR_LESS + max(0, height - _NINE)] = suit > 0
