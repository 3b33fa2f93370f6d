"""What a player notices before choosing a card. Nothing here reads the other player's hand."""

import numpy as np

from spadille.search.arrays import Floats, Singles
from spadille.search.bits import count as size
from spadille.search.bits import lowest
from spadille.search.masks import NO_CARD
from spadille.search.position import KEEPERS, NO_BID, SPADES, SUIT, Player, Position, suit_of, wins
from spadille.search.vectors import light

HAND_FEATURES, TABLE_FEATURES, CARD_FEATURES = 20, 52, 32
"""The table's features begin with the hand's."""

_KEEPER_ODDS = 5.0
"""How much likelier, in odds, an unseen keeper is to be in the other hand than an unseen low card."""


@light
def guess_holdings(unseen: int, held: int, odds: Singles) -> None:
    """Fill `odds` with the chances that the other hand lacks 0, 1, 2... given keepers, then low cards."""
    high, low = size(unseen & KEEPERS), size(unseen & ~KEEPERS)
    lacks_high = lacks_low = 0.0
    if held < high + low:
        # With odds x for a low card and 5x for a keeper, the chances must add up to the cards held.
        a = _KEEPER_ODDS * (high + low - held)
        b = _KEEPER_ODDS * (high - held) + low - held
        x = (np.sqrt(b * b + 4 * a * held) - b) / (2 * a)
        lacks_high, lacks_low = 1 / (1 + _KEEPER_ODDS * x), 1 / (1 + x)
    odds[0] = odds[16] = 1
    for count in range(1, 14):
        odds[count] = odds[count - 1] * lacks_high
        odds[16 + count] = odds[15 + count] * lacks_low


@light
def _expected(cards: int, odds: Singles) -> float:
    """How many of these the other hand holds, on average."""
    return size(cards & KEEPERS) * (1 - odds[1]) + size(cards & ~KEEPERS) * (1 - odds[17])  # type: ignore[no-any-return]


@light
def _none(cards: int, odds: Singles) -> float:
    """The chance that it holds none of these, which are of one suit."""
    return odds[size(cards & KEEPERS)] * odds[16 + size(cards & ~KEEPERS)]  # type: ignore[no-any-return]


@light
def _suit_power(mine: int, out: int, odds: Singles) -> tuple[float, float, float, float]:
    """In one suit: the cards that cannot be beaten, cannot be ducked, or will come good; and their height."""
    masters = exits = promoted = height = 0.0
    total = _expected(out, odds)
    while mine:
        card = mine & -mine
        mine ^= card
        above = _expected(out & -card, odds)
        masters += _none(out & -card, odds)
        exits += _none(out & card - 1, odds) - _none(out, odds)
        promoted += min(1.0, max(0.0, 1 + 0.25 * size(mine) - 0.5 * above))
        height += (total - 2 * above) / (total + 0.5)
    return masters, exits, promoted, height


@light
def describe_hand(player: Player, their_keeps: int, odds: Singles, out: Singles) -> float:
    """Fill in the HAND_FEATURES, and return a rough count of tricks."""
    hand, unseen = player.hand, player.unseen
    trumps, their_trumps = size(hand & SPADES), _expected(unseen & SPADES, odds)
    masters, exits, promoted, height = _suit_power(hand & SPADES, unseen & SPADES, odds)
    for place in range(9, HAND_FEATURES):
        out[place] = 0
    out[0] = 1
    out[1] = size(hand) / 8
    out[2] = trumps / 3
    out[3] = their_trumps / 3
    out[4] = _none(unseen & SPADES, odds)
    out[5] = masters / 2
    out[6] = exits
    out[7] = promoted / 2
    out[8] = height / 2
    for start in range(13, 52, 13):
        mine, theirs = hand & SUIT << start, unseen & SUIT << start
        masters, exits, promoted, height = _suit_power(mine, theirs, odds)
        longer = size(mine) - _expected(theirs, odds)
        out[9] += masters / 2
        out[10] += exits / 2
        out[11] += promoted / 3
        out[12] += height / 3
        out[13] += max(0.0, longer) / 3
        out[14] += min(max(0.0, -longer), trumps) / 3
        out[15] += mine == 0
        out[16] += _none(theirs, odds) * min(size(mine), 2)
    out[17] = (their_keeps - 0.55 * size(unseen & KEEPERS)) / 2
    out[18] = min(2.0, max(-2.0, trumps - their_trumps)) / 2
    out[19] = min(trumps, their_trumps) / 3
    return size(hand) / 2 + 0.55 * (trumps - their_trumps) + 0.8 * out[8] + 1.2 * out[12]  # type: ignore[no-any-return]


@light
def _step(payoff: Floats, tricks: int, scale: float) -> float:
    """What one trick more than `tricks` is worth. The root keeps a bag in sight beside a contract."""
    if not 0 <= tricks < len(payoff) - 1:
        return 0.0
    step = (payoff[tricks + 1] - payoff[tricks]) * scale
    return np.copysign(np.sqrt(abs(step)), step)  # type: ignore[no-any-return]


