"""The players of the study, each `strong` with one habit changed, and how they get through a hand."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from spadille.bots import book, strong
from spadille.bots.bot import Bot, bid_for, net_points
from spadille.game.actions import KEEP, NIL, REFUSE, Action
from spadille.game.cards import SPADES, TEN, Card, Deck
from spadille.game.fields import Pair
from spadille.game.hand import Hand
from spadille.game.match import Match
from spadille.game.rules import Rules
from spadille.game.scoring import tally
from spadille.game.stock import Stock
from spadille.game.tricks import TRICKS
from spadille.game.view import View
from spadille.lab.study.policy import best_of

Notes = Iterator[tuple[str, float]]
"""What an experiment saw: values, each under a name."""

Keeps = Callable[[Card, Sequence[Card], Deck], bool]
"""A way to draw: is this offer kept, by a player who holds these cards?"""

DUEL, HONEYMOON = Rules.of("duel"), Rules.of("honeymoon")
_DISCARD_UNSEEN = Rules.of(see_discard=False)


def drawn(stock: Stock, place: int, keeps: Keeps = book.worth_keeping, deck: Deck = DUEL.deck) -> list[Card]:
    """The hand of whoever draws first (0) or second (1). Choices do not change what is offered later."""
    hand: list[Card] = []
    for offer, second in zip(stock[2 * place :: 4], stock[2 * place + 1 :: 4], strict=True):
        hand.append(offer if keeps(offer, hand, deck) else second)
    return hand


def steps(match: Match, bots: Pair[Bot]) -> Iterator[Match]:
    """Each position from this one to the last move of the hand, and then the match after it."""
    while (seat := match.turn) is not None:
        yield match
        match = match.apply(bots[seat](match.view()))
    yield match


def finish(match: Match, bots: Pair[Bot]) -> Hand:
    *_, after = steps(match, bots)
    return after.results[-1].hand


def cards_drawn(hand: Hand, seat: int) -> list[Card]:
    return [draw.taken for draw in hand.draws(seat)]


def dealt(seed: int, rules: Rules = DUEL) -> Match:
    """Seat 0 is first for an even seed, and second for an odd one."""
    return Match.new(rules, seed=seed, first=seed % 2).deal()


def usual(view: View) -> Action:
    return strong.choose(view, 0)


def grabbing(view: View) -> Action:
    """In a Duel, plays for every trick, bags or not."""
    return best_of(view, view.legal) if view.phase == "play" else usual(view)


def bolder(view: View) -> Action:
    return bid_for(view.rules, int(usual(view)) + 1) if view.phase == "bid" else usual(view)


def not_looking(view: View) -> Action:
    """Never sees the card that it discards after a keep."""
    turns = zip(view.discards, view.draws[view.seat], strict=True)
    refused = tuple(card for card, choice in turns if choice == REFUSE)
    return usual(replace(view, discards=refused, rules=_DISCARD_UNSEEN))


def with_allowance(refused: Sequence[Card]) -> tuple[Card, ...]:
    """The refused cards, and a small spade for every three unseen discards, which are worth about that."""
    return (*refused, *["2S"] * round((TRICKS - len(refused)) / 3))


def bidding_nil(view: View) -> Action:
    return NIL if NIL in view.legal else usual(view)


def drawing_for_nil(view: View) -> Action:
    """Keeps only small cards, and bids nil if the spades that slip in are few and low."""
    deck = view.rules.deck
    if view.offer:
        return KEEP if deck.suit_of[view.offer] != SPADES and deck.rank_of[view.offer] <= TEN else REFUSE
    return NIL if NIL in view.legal and looks_like_nil(view.hand, deck) else usual(view)


def looks_like_nil(hand: Sequence[Card], deck: Deck) -> bool:
    spades = deck.in_suit(hand, SPADES)
    return len(spades) <= 2 and all(deck.rank_of[card] <= TEN for card in spades)


def margin(hand: Hand, rules: Rules = DUEL) -> int:
    """Seat 0's points less seat 1's. A bag counts as its share of the penalty."""
    tallies = (
        tally(rules, hand.bids[seat] or 0, hand.tricks[seat], 0, hand.blind == seat) for seat in (0, 1)
    )
    mine, theirs = (net_points(rules, one) for one in tallies)
    return mine - theirs
