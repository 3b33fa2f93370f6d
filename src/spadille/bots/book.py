"""`book`: the traditional advice, with no search. It remembers the cards, as a careful player does."""

from collections.abc import Iterable

from spadille.bots.bot import bid_for
from spadille.game.actions import KEEP, REFUSE, Action
from spadille.game.cards import ACE, JACK, KING, QUEEN, SPADES, SUITS, Card, Deck
from spadille.game.tricks import TRICKS, beats
from spadille.game.view import View

_SIDE_HONOURS = {ACE: 0.8, KING: 0.55, QUEEN: 0.25}
# A trick short costs the whole bid, and a trick over only a bag.
_CAUTION = 0.7
# What a discard adds to the count, on average over the deck.
_UNSEEN_DISCARD = 0.135


def choose(view: View, seed: int) -> Action:
    if view.offer:
        return KEEP if worth_keeping(view.offer, view.hand, view.rules.deck) else REFUSE
    return bid(view) if view.phase == "bid" else play(view, wants_tricks(view))


def worth_keeping(offer: Card, hand: Iterable[Card], deck: Deck) -> bool:
    """Every spade, aces and kings, and a queen in a suit already held."""
    suit, rank = deck.suit_of[offer], deck.rank_of[offer]
    guarded = any(deck.suit_of[card] == suit for card in hand)
    return suit == SPADES or rank >= KING or (rank == QUEEN and guarded)


def count_tricks(hand: Iterable[Card], discards: Iterable[Card], deck: Deck) -> float:
    """The tricks that a hand should take. A good card thrown away is one that the opponent cannot hold."""
    tricks, suit_of, rank_of = -1.0, deck.suit_of, deck.rank_of
    for card in hand:
        spade = 1.5 if rank_of[card] >= JACK else 0.75
        tricks += spade if suit_of[card] == SPADES else _SIDE_HONOURS.get(rank_of[card], 0)
    for card in discards:
        tricks += 0.4 if suit_of[card] == SPADES else 0.3 if rank_of[card] >= KING else 0
    return tricks


def bid(view: View) -> Action:
    tricks = count_tricks(view.hand, view.discards, view.rules.deck)
    if not view.rules.see_discard:
        tricks += _UNSEEN_DISCARD * view.draws[view.seat].count(KEEP)
    if theirs := view.bids[view.opponent]:
        tricks = 0.75 * tricks + 0.25 * (TRICKS - 0.5 - theirs)
    return bid_for(view.rules, tricks - _CAUTION)


def wants_tricks(view: View) -> bool:
    """Win tricks for the contract, or to set the opponent. Otherwise they are only bags."""
    mine, theirs = view.bids[view.seat], view.bids[view.opponent]
    if mine is None or theirs is None:
        return True
    taken, given = view.tricks[view.seat], view.tricks[view.opponent]
    left, need, their_need = TRICKS - taken - given, mine - taken, theirs - given
    if mine == taken == 0:
        return False
    if theirs == given == 0:
        # Duck, to break their nil, for as long as the contract can wait.
        return need > 0 and left - 2 <= need <= left
    can_be_set = 0 < their_need <= left <= their_need + 2
    return not view.rules.bags_hurt or can_be_set or need > _master_trumps(view)


def play(view: View, to_win: bool) -> Card:
    deck = view.rules.deck
    if view.led:
        return _reply(view.legal, view.led, to_win, deck)
    if to_win:
        return max(_best_lead(view, suit) for suit in SUITS if deck.in_suit(view.legal, suit))[1]
    return min(view.legal, key=lambda card: (_chance_to_win(view, card), deck.rank_of[card]))


def _reply(legal: tuple[Card, ...], led: Card, to_win: bool, deck: Deck) -> Card:
    """Win as cheaply as possible, or duck with the most dangerous card that can."""
    winners = [card for card in legal if beats(card, led, deck)]
    losers = [card for card in legal if card not in winners]
    if to_win:
        return min(winners or losers, key=deck.dearness)
    return max(losers or winners, key=deck.dearness)


def _outstanding(view: View, suit: str) -> list[Card]:
    """The cards of a suit that the opponent might hold."""
    return [] if suit in view.voids(view.opponent) else view.rules.deck.in_suit(view.unseen, suit)


def _above(card: Card, others: list[Card], deck: Deck) -> int:
    return sum(deck.rank_of[other] > deck.rank_of[card] for other in others)


def _master_trumps(view: View) -> int:
    deck, out = view.rules.deck, _outstanding(view, SPADES)
    return sum(not _above(card, out, deck) for card in deck.in_suit(view.hand, SPADES))


def _best_lead(view: View, suit: str) -> tuple[int, Card]:
    """The card to lead from a suit, and how much the book likes it."""
    deck = view.rules.deck
    mine, out = deck.in_suit(view.legal, suit), _outstanding(view, suit)
    top, low, above = mine[0], mine[-1], _above(mine[0], out, deck)
    if suit == SPADES:
        # Draw trumps only from strength.
        return (60, top) if not above and len(mine) >= len(out) > 0 else (-10, low if above else top)
    if suit in view.voids(view.opponent):
        # Make them spend a trump on a small card.
        return 20, low
    if not above:
        # Cash winners before they can be ruffed.
        return 50 - len(mine), top
    gap = _above(mine[1], out, deck) - above if len(mine) > 1 else None
    if gap == 0 and above <= 2:
        # Run connected honours.
        return 15 + len(mine), top
    # Work towards a void, but not away from a holding such as K-J.
    return 7 - len(mine) - 3 * (gap == above == 1), low


def _chance_to_win(view: View, card: Card) -> float:
    deck = view.rules.deck
    if out := _outstanding(view, deck.suit_of[card]):
        return 1 - _above(card, out, deck) / len(out)
    may_be_ruffed = deck.suit_of[card] != SPADES and _outstanding(view, SPADES)
    return 0.6 if may_be_ruffed else 2