@light
def describe_table(position: Position, by_total: Floats, odds: Singles, out: Singles) -> None:
    """Fill in the TABLE_FEATURES, for a mover who gets `by_total[t]` for ending on t tricks."""
    mover, other, led, broken = position
    count = describe_hand(mover, other.keeps, odds, out)
    left = size(mover.hand)
    payoff = by_total[mover.taken : mover.taken + left + 1]
    gains = losses = 0.0
    for tricks in range(left):
        gains += max(0.0, payoff[tricks + 1] - payoff[tricks])
        losses += max(0.0, payoff[tricks] - payoff[tricks + 1])
    scale = 1 / (gains + losses + 1e-300)
    racing = mover.bid == NO_BID
    need, their_need = (7 if racing else mover.bid) - mover.taken, (7 if racing else other.bid) - other.taken
    out[20] = broken
    out[21] = racing
    out[22] = max(0, need) / 4
    out[23] = max(0, their_need) / 4
    out[24] = need <= 0
    out[25] = their_need <= 0
    out[26] = mover.bid == mover.taken == 0
    out[27] = other.bid == other.taken == 0
    out[28] = min(2.0, max(-2.0, (count - need) / 2))
    out[29] = min(2.0, max(-2.0, (left - count - their_need) / 2))
    out[30] = losses * scale
    out[31] = _step(payoff, need - 1, scale)
    out[32] = _step(payoff, need, scale)
    out[33] = _step(payoff, left - their_need - 1, scale)
    out[34] = _step(payoff, left - their_need, scale)
    for tricks in range(3):
        out[35 + tricks] = _step(payoff, tricks, scale)
        out[38 + tricks] = _step(payoff, left - 1 - tricks, scale)
    whole = int(np.floor(count))
    below = _step(payoff, whole - 4, scale)
    for offset in range(7):
        above = _step(payoff, whole - 3 + offset, scale)
        out[41 + offset] = below + (count - whole) * (above - below)
        below = above
    out[48] = min(4, left - max(0, need) - max(0, their_need)) / 2
    out[49] = 0 <= led < 13
    out[50] = led != NO_CARD and mover.hand & suit_of(led) == 0
    out[51] = 0 if led == NO_CARD else _expected(mover.unseen & suit_of(led), odds) / 2


@light
def describe_card(position: Position, card: int, odds: Singles, out: Singles) -> None:
    """Fill in the CARD_FEATURES."""
    mover, _, led, _ = position
    bit, mine, theirs = 1 << card, mover.hand & suit_of(card), mover.unseen & suit_of(card)
    above, below = mine & -2 * bit, mine & bit - 1
    next_below = below
    while next_below & next_below - 1:
        next_below &= next_below - 1
    next_out = theirs & -bit & -(theirs & -bit)
    void, no_trumps = _none(theirs, odds), _none(mover.unseen & SPADES, odds)
    masters, exits, promoted, height = _suit_power(mine, theirs, odds)
    masters_left, exits_left, promoted_left, _ = _suit_power(mine ^ bit, theirs, odds)
    ruffed = 0.0 if card < 13 else void * (1 - no_trumps)
    out[0] = 1
    out[1] = card < 13
    out[2] = ruffed if led == NO_CARD else wins(card, led)
    out[3] = _none(theirs & -bit, odds)
    out[4] = _none(theirs & bit - 1, odds)
    out[5] = void
    out[6] = _expected(theirs & -bit, odds) / 2
    out[7] = _expected(theirs & bit - 1, odds) / 2
    out[8] = size(above) / 2
    out[9] = size(below) / 2
    out[10] = below == 0
    out[11] = mine == bit
    out[12] = (size(mine) - _expected(theirs, odds)) / 2
    out[13] = _none(theirs & (above & -above) - bit, odds) if above else 0
    out[14] = _none(theirs & bit - next_below, odds) if below else 0
    out[15] = mine & -next_out == 0
    out[16] = _none(theirs & (mine & -mine) - 1, odds)
    out[17] = masters / 2
    out[18] = exits
    out[19] = promoted / 2
    out[20] = height / 2
    out[21] = masters_left / 2
    out[22] = exits - exits_left
    out[23] = promoted - promoted_left
    out[24] = size(mover.hand & SPADES) / 3
    out[25] = _expected(mover.unseen & SPADES, odds) / 3
    out[26] = no_trumps
    out[27] = size(mover.hand) / 8
    out[28] = size(mine) == 2
    out[29] = _expected(theirs, odds) < 1.5
    if led == NO_CARD:
        out[30] = size(mine & next_out - 1 & -bit) > 1
        out[31] = lowest(theirs | 1 << 60) > card
    else:
        same_result = below != 0 and wins(lowest(next_below), led) == wins(card, led)
        out[30] = same_result
        out[31] = above != 0 and wins(lowest(above), led) == wins(card, led)
