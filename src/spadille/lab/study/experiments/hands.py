"""Whole hands between two `strong` bots."""

from functools import partial

from spadille.bots.bot import Bot
from spadille.game.actions import REFUSE
from spadille.game.cards import QUEEN, SPADES, SUITS, Card, Deck
from spadille.game.hand import RACE, Hand
from spadille.game.match import Match
from spadille.game.rules import Rules
from spadille.game.scoring import made
from spadille.game.stock import new_stock
from spadille.game.tricks import TRICKS, tricks_of
from spadille.lab.study.experiments import four_players
from spadille.lab.study.experiments.counting import bid_under, count_halves
from spadille.lab.study.open_hand import open_tricks
from spadille.lab.study.playing import (
    DUEL,
    HONEYMOON,
    Notes,
    cards_drawn,
    dealt,
    finish,
    grabbing,
    margin,
    steps,
    usual,
    with_allowance,
)

_LAST_FOUR = 4


def for_tricks(seed: int) -> Notes:
    """Both play for every trick: how many they take, which honours take them, and how well they can count."""
    hand = finish(dealt(seed), (grabbing, grabbing))
    for tricks in range(TRICKS + 1):
        yield f"takes {tricks}", hand.tricks.count(tricks) / 2
    yield "takes 6 or 7", hand.tricks[0] in (6, 7)
    yield "takes 5 or 8", hand.tricks[0] in (5, 8)
    yield from honours_in(hand)
    for cards, best in four_players.tricks(hand.stock):
        yield from _honours(cards, best, DUEL.deck)
    for seat in (0, 1):
        yield from _counts(hand, seat)


def honours_in(hand: Hand) -> Notes:
    for trick in tricks_of(hand.plays, hand.first, hand.rules.deck):
        assert trick.reply
        best = trick.lead if trick.winner == trick.leader else trick.reply
        yield from _honours([trick.lead, trick.reply], best, hand.rules.deck)


def _honours(trick: list[Card], best: Card, deck: Deck) -> Notes:
    for card in trick:
        if deck.rank_of[card] >= QUEEN:
            yield f"{card if deck.suit_of[card] == SPADES else card[0]} wins of {len(trick)}", card == best


def _counts(hand: Hand, seat: int) -> Notes:
    cards, tricks, deck = cards_drawn(hand, seat), hand.tricks[seat], hand.rules.deck
    count = count_halves(cards, hand.discards[seat], deck)
    refused = [draw.thrown for draw in hand.draws(seat) if draw.choice == REFUSE]
    yield f"tricks on a count of {count:g}", tricks
    yield "count within one", abs(count - tricks) <= 1
    yield "count's bid is there", tricks >= bid_under(count)
    yield "error of halves", abs(count - tricks)
    yield "error of par", abs(TRICKS / 2 - tricks)
    yield "count less tricks", count - tricks
    yield "error of halves, discard unseen", abs(count_halves(cards, with_allowance(refused), deck) - tricks)


def seats(seed: int) -> Notes:
    """The same two hands, with seat 0 first and then second."""
    stock = new_stock(seed, 1, DUEL.deck)
    # Exchanging the turns in pairs offers each seat the same cards when the other goes first.
    stocks = stock, tuple(stock[place ^ 2] for place in range(len(stock)))

    def both_ways(rules: Rules, player: Bot) -> list[Hand]:
        matches = (Match.new(rules, first=first).deal(stocks[first]) for first in (0, 1))
        return [finish(match, (player, player)) for match in matches]

    first, second = both_ways(DUEL, grabbing)
    yield "lead, hidden", first.tricks[0] - second.tricks[0]
    tricks = partial(open_tricks, cards_drawn(first, 0), cards_drawn(first, 1))
    yield "lead, open", tricks(on_lead=True) - tricks(on_lead=False)
    leading, following = (tricks(on_lead=on_lead, broken=True) for on_lead in (True, False))
    yield "lead, open, spades free", leading - following
    yield "second wins the open race", ((leading < RACE) + (following >= RACE)) / 2

    first, second = both_ways(DUEL, usual)
    yield "second's lead in points", (margin(second) - margin(first)) / 2
    for hand in both_ways(HONEYMOON, usual):
        yield "second wins the race", hand.tricks[hand.first] < RACE


def endings(seed: int) -> Notes:
    """A Duel hand, looked at just before tricks seven and ten."""
    *positions, after = steps(dealt(seed), (usual, usual))
    leads = [match.hand for match in positions if match.hand and match.phase == "play" and not match.hand.led]
    seventh, tenth, end = leads[6], leads[9], after.results[-1].hand
    yield "both void", all(any(not DUEL.deck.in_suit(held, suit) for suit in SUITS) for held in seventh.held)

    spades = [len(DUEL.deck.in_suit(held, SPADES)) for held in tenth.held]
    yield "both hold spades", all(spades)
    if spades[0] == spades[1]:
        return
    longer = spades.index(max(spades))
    yield "last four, with more spades", end.tricks[longer] - tenth.tricks[longer]
    for seat, bid in enumerate(end.bids):
        if bid and 0 < bid - tenth.tricks[seat] <= _LAST_FOUR:
            length = "more" if seat == longer else "fewer"
            yield f"open contract fails, with {length}", not made(bid, end.tricks[seat])
