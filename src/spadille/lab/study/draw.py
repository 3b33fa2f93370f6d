"""Claims about the draw, judged by open-hand tricks against an opponent who draws by the book."""

from collections.abc import Iterable, Sequence
from functools import partial

from spadille.bots import book
from spadille.game.cards import ACE, JACK, KING, QUEEN, SPADES, TEN, Card, Deck
from spadille.game.stock import Stock, new_stock
from spadille.lab.study.playing import DUEL, drawn, open_tricks
from spadille.lab.study.verdicts import Figure, Formula, Notes, Saying, StudyClaim, mean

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


_METHOD = "Tricks gained by keeping an offer. Both draw by the book, and the hands are played open."
_LOW, _HIGH, _ANY = range(2, TEN), range(TEN, ACE + 1), range(2, ACE + 1)
_MIDDLING = range(7, JACK + 1)
_SHORT, _LONG = (1, 2), range(4, 13)

CHART_ROWS = {"A": [ACE], "K": [KING], "Q": [QUEEN], "J": [JACK], "10": [TEN], "2–9": list(_LOW)}
CHART_COLUMNS = {"0": [0], "1": [1], "2": [2], "3": [3], "4+": list(_LONG)}


def _picky_gain(when: str) -> Formula:
    return mean(f"tricks, picky {when}") - mean("tricks, picky never")


def _last_over_first(when: str) -> Formula:
    return mean(f"kept on turn 13, picky {when}") - mean(f"kept on turn 1, picky {when}")


SPADE_OFFERS = StudyClaim(
    "spades",
    _METHOD,
    [offers, habits],
    [
        Saying(
            "Never refuse a spade",
            [
                Figure("the 2 to the 9, turns 1 to 4", keeping_spade(_LOW, EARLY), above=0),
                Figure("the 2 to the 9, turns 5 to 9", keeping_spade(_LOW, MIDDLE), above=0),
                Figure("the 2 to the 9, turns 10 to 13", keeping_spade(_LOW, LATE), above=0),
                Figure("the 2 itself", keeping_spade([2]), above=0),
                Figure("a whole draw that refuses the 2 to the 9", _picky_gain("always")),
            ],
        ),
        Saying(
            "Spades above the nine are automatic",
            [
                Figure("the 10", keeping_spade([TEN]), above=0),
                Figure("the 10 to the ace", keeping_spade(_HIGH), above=0),
            ],
        ),
        Saying(
            "Lower spades depend on the turns left",
            [
                Figure("a draw that refuses them on turns 1 to 4", _picky_gain("early"), above=0),
                Figure("a draw that refuses them on turns 10 to 13", _picky_gain("late"), above=0),
                Figure(
                    "keeping one late, less early", keeping_spade(_LOW, LATE) - keeping_spade(_LOW, EARLY)
                ),
            ],
        ),
    ],
    {
        "turns": {
            f"{kind}, {turn}": formula
            for turn in TURNS
            for kind, formula in (
                ("high", keeping_spade(_HIGH, [turn])),
                ("low", keeping_spade(_LOW, [turn])),
                ("side", keeping(range(2, JACK + 1), turns=[turn])),
            )
        }
    },
)

HONOURS = StudyClaim(
    "honours",
    _METHOD,
    [offers],
    [
        Saying(
            "Keep aces and kings",
            [
                Figure("an ace, holding up to 3 of its suit", keeping([ACE], range(4)), above=0),
                Figure("an ace, holding 4 or more", keeping([ACE], _LONG), above=0),
                Figure("a king, holding up to 3", keeping([KING], range(4)), above=0),
                Figure("a king, holding 4 or more", keeping([KING], _LONG), above=0),
            ],
        ),
        Saying(
            "Keep a queen only in a suit already held",
            [
                Figure("holding none of its suit", keeping([QUEEN], [0]), below=0),
                Figure("holding 1 or 2", keeping([QUEEN], _SHORT), above=0),
                Figure("holding 3 or more", keeping([QUEEN], range(3, 13)), above=0),
            ],
        ),
        Saying(
            "Never keep a jack or lower",
            [
                Figure("a jack", keeping([JACK]), below=0),
                Figure("a jack, holding 1 or 2 of its suit", keeping([JACK], _SHORT), below=0),
                Figure("the 2 to the 10", keeping(range(2, JACK)), below=0),
            ],
        ),
    ],
    {
        "keep": {f"{row}, spade": keeping_spade(ranks) for row, ranks in CHART_ROWS.items()}
        | {
            f"{row}, {column}": keeping(ranks, held)
            for row, ranks in CHART_ROWS.items()
            for column, held in CHART_COLUMNS.items()
        }
    },
)

_RANK = keeping([QUEEN, KING, ACE], turns=LATE) - keeping(range(2, QUEEN), turns=LATE)
_OVER_A_VOID = keeping(_ANY, _SHORT, LATE) - keeping(_ANY, [0], LATE)
_OVER_LENGTH = keeping(_ANY, _SHORT, LATE) - keeping(_ANY, _LONG, LATE)

SHAPE = StudyClaim(
    "shape",
    _METHOD,
    [offers],
    [
        Saying(
            "Refuse middling cards in a suit of five or six",
            [
                Figure("the 7 to the jack, as the fifth or sixth", keeping(_MIDDLING, (4, 5)), below=0),
                Figure("the same, already holding 5 or 6", keeping(_MIDDLING, (5, 6)), below=0),
                Figure("the same, holding 1 or 2", keeping(_MIDDLING, _SHORT)),
            ],
        ),
        Saying(
            "Late in the draw, shape matters more than rank",
            [
                Figure("rank, turns 10 to 13: Q, K or A over a lower card", _RANK),
                Figure("void: joining 1 or 2 over filling a void", _OVER_A_VOID),
                Figure("length: joining 1 or 2 over joining 4 or more", _OVER_LENGTH),
                Figure("void less rank", _OVER_A_VOID - _RANK, above=0),
                Figure("length less rank", _OVER_LENGTH - _RANK, above=0),
            ],
        ),
    ],
)

TELLS = StudyClaim(
    "tells",
    "What a keep tells: the open-hand tricks that the kept card is worth over a card taken blind.",
    [habits],
    [
        Saying(
            "A card kept on the last turn tells more than an early one",
            [
                Figure("the book's keep on turn 1", mean("kept on turn 1, picky never")),
                Figure("the book's keep on turn 13", mean("kept on turn 13, picky never")),
                Figure("last less first, by the book", _last_over_first("never"), above=0),
                Figure("by one who refuses low spades late", _last_over_first("late"), above=0),
                Figure("by one who refuses low spades early", _last_over_first("early"), above=0),
            ],
        )
    ],
)
