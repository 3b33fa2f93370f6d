"""Claims about what a hand is worth and what to bid, with their experiments on matches and on nil."""

from spadille.bots.bot import Bot, play_out
from spadille.game.actions import NIL
from spadille.game.fields import OTHER, by_seat
from spadille.game.match import Match
from spadille.game.rules import Rules
from spadille.game.stock import new_stock
from spadille.game.tricks import TRICKS
from spadille.lab.study.hands import for_tricks
from spadille.lab.study.playing import (
    DUEL,
    bidding_nil,
    bolder,
    counting_halves,
    dealt,
    drawing_for_nil,
    drawn,
    finish,
    grabbing,
    looks_like_nil,
    margin,
    nil_is_safe,
    not_looking,
    usual,
)
from spadille.lab.study.verdicts import Figure, Notes, Saying, StudyClaim, mean

# The book plays a nil the same way whatever it is worth, so one hand is scored at both prices.
_PRICES = Rules.of(nil=100), Rules.of(nil=50)


def _pair(name: str, player: Bot, rules: Rules, seed: int) -> Notes:
    for seat in (0, 1):
        match = play_out(Match.new(rules, seed=seed), by_seat(seat, player, usual))
        yield f"{name} wins", match.winner == seat
        yield (
            f"strong pays for bags against {name}",
            any(done.tallies[OTHER[seat]].penalty for done in match.results),
        )
        yield f"{name} pays for bags", any(done.tallies[seat].penalty for done in match.results)


def grabbing_matches(seed: int) -> Notes:
    return _pair("grabbing", grabbing, DUEL, seed)


def bolder_matches(seed: int) -> Notes:
    yield from _pair("bolder", bolder, DUEL, seed)
    yield from _pair("bolder with no penalty", bolder, Rules.of(bag_limit=0), seed)


def discard_matches(seed: int) -> Notes:
    return _pair("not looking", not_looking, DUEL, seed)


def counting_matches(seed: int) -> Notes:
    return _pair("halves", counting_halves, DUEL, seed)


def _against_the_usual(name: str, player: Bot, seed: int) -> Notes:
    tried, plain = (finish(dealt(seed), (bot, usual)) for bot in (player, usual))
    if tried.bids[0] == int(NIL):
        yield f"{name}, made", tried.tricks[0] == 0
    for rules in _PRICES:
        yield f"{name} at {rules.nil}", margin(tried, rules) - margin(plain, rules)


def nil_by_chance(seed: int) -> Notes:
    """After an ordinary draw, on the few hands that look like one."""
    stock, second = new_stock(seed, 1, DUEL.deck), seed % 2
    mine = drawn(stock, second)
    yield "nil is safe", nil_is_safe(mine, drawn(stock, OTHER[second]), on_lead=not second)
    yield "looks like nil", looks_like_nil(mine, DUEL.deck)
    if looks_like_nil(mine, DUEL.deck):
        yield from _against_the_usual("chance nil", bidding_nil, seed)


def nil_by_design(seed: int) -> Notes:
    """Drawing for it from the first turn."""
    return _against_the_usual("planned nil", drawing_for_nil, seed)


def _wins(name: str, letter: str, *, more: bool) -> list[Figure]:
    two, four = mean(f"{letter} wins of 2"), mean(f"{letter} wins of 4")
    return [
        Figure(f"a side {name} wins, with two players", two, "share"),
        Figure("with four", four, "share"),
        Figure("the difference", two - four, "share", above=0 if more else None, below=None if more else 0),
    ]


PAR = StudyClaim(
    "par",
    "Two `strong` bots play for every trick. The four players are two partnerships with the whole deck, who "
    "also play for every trick: cash masters, second hand low, third hand high.",
    [for_tricks],
    [
        Saying(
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
        Saying("Kings win more than with four players", _wins("king", "K", more=True)),
        Saying("Queens win more than with four players", _wins("queen", "Q", more=True)),
        Saying("Aces win less than with four players", _wins("ace", "A", more=False)),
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

NIL_AND_BAGS = StudyClaim(
    "nil",
    "Against `strong`. Points are the change in a hand's margin, with a bag at its share of the penalty. "
    "Matches are whole duplicate Duels.",
    [nil_by_chance, nil_by_design, grabbing_matches, bolder_matches, discard_matches, for_tricks],
    [
        Saying(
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
        Saying(
            "The bag penalty makes it right to duck spare tricks",
            [
                Figure("matches won by never ducking", mean("grabbing wins"), "share", below=0.5),
                Figure("matches in which that player pays it", mean("grabbing pays for bags"), "share"),
                Figure(
                    "in which its opponent pays it", mean("strong pays for bags against grabbing"), "share"
                ),
            ],
        ),
        Saying(
            "The bag penalty makes it right to bid one more",
            [
                Figure(
                    "matches won by bidding one more than `strong`", mean("bolder wins"), "share", above=0.5
                ),
                Figure("the same with no penalty", mean("bolder with no penalty wins"), "share"),
            ],
        ),
        Saying(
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

COUNT = StudyClaim(
    "count",
    "Half a trick for each spade, ace and king seen, and one more for each of the top four spades held. "
    "Two `strong` bots play for every trick. Errors are the average distance from the tricks taken.",
    [for_tricks, counting_matches],
    [
        Saying(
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
