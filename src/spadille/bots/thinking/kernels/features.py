"""The inputs of the policy and of a hand's count, as inputs.py names them. None reads the other hand."""

import numpy as np

from spadille.bots.thinking.inputs import (
    COUNT_FEATURES,
    HAND_FEATURES,
    WIDTH,
    CardInput,
    CountInput,
    HandInput,
    StateInput,
)
from spadille.bots.thinking.kernels.position import GOOD_CARDS, NO_BID, PlayerState, Position
from spadille.game.hand import RACE
from spadille.game.tricks import TRICKS
from spadille.solver.bits import count as size
from spadille.solver.bits import lowest
from spadille.solver.masks import NO_CARD, PLACE, SPADE_MASK, SUIT_MASKS, SUIT_PLACES
from spadille.solver.tricks import is_spade, suit_of, wins
from spadille.system.arrays import Floats, Masks, Singles
from spadille.system.compiled import float_helper, kernel

_GOOD_CARD_ODDS = 5.0
"""How much likelier, in odds, the opponent is to hold an unseen good card than an unseen low one."""
_LOW = SUIT_PLACES + 1
"""Where the chances for low cards start in `odds`."""
_MOST_LOW = (SUIT_MASKS[1] & ~GOOD_CARDS).bit_count()
_POWERS = 4
"""How many numbers `_suit_power` gives."""

_ACE, _JACK_OF_SPADES = PLACE["AH"] - SUIT_PLACES, PLACE["JS"]


@float_helper
def guess_holdings(unseen: int, held: int, odds: Singles) -> None:
    """`odds[n]` gets the chance that the opponent lacks n given good cards. Low cards start at `_LOW`."""
    high, low = size(unseen & GOOD_CARDS), size(unseen & ~GOOD_CARDS)
    lacks_high = lacks_low = 0.0
    if held < high + low:
        # With odds x for a low card and 5x for a good one, the chances must add up to the cards held.
        a = _GOOD_CARD_ODDS * (high + low - held)
        b = _GOOD_CARD_ODDS * (high - held) + low - held
        x = (np.sqrt(b * b + 4 * a * held) - b) / (2 * a)
        lacks_high, lacks_low = 1 / (1 + _GOOD_CARD_ODDS * x), 1 / (1 + x)
    odds[0] = odds[_LOW] = 1
    for count in range(1, SUIT_PLACES + 1):
        odds[count] = odds[count - 1] * lacks_high
    for count in range(1, _MOST_LOW + 1):
        odds[_LOW + count] = odds[_LOW + count - 1] * lacks_low


@float_helper
def _expected(cards: int, odds: Singles) -> float:
    """How many of these the other hand holds, on average."""
    return size(cards & GOOD_CARDS) * (1 - odds[1]) + size(cards & ~GOOD_CARDS) * (1 - odds[_LOW + 1])  # type: ignore[no-any-return]


@float_helper
def _none(cards: int, odds: Singles) -> float:
    """The chance that it holds none of these, which are of one suit."""
    return odds[size(cards & GOOD_CARDS)] * odds[_LOW + size(cards & ~GOOD_CARDS)]  # type: ignore[no-any-return]


@float_helper
def _promotion(higher: int, their_higher: float) -> float:
    """The chance that a card comes to win, with so many of its suit above it in each hand."""
    return min(1.0, max(0.0, 1 + 0.25 * higher - 0.5 * their_higher))


@float_helper
def _suit_power(mine: int, out: int, odds: Singles) -> tuple[float, float, float, float]:
    """One suit's masters, exits, promotions and height, as inputs.py defines them."""
    masters = exits = promoted = height = 0.0
    total = _expected(out, odds)
    while mine:
        card = mine & -mine
        mine ^= card
        above = _expected(out & -card, odds)
        masters += _none(out & -card, odds)
        exits += _none(out & card - 1, odds) - _none(out, odds)
        promoted += _promotion(size(mine), above)
        height += total - 2 * above
    return masters, exits, promoted, height / (total + 0.5)


