"""A count of tricks that a person can do at the table."""

from collections.abc import Sequence
from math import ceil

from spadille.bots.bot import bid_for
from spadille.game.actions import Action
from spadille.game.cards import KING, SPADES, Card, Deck
from spadille.game.rules import Rules
from spadille.game.view import View
from spadille.lab.study.playing import DUEL, usual


def count_halves(hand: Sequence[Card], discards: Sequence[Card], deck: Deck) -> float:
    """Half for each spade, ace and king seen, held or thrown. One more for each top-four spade held."""
    seen = sum(deck.suit_of[card] == SPADES or deck.rank_of[card] >= KING for card in (*hand, *discards))
    return seen / 2 + sum(card in hand for card in deck.in_suit(deck.cards, SPADES)[:4])


def bid_under(count: float, rules: Rules = DUEL) -> int:
    """The whole number just below the count, or the legal bid nearest to it."""
    return int(bid_for(rules, ceil(count) - 1))


def counting_halves(view: View) -> Action:
    if view.phase == "bid":
        return str(bid_under(count_halves(view.hand, view.discards, view.rules.deck), view.rules))
    return usual(view)
