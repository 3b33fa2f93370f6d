"""Claims about what a hand is worth, and what to bid."""

from spadille.game.tricks import TRICKS
from spadille.lab.study.estimates import mean
from spadille.lab.study.experiments.hands import for_tricks
from spadille.lab.study.experiments.matches import (
    bolder_matches,
    counting_matches,
    discard_matches,
    grabbing_matches,
)
from spadille.lab.study.experiments.nil import nil_by_chance, nil_by_design
from spadille.lab.study.verdicts import Advice, Claim, Figure


def _wins(name: str, letter: str, *, more: bool) -> list[Figure]:
    two, four = mean(f"{letter} wins of 2"), mean(f"{letter} wins of 4")
    return [
        Figure(f"a side {name} wins, with two players", two, "share"),
        Figure("with four", four, "share"),
        Figure("the difference", two - four, "share", above=0 if more else None, below=None if more else 0),
    ]


PAR = Claim(
    "par",
    "Two `strong` bots play for every trick. The four players are two partnerships with the whole deck, who "
    "also play for every trick: cash masters, second hand low, third hand high.",
    [for_tricks],
    [
        Advice(
            "Par is six or seven",
            [
                Figure("hands that take 6 or 7", mean("takes 6 or 7"), "share"),
                Figure(
                    "less those that take 5 or 8",
                    mean("takes 6 or 7") - mean("takes 5 or 8"),
                    "share",
                    above=0,
                ),
            ],
        ),
        Advice("Kings win more than with four players", _wins("king", "K", more=True)),
        Advice("Queens win more than with four players", _wins("queen", "Q", more=True)),
        Advice("Aces win less than with four players", _wins("ace", "A", more=False)),
    ],
    {
        "par": {str(tricks): mean(f"takes {tricks}") for tricks in range(TRICKS + 1)},
        "honours": {
            f"{letter}, {players}": mean(f"{letter} wins of {players}")
            for letter in "AKQ"
            for players in (2, 4)
        },
    },
)

NIL_AND_BAGS = Claim(
    "nil",
    "Against `strong`. Points are the change in a hand's margin, with a bag at its share of the penalty. "
    "Matches are whole duplicate Duels.",
    [nil_by_chance, nil_by_design, grabbing_matches, bolder_matches, discard_matches, for_tricks],
    [
        Advice(
            "Nil is seldom worth it, at 100 or at 50",
            [
                Figure(
                    "ordinary hands with a sure nil, played open", mean("nil is safe"), "share", below=0.05
                ),
                Figure(
                    "those that look like one: up to 2 spades, no picture", mean("looks like nil"), "share"
                ),
                Figure("nil on those is made", mean("chance nil, made"), "share"),
                Figure("and gains, at 100", mean("chance nil at 100"), "points", below=0),
                Figure("at 50", mean("chance nil at 50"), "points", below=0),
                Figure("nil after drawing for it is made", mean("planned nil, made"), "share"),
                Figure("that plan gains, at 100", mean("planned nil at 100"), "points", below=0),
                Figure("at 50", mean("planned nil at 50"), "points", below=0),
            ],
        ),
        Advice(
            "The bag penalty makes it right to duck spare tricks",
            [
                Figure("matches won by never ducking", mean("grabbing wins"), "share", below=0.5),
                Figure("matches in which that player pays it", mean("grabbing pays for bags"), "share"),
                Figure(
                    "in which its opponent pays it", mean("strong pays for bags against grabbing"), "share"
                ),
            ],
        ),
        Advice(
            "The bag penalty makes it right to bid one more",
            [
                Figure(
                    "matches won by bidding one more than `strong`", mean("bolder wins"), "share", above=0.5
                ),
                Figure("the same with no penalty", mean("bolder with no penalty wins"), "share"),
            ],
        ),
        Advice(
            "Not seeing the discard is a handicap",
            [
                Figure(
                    "matches won by a player who never sees it",
                    mean("not looking wins"),
                    "share",
                    below=0.5,
                ),
                Figure(
                    "the error that it adds to the count in halves",
                    mean("error of halves, discard unseen") - mean("error of halves"),
                    above=0,
                ),
            ],
        ),
    ],
)

COUNT = Claim(
    "count",
    "Half a trick for each spade, ace and king seen, and one more for each of the top four spades held. "
    "Two `strong` bots play for every trick. Errors are the average distance from the tricks taken.",
    [for_tricks, counting_matches],
    [
        Advice(
            "Counting in halves beats guessing par",
            [
                Figure("its error", mean("error of halves")),
                Figure("the error of always saying 6.5", mean("error of par")),
                Figure("the difference", mean("error of halves") - mean("error of par"), below=0),
                Figure("hands within one trick", mean("count within one"), "share"),
                Figure("the whole number below the count is there", mean("count's bid is there"), "share"),
                Figure("matches won against `strong` by bidding that", mean("halves wins"), "share"),
            ],
        )
    ],
    {"count": {f"{halves / 2:g}": mean(f"tricks on a count of {halves / 2:g}") for halves in range(6, 21)}},
)