@float_helper
def describe_hand(
    player: PlayerState, their_keeps: int, odds: Singles, suits: Singles, out: Singles
) -> float:
    """Fill in each HandInput, and return a rough count of tricks. `suits` gets each suit's power."""
    hand, unseen = player.hand, player.unseen
    trumps, their_trumps = size(hand & SPADE_MASK), _expected(unseen & SPADE_MASK, odds)
    masters, exits, promoted, height = _suit_power(hand & SPADE_MASK, unseen & SPADE_MASK, odds)
    suits[0], suits[1], suits[2], suits[3] = masters, exits, promoted, height
    for place in range(HandInput.SIDE_MASTERS, HAND_FEATURES):
        out[place] = 0
    out[HandInput.BIAS] = 1
    out[HandInput.CARDS] = size(hand) / 8
    out[HandInput.TRUMPS] = trumps / 3
    out[HandInput.THEIR_TRUMPS] = their_trumps / 3
    out[HandInput.THEY_LACK_TRUMPS] = _none(unseen & SPADE_MASK, odds)
    out[HandInput.TRUMP_MASTERS] = masters / 2
    out[HandInput.TRUMP_EXITS] = exits
    out[HandInput.TRUMP_PROMOTIONS] = promoted / 2
    out[HandInput.TRUMP_HEIGHT] = height / 2
    for suit in range(1, 4):
        side, at = SPADE_MASK << SUIT_PLACES * suit, _POWERS * suit
        mine, theirs = hand & side, unseen & side
        masters, exits, promoted, height = _suit_power(mine, theirs, odds)
        suits[at], suits[at + 1], suits[at + 2], suits[at + 3] = masters, exits, promoted, height
        longer = size(mine) - _expected(theirs, odds)
        out[HandInput.SIDE_MASTERS] += masters / 2
        out[HandInput.SIDE_EXITS] += exits / 2
        out[HandInput.SIDE_PROMOTIONS] += promoted / 3
        out[HandInput.SIDE_HEIGHT] += height / 3
        out[HandInput.LONG_CARDS] += max(0.0, longer) / 3
        out[HandInput.RUFFS] += min(max(0.0, -longer), trumps) / 3
        out[HandInput.VOIDS] += mine == 0
        out[HandInput.CARDS_IN_THEIR_VOIDS] += _none(theirs, odds) * min(size(mine), 2)
    out[HandInput.THEIR_EXTRA_KEEPS] = (their_keeps - 0.55 * size(unseen & GOOD_CARDS)) / 2
    out[HandInput.TRUMP_SURPLUS] = min(2.0, max(-2.0, trumps - their_trumps)) / 2
    out[HandInput.TRUMP_ROUNDS] = min(trumps, their_trumps) / 3
    trump_height, side_height = out[HandInput.TRUMP_HEIGHT], out[HandInput.SIDE_HEIGHT]
    return size(hand) / 2 + 0.55 * (trumps - their_trumps) + 0.8 * trump_height + 1.2 * side_height  # type: ignore[no-any-return]


@float_helper
def _gain(payoff: Floats, tricks: int, scale: float) -> float:
    """What one more trick is worth. The square root stops a contract's value from swamping a bag's."""
    if not 0 <= tricks < len(payoff) - 1:
        return 0.0
    step = (payoff[tricks + 1] - payoff[tricks]) * scale
    return np.copysign(np.sqrt(abs(step)), step)  # type: ignore[no-any-return]


