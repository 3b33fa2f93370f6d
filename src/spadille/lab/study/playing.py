"""How the study plays a hand: by `strong` with one habit changed, or perfectly with both hands open."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from math import ceil

import numpy as np

from spadille.bots import book, strong
from spadille.bots.bot import Bot, bid_for, net_points
from spadille.bots.thinking.belief import payoffs_of
from spadille.bots.thinking.kernels.policy import CHANCES, SCRATCH_SHAPE, card_chances
from spadille.bots.thinking.kernels.position import lowest_equal_of
from spadille.bots.thinking.kernels.worlds import BOT, Facts, current_position, facts_of, plays_of
from spadille.bots.thinking.weights import shipped_weights
from spadille.game.actions import KEEP, NIL, REFUSE, Action
from spadille.game.cards import KING, SPADES, STANDARD_DECK, TEN, Card, Deck
from spadille.game.fields import OTHER, Pair
from spadille.game.hand import Hand
from spadille.game.match import Match
from spadille.game.rules import Rules
from spadille.game.scoring import tally
from spadille.game.stock import Stock
from spadille.game.tricks import TRICKS
from spadille.game.view import View
from spadille.solver.bits import count, lowest
from spadille.solver.masks import NO_CARD, PLACE, bit_layout, mask_of
from spadille.solver.search import can_force, most_tricks
from spadille.solver.transpositions import new_table
from spadille.system.arrays import Floats, Masks, Singles
from spadille.system.compiled import kernel

Keeps = Callable[[Card, Sequence[Card], Deck], bool]
"""A way to draw: is this offer kept, by a player who holds these cards?"""

DUEL, HONEYMOON = Rules.of("duel"), Rules.of("honeymoon")
_DISCARD_UNSEEN = Rules.of(see_discard=False)

_EVERY_TRICK = np.arange(TRICKS + 1.0)

_TABLE = new_table()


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


def best_of(view: View, cards: Sequence[Card]) -> Card:
    """The policy's choice among some legal cards: for every trick, or in Honeymoon for the seventh."""
    if len(cards) == 1:
        return cards[0]
    layout, weights = bit_layout(view.rules.deck), shipped_weights()
    payoff = _EVERY_TRICK if view.rules.bidding else payoffs_of(view, view.bids, weights)[BOT]
    return layout.cards[_best(facts_of(view), plays_of(view), layout.mask_of(cards), payoff, weights.policy)]


@kernel()
def _best(facts: Facts, plays: Masks, cards: int, payoff: Floats, policy: Singles) -> int:
    position, scratch = (
        current_position(facts, np.zeros(3, np.int64), plays),
        np.zeros(SCRATCH_SHAPE, np.float32),
    )
    # The network has only ever been shown the lowest of a run of equals.
    options = 0
    while cards:
        options |= 1 << lowest_equal_of(position, lowest(cards))
        cards &= cards - 1
    card_chances(position, options, payoff, policy, scratch, 1.0)
    for _ in range(np.argmax(scratch[CHANCES, : count(options)])):
        options &= options - 1
    return lowest(options)


def open_tricks(
    mine: Iterable[Card],
    theirs: Iterable[Card],
    on_lead: bool,
    broken: bool = False,
    deck: Deck = STANDARD_DECK,
) -> int:
    """My tricks from 13 cards each."""
    if not on_lead:
        return TRICKS - open_tricks(theirs, mine, True, broken, deck)
    layout = bit_layout(deck)
    return most_tricks(layout.mask_of(mine), layout.mask_of(theirs), NO_CARD, broken, _TABLE)


def open_result(hand: Hand, seat: int) -> int:
    """The tricks that a seat ends with, if the rest of this hand is played open."""
    mover, led = hand.turn, PLACE[hand.led] if hand.led else NO_CARD
    more = most_tricks(mask_of(hand.held[mover]), mask_of(hand.held[OTHER[mover]]), led, hand.broken, _TABLE)
    total = hand.tricks[mover] + more
    return total if seat == mover else TRICKS - total


def nil_is_safe(mine: Iterable[Card], theirs: Iterable[Card], on_lead: bool) -> bool:
    """Can I lose every trick, whatever the opponent does?"""
    no_tricks, fewer_than_all = 1, (1 << TRICKS) - 1
    if on_lead:
        return can_force(mask_of(mine), mask_of(theirs), NO_CARD, False, no_tricks, _TABLE)
    return not can_force(mask_of(theirs), mask_of(mine), NO_CARD, False, fewer_than_all, _TABLE)
