"""Four-player Spades, for comparison: two partnerships, the whole deck dealt, and every trick wanted.

The players follow the habits of whist. They remember what has been played, and cannot see each other's cards.
"""

from collections.abc import Iterator

from spadille.game.cards import SPADES, Card
from spadille.game.stock import Stock
from spadille.game.tricks import TRICKS, beats, playable
from spadille.lab.study.playing import DUEL

_DECK = DUEL.deck


def tricks(stock: Stock) -> Iterator[tuple[list[Card], Card]]:
    """The four cards of each trick, and the one that won."""
    hands, unplayed = [list(stock[seat::4]) for seat in range(4)], set(stock)
    leader, broken = 0, False
    for _ in range(TRICKS):
        trick: list[Card] = []
        for place in range(4):
            hand = hands[(leader + place) % 4]
            legal = playable(tuple(hand), trick[0] if trick else None, broken, _DECK)
            hidden = unplayed.difference(hand)
            card = _follow(legal, trick, hidden) if trick else _lead(legal, hidden)
            hand.remove(card)
            unplayed.remove(card)
            trick.append(card)
            broken = broken or _DECK.suit_of[card] == SPADES
        leader = (leader + trick.index(_best(trick))) % 4
        yield trick, _best(trick)


def _best(trick: list[Card]) -> Card:
    best = trick[0]
    for card in trick[1:]:
        best = card if beats(card, best, _DECK) else best
    return best


def _is_master(card: Card, hidden: set[Card]) -> bool:
    return not _DECK.higher(card, hidden)


def _lead(legal: tuple[Card, ...], hidden: set[Card]) -> Card:
    """Cash a master, or lead low from the shortest side suit."""

    def preference(card: Card) -> tuple[bool, bool, int, int]:
        length = len(_DECK.in_suit(legal, _DECK.suit_of[card]))
        return _is_master(card, hidden), _DECK.suit_of[card] != SPADES, -length, -_DECK.rank_of[card]

    return max(legal, key=preference)


def _follow(legal: tuple[Card, ...], trick: list[Card], hidden: set[Card]) -> Card:
    """Second hand low, third hand high, last hand cheaply; and leave the partner's sure trick alone."""
    best, last = _best(trick), len(trick) == 3
    winners = sorted((card for card in legal if beats(card, best, _DECK)), key=_DECK.dearness)
    lowest = min(legal, key=_DECK.dearness)
    partner_is_winning = len(trick) > 1 and best == trick[-2]
    if not winners or (partner_is_winning and (last or _is_master(best, hidden))):
        return lowest
    if last or _DECK.suit_of[winners[0]] != _DECK.suit_of[trick[0]]:
        return winners[0]
    masters = [card for card in winners if _is_master(card, hidden)]
    return masters[0] if masters else winners[-1] if len(trick) == 2 else lowest