@float_helper
def describe_state(position: Position, by_total: Floats, odds: Singles, suits: Singles, out: Singles) -> None:
    """Fill in each HandInput and StateInput, for a mover who gets `by_total[t]` for ending on t tricks."""
    mover, other, led, broken = position
    count = describe_hand(mover, other.keeps, odds, suits, out)
    left = size(mover.hand)
    payoff = by_total[mover.taken : mover.taken + left + 1]
    gains = losses = 0.0
    for tricks in range(left):
        gains += max(0.0, payoff[tricks + 1] - payoff[tricks])
        losses += max(0.0, payoff[tricks] - payoff[tricks + 1])
    scale = 1 / (gains + losses + 1e-300)
    racing = mover.bid == NO_BID
    need = (RACE if racing else mover.bid) - mover.taken
    their_need = (RACE if racing else other.bid) - other.taken
    out[StateInput.BROKEN] = broken
    out[StateInput.RACING] = racing
    out[StateInput.NEED] = max(0, need) / 4
    out[StateInput.THEIR_NEED] = max(0, their_need) / 4
    out[StateInput.MADE] = need <= 0
    out[StateInput.THEY_MADE] = their_need <= 0
    out[StateInput.NIL_ALIVE] = mover.bid == mover.taken == 0
    out[StateInput.THEIR_NIL_ALIVE] = other.bid == other.taken == 0
    out[StateInput.SURPLUS] = min(2.0, max(-2.0, (count - need) / 2))
    out[StateInput.THEIR_SURPLUS] = min(2.0, max(-2.0, (left - count - their_need) / 2))
    out[StateInput.SHARE_OF_LOSSES] = losses * scale
    out[StateInput.GAIN_OF_MAKING] = _gain(payoff, need - 1, scale)
    out[StateInput.GAIN_AFTER_MAKING] = _gain(payoff, need, scale)
    out[StateInput.GAIN_BEFORE_SETTING] = _gain(payoff, left - their_need - 1, scale)
    out[StateInput.GAIN_OF_SETTING] = _gain(payoff, left - their_need, scale)
    for tricks in range(3):
        out[StateInput.GAIN_OF_FIRST + tricks] = _gain(payoff, tricks, scale)
        out[StateInput.GAIN_OF_LAST + tricks] = _gain(payoff, left - 1 - tricks, scale)
    whole = int(np.floor(count))
    below = _gain(payoff, whole - 4, scale)
    for offset in range(7):
        above = _gain(payoff, whole - 3 + offset, scale)
        out[StateInput.GAIN_3_UNDER_COUNT + offset] = below + (count - whole) * (above - below)
        below = above
    out[StateInput.SPARE_TRICKS] = min(4, left - max(0, need) - max(0, their_need)) / 2
    out[StateInput.SPADE_LED] = led != NO_CARD and is_spade(led)
    out[StateInput.CANNOT_FOLLOW] = led != NO_CARD and mover.hand & suit_of(led) == 0
    out[StateInput.THEIR_CARDS_IN_LED_SUIT] = (
        0 if led == NO_CARD else _expected(mover.unseen & suit_of(led), odds) / 2
    )


