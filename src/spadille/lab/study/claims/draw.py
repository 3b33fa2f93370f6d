"""Claims about the draw."""

from spadille.game.cards import ACE, JACK, KING, QUEEN, TEN
from spadille.lab.study.estimates import Formula, mean
from spadille.lab.study.experiments.draws import (
    EARLY,
    LATE,
    MIDDLE,
    TURNS,
    habits,
    keeping,
    keeping_spade,
    offers,
)
from spadille.lab.study.verdicts import Advice, Claim, Figure

_METHOD = "Tricks gained by keeping an offer. Both draw by the book, and the hands are played open."
_LOW, _HIGH, _ANY = range(2, TEN), range(TEN, ACE + 1), range(2, ACE + 1)
_MIDDLING = range(7, JACK + 1)
_SHORT, _LONG = (1, 2), range(4, 13)

CHART_ROWS = {"A": [ACE], "K": [KING], "Q": [QUEEN], "J": [JACK], "10": [TEN], "2–9": list(_LOW)}
CHART_COLUMNS = {"0": [0], "1": [1], "2": [2], "3": [3], "4+": list(_LONG)}


def _picky(when: str) -> Formula:
    return mean(f"tricks, picky {when}") - mean("tricks, picky never")


def _last_over_first(when: str) -> Formula:
    return mean(f"kept on turn 13, picky {when}") - mean(f"kept on turn 1, picky {when}")


SPADE_OFFERS = Claim(
    "spades",
    _METHOD,
    [offers, habits],
    [
        Advice(
            "Never refuse a spade",
            [
                Figure("the 2 to the 9, turns 1 to 4", keeping_spade(_LOW, EARLY), above=0),
                Figure("the 2 to the 9, turns 5 to 9", keeping_spade(_LOW, MIDDLE), above=0),
                Figure("the 2 to the 9, turns 10 to 13", keeping_spade(_LOW, LATE), above=0),
                Figure("the 2 itself", keeping_spade([2]), above=0),
                Figure("a whole draw that refuses the 2 to the 9", _picky("always")),
            ],
        ),
        Advice(
            "Spades above the nine are automatic",
            [
                Figure("the 10", keeping_spade([TEN]), above=0),
                Figure("the 10 to the ace", keeping_spade(_HIGH), above=0),
            ],
        ),
        Advice(
            "Lower spades depend on the turns left",
            [
                Figure("a draw that refuses them on turns 1 to 4", _picky("early"), above=0),
                Figure("a draw that refuses them on turns 10 to 13", _picky("late"), above=0),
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

HONOURS = Claim(
    "honours",
    _METHOD,
    [offers],
    [
        Advice(
            "Keep aces and kings",
            [
                Figure("an ace, holding up to 3 of its suit", keeping([ACE], range(4)), above=0),
                Figure("an ace, holding 4 or more", keeping([ACE], _LONG), above=0),
                Figure("a king, holding up to 3", keeping([KING], range(4)), above=0),
                Figure("a king, holding 4 or more", keeping([KING], _LONG), above=0),
            ],
        ),
        Advice(
            "Keep a queen only in a suit already held",
            [
                Figure("holding none of its suit", keeping([QUEEN], [0]), below=0),
                Figure("holding 1 or 2", keeping([QUEEN], _SHORT), above=0),
                Figure("holding 3 or more", keeping([QUEEN], range(3, 13)), above=0),
            ],
        ),
        Advice(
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

SHAPE = Claim(
    "shape",
    _METHOD,
    [offers],
    [
        Advice(
            "Refuse middling cards in a suit of five or six",
            [
                Figure("the 7 to the jack, as the fifth or sixth", keeping(_MIDDLING, (4, 5)), below=0),
                Figure("the same, already holding 5 or 6", keeping(_MIDDLING, (5, 6)), below=0),
                Figure("the same, holding 1 or 2", keeping(_MIDDLING, _SHORT)),
            ],
        ),
        Advice(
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

TELLS = Claim(
    "tells",
    "What a keep tells: the open-hand tricks that the kept card is worth over a card taken blind.",
    [habits],
    [
        Advice(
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
