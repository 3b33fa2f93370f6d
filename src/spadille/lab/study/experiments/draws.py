"""The draw, judged by open-hand tricks against an opponent who draws by the book."""

from collections.abc import Iterable, Sequence
from functools import partial

from spadille.bots import book
from spadille.game.cards import SPADES, TEN, Card, Deck
from spadille.game.stock import Stock, new_stock
from spadille.lab.study.estimates import Formula, mean
from spadille.lab.study.open_hand import open_tricks
from spadille.lab.study.playing import DUEL, Notes, drawn

TURNS = range(1, 14)
EARLY, MIDDLE, LATE = TURNS[:4], TURNS[4:9], TURNS[9:]


def _name(deck: Deck, spade: bool, offered: int, held: int, turn: int) -> str:
    # A spade's worth is not split by the number held.
    return f"{deck}: keep {f'spade {offered}' if spade else f'{offered} to {held}'}, turn {turn}"


def keeping_spade(ranks: Iterable[int], turns: Sequence[int] = TURNS, deck: Deck = DUEL.deck) -> Formula:
    """The tricks gained by keeping such an offer, against refusing it."""
    return mean(*(_name(deck, True, offered, 0, turn) for offered in ranks for turn in turns))


def keeping(
    ranks: Iterable[int],
    held: Sequence[int] = range(13),
    turns: Sequence[int] = TURNS,
    deck: Deck = DUEL.deck,
) -> Formula:
    """The same for a side card, by how many of its suit are held already."""
    return mean(*(_name(deck, False, offered, n, turn) for offered in ranks for n in held for turn in turns))


def _cards_of_turn(stock: Stock, turn: int) -> tuple[Card, Card]:
    return stock[4 * turn - 4], stock[4 * turn - 3]


def _with(hand: list[Card], turn: int, card: Card) -> list[Card]:
    return [*hand[: turn - 1], card, *hand[turn:]]


def offers(seed: int, deck: Deck = DUEL.deck) -> Notes:
    """Each of the 13 choices is made the other way, and the other twelve cards stay as they were."""
    stock = new_stock(seed, 1, deck)
    mine, theirs = (drawn(stock, place, deck=deck) for place in (0, 1))
    tricks_of = partial(open_tricks, theirs=theirs, on_lead=seed % 2 == 0, deck=deck)
    tricks = tricks_of(mine)
    for turn in TURNS:
        offer, second = _cards_of_turn(stock, turn)
        if mine[turn - 1] == offer:
            gain = tricks - tricks_of(_with(mine, turn, second))
        else:
            gain = tricks_of(_with(mine, turn, offer)) - tricks
        held = len(deck.in_suit(mine[: turn - 1], deck.suit_of[offer]))
        yield _name(deck, deck.suit_of[offer] == SPADES, deck.rank_of[offer], held, turn), gain


def _picky(turns: Sequence[int], offer: Card, hand: Sequence[Card], deck: Deck) -> bool:
    """The book, but on these turns it refuses spades up to the nine."""
    low_spade = deck.suit_of[offer] == SPADES and deck.rank_of[offer] < TEN
    return book.worth_keeping(offer, hand, deck) and not (low_spade and len(hand) + 1 in turns)


_PICKY_TURNS: dict[str, Sequence[int]] = {"never": (), "early": EARLY, "late": LATE, "always": TURNS}


def habits(seed: int) -> Notes:
    """Whole draws by players who are picky about spades, and what their first and last keeps give away."""
    stock = new_stock(seed, 1, DUEL.deck)
    tricks_of = partial(open_tricks, theirs=drawn(stock, 1), on_lead=seed % 2 == 0)
    for when, turns in _PICKY_TURNS.items():
        mine = drawn(stock, 0, partial(_picky, turns))
        tricks = tricks_of(mine)
        yield f"tricks, picky {when}", tricks
        for turn in (TURNS[0], TURNS[-1]):
            offer, second = _cards_of_turn(stock, turn)
            if mine[turn - 1] == offer:
                yield f"kept on turn {turn}, picky {when}", tricks - tricks_of(_with(mine, turn, second))