@float_helper
def describe_card(position: Position, card: int, odds: Singles, suits: Singles, out: Singles) -> None:
    """Fill in each CardInput. `suits` is as `describe_hand` left it."""
    mover, _, led, _ = position
    bit, mine, theirs = 1 << card, mover.hand & suit_of(card), mover.unseen & suit_of(card)
    above, below = mine & -2 * bit, mine & bit - 1
    # Without this card, each one below it has one fewer to draw the opponent's higher cards.
    lost, next_below, rest = _promotion(size(above), _expected(theirs & -bit, odds)), 0, below
    while rest:
        next_below = rest & -rest
        rest ^= next_below
        higher, their_higher = size(above | rest), _expected(theirs & -next_below, odds)
        lost += _promotion(higher + 1, their_higher) - _promotion(higher, their_higher)
    next_out = theirs & -bit & -(theirs & -bit)
    void, no_trumps = _none(theirs, odds), _none(mover.unseen & SPADE_MASK, odds)
    at = _POWERS * (card // SUIT_PLACES)
    masters, exits, promoted, height = suits[at], suits[at + 1], suits[at + 2], suits[at + 3]
    ruffed = 0.0 if is_spade(card) else void * (1 - no_trumps)
    out[CardInput.BIAS] = 1
    out[CardInput.TRUMP] = is_spade(card)
    out[CardInput.RUFFED_OR_WINS] = ruffed if led == NO_CARD else wins(card, led)
    out[CardInput.NONE_HIGHER] = _none(theirs & -bit, odds)
    out[CardInput.NONE_LOWER] = _none(theirs & bit - 1, odds)
    out[CardInput.THEY_ARE_VOID] = void
    out[CardInput.THEIR_HIGHER] = _expected(theirs & -bit, odds) / 2
    out[CardInput.THEIR_LOWER] = _expected(theirs & bit - 1, odds) / 2
    out[CardInput.MY_HIGHER] = size(above) / 2
    out[CardInput.MY_LOWER] = size(below) / 2
    out[CardInput.LOWEST] = below == 0
    out[CardInput.SINGLETON] = mine == bit
    out[CardInput.LENGTH_SURPLUS] = (size(mine) - _expected(theirs, odds)) / 2
    out[CardInput.TOUCHES_ABOVE] = _none(theirs & (above & -above) - bit, odds) if above else 0
    out[CardInput.TOUCHES_BELOW] = _none(theirs & bit - next_below, odds) if below else 0
    out[CardInput.IN_TOP_SEQUENCE] = mine & -next_out == 0
    out[CardInput.LOWEST_IS_EXIT] = _none(theirs & (mine & -mine) - 1, odds)
    out[CardInput.SUIT_MASTERS] = masters / 2
    out[CardInput.SUIT_EXITS] = exits
    out[CardInput.SUIT_PROMOTIONS] = promoted / 2
    out[CardInput.SUIT_HEIGHT] = height / 2
    out[CardInput.MASTERS_LEFT] = (masters - _none(theirs & -bit, odds)) / 2
    out[CardInput.EXITS_LOST] = _none(theirs & bit - 1, odds) - void
    out[CardInput.PROMOTIONS_LOST] = lost
    out[CardInput.TRUMPS] = size(mover.hand & SPADE_MASK) / 3
    out[CardInput.THEIR_TRUMPS] = _expected(mover.unseen & SPADE_MASK, odds) / 3
    out[CardInput.THEY_LACK_TRUMPS] = no_trumps
    out[CardInput.CARDS] = size(mover.hand) / 8
    out[CardInput.DOUBLETON] = size(mine) == 2
    out[CardInput.THEY_ARE_SHORT] = _expected(theirs, odds) < 1.5
    if led == NO_CARD:
        out[CardInput.SEQUENCE_OR_LOWER_WILL_DO] = size(mine & next_out - 1 & -bit) > 1
        out[CardInput.SURE_LOSER_OR_HIGHER_WILL_DO] = lowest(theirs | 1 << 62) > card
    else:
        won = wins(card, led)
        out[CardInput.SEQUENCE_OR_LOWER_WILL_DO] = below != 0 and wins(lowest(next_below), led) == won
        out[CardInput.SURE_LOSER_OR_HIGHER_WILL_DO] = above != 0 and wins(lowest(above), led) == won


@float_helper
def _danger(mine: int, out: int) -> float:
    """Each card, from the lowest, can be led under by the unseen cards below it. Lower ones shield it."""
    danger, shields = 0.0, 0
    while mine:
        danger += max(0.0, 0.5 * size(out & (mine & -mine) - 1) - shields)
        mine, shields = mine & mine - 1, shields + 1
    return danger / 3


@float_helper
def _describe_suits(hand: int, unseen: int, out: Singles) -> None:
    shortest, longest = TRICKS, 0
    for suit in range(1, 4):
        mine = hand >> SUIT_PLACES * suit & SPADE_MASK
        shortest, longest = min(shortest, size(mine)), max(longest, size(mine))
        for below in range(3):
            out[CountInput.ACES + below] += (mine >> _ACE - below & 1) * (size(mine) > below) / 2
        danger = _danger(mine, unseen >> SUIT_PLACES * suit)
        out[CountInput.SIDE_DANGER] += danger / 2
        out[CountInput.WORST_DANGER] = max(out[CountInput.WORST_DANGER], danger)
    out[CountInput.SHORTEST], out[CountInput.LONGEST] = shortest / 2, longest / 2 - 2
    out[CountInput.SPADE_DANGER] = _danger(hand & SPADE_MASK, unseen)
    out[CountInput.HIGH_SPADES] = size((hand & SPADE_MASK) >> _JACK_OF_SPADES) / 2


@kernel()
def describe_hands(hands: Masks, unseen: Masks, their_keeps: Masks) -> tuple[Singles, Floats]:
    """Each hand's HandInputs and CountInputs, and a rough count of its tricks."""
    inputs, rough = np.zeros((len(hands), COUNT_FEATURES), np.float32), np.zeros(len(hands))
    odds, suits = np.zeros(WIDTH, np.float32), np.zeros(WIDTH, np.float32)
    for n in range(len(hands)):
        guess_holdings(unseen[n], TRICKS, odds)
        player = PlayerState(0, hands[n], unseen[n], NO_BID, 0, 0)
        rough[n] = describe_hand(player, their_keeps[n], odds, suits, inputs[n])
        _describe_suits(hands[n], unseen[n], inputs[n])
    return inputs, rough
