"""Experiments on whole hands between two `strong` bots, and on four-player Spades for comparison."""

from collections.abc import Iterator
from functools import partial

from spadille.bots.bot import Bot
from spadille.game.actions import REFUSE
from spadille.game.cards import QUEEN, SPADES, SUITS, Card, Deck
from spadille.game.hand import RACE, Hand
from spadille.game.match import Match
from spadille.game.rules import Rules
from spadille.game.scoring import made
from spadille.game.stock import Stock, new_stock
from spadille.game.tricks import TRICKS, beats, playable, tricks_of
from spadille.lab.study.playing import (
    DUEL,
    HONEYMOON,
    bid_under,
    cards_drawn,
    count_halves,
    dealt,
    finish,
    grabbing,
    margin,
    open_tricks,
    steps,
    usual,
    with_allowance,
)
from spadille.lab.study.verdicts import Notes

_LAST_FOUR = 4

_DECK = DUEL.deck


def for_tricks(seed: int) -> Notes:
    """Both play for every trick: how many they take, which honors take them, and how well they can count."""
    hand = finish(dealt(seed), (grabbing, grabbing))
    for tricks in range(TRICKS + 1):
        yield f"takes {tricks}", hand.tricks.count(tricks) / 2
    yield "takes 6 or 7", hand.tricks[0] in (6, 7)
    yield "takes 5 or 8", hand.tricks[0] in (5, 8)
    yield from honours_in(hand)
    for cards, best in four_player_tricks(hand.stock):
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


def four_player_tricks(stock: Stock) -> Iterator[tuple[list[Card], Card]]:
    """The four cards of each trick, and the one that won, when two partnerships play for every trick.

    They follow the habits of whist. They remember what has been played, and cannot see each other's cards.
    """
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
