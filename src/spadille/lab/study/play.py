"""Claims about the play of the cards."""

from spadille.lab.study import maxims
from spadille.lab.study.hands import endings, seats
from spadille.lab.study.verdicts import Figure, Saying, StudyClaim, Unit, mean

LEAD = StudyClaim(
    "lead",
    "The same two hands, with each player first in turn. Hidden: by `strong`. Open: perfect play.",
    [seats],
    [
        Saying(
            "The lead is a liability",
            [
                Figure("having the first lead, hidden", mean("lead, hidden"), below=0),
                Figure("open", mean("lead, open"), below=0),
                Figure("open, if spades may be led at once", mean("lead, open, spades free"), below=0),
            ],
        ),
        Saying(
            "It is better to be second",
            [
                Figure("margin in a Duel hand, hidden", mean("second's lead in points"), "points", above=0),
                Figure("Honeymoon hands won, hidden", mean("second wins the race"), "share", above=0.5),
                Figure("Honeymoon hands won, open", mean("second wins the open race"), "share"),
            ],
        ),
    ],
)

_FAILS_WITH_MORE = mean("open contract fails, with more")
_FAILS_WITH_FEWER = mean("open contract fails, with fewer")

ENDINGS = StudyClaim(
    "endings",
    "Duel hands, `strong` against `strong`, as tricks seven and ten are about to be led.",
    [endings],
    [
        Saying(
            "Both players are usually void somewhere by trick seven",
            [Figure("hands in which both are", mean("both void"), "share", above=0.5)],
        ),
        Saying(
            "Whoever holds spades at trick ten decides the contract",
            [
                Figure("hands in which both still do", mean("both hold spades"), "share"),
                Figure(
                    "of the last four, the one with more takes", mean("last four, with more spades"), above=2
                ),
                Figure("their own open contract fails", _FAILS_WITH_MORE, "share", below=0.5),
                Figure("the other's open contract fails", _FAILS_WITH_FEWER, "share", above=0.5),
            ],
        ),
    ],
)


def _maxim(says: str, cases: dict[str, str], unit: Unit = "tricks") -> Saying:
    return Saying(
        says,
        [
            Figure(f"{label}, {play}", mean(f"{name}, {play}"), unit, above=0)
            for name, label in cases.items()
            for play in ("hidden", "open")
        ],
    )


MAXIMS = StudyClaim(
    "maxims",
    "Tricks gained by obeying rather than defying, in a Duel hand where it applies. Hidden: `strong` plays "
    "on, for every trick. Open: both play perfectly after that one card.",
    [maxims.maxims],
    [
        _maxim("Run connected honors", {"run AK": "A-K", "run KQ": "K-Q", "run QJ": "Q-J"}),
        _maxim("Don't lead from A-Q or K-J", {"shun AQ": "A-Q", "shun KJ": "K-J"}),
        _maxim("Make voids", {"make a void": "the short suit before the long"}),
        _maxim(
            "Draw trumps when strong",
            {"draw with the top": "five with the top one", "draw without the top": "five without it"},
        ),
        _maxim("Probe with an early king", {"probe": "in the first three tricks"}),
        _maxim("Cash winners late", {"cash late": "not before trick eight"}),
        _maxim(
            "Keep the last two trumps",
            {
                "do not lead the last trumps": "rather than lead them",
                "do not ruff with the last trumps": "rather than ruff",
            },
        ),
    ],
    {"maxims": {key: mean(key) for name in maxims.MAXIMS for key in (f"{name}, hidden", f"{name}, open")}},
)


def _in_the_race(says: str, cases: dict[str, str]) -> Saying:
    return _maxim(says, {f"race: {name}": label for name, label in cases.items()}, "share")


RACE = StudyClaim(
    "race",
    "Honeymoon hands won by obeying rather than defying, as a share of those where it applies. Hidden: "
    "`strong` plays on, for the seventh trick. Open: both play perfectly after that one card.",
    [maxims.race_maxims],
    [
        _in_the_race(
            "Strip their trumps",
            {
                "strip, long with the top": "six or more with the top one",
                "strip, long without it": "six or more without it",
                "strip, short with the top": "up to five with the top one",
                "strip, short without it": "up to five without it",
            },
        ),
        _in_the_race(
            "Lose a trick to put them on lead",
            {
                "exit from a guard": "rather than lead from a guarded honor",
                "exit from trumps": "rather than lead from a guarded trump, late",
                "exit before cashing": "rather than cash a winner",
                "duck": "by ducking a trick",
            },
        ),
        _in_the_race(
            "In the race, run connected honors", {"run AK": "A-K", "run KQ": "K-Q", "run QJ": "Q-J"}
        ),
        _in_the_race("In the race, don't lead from A-Q or K-J", {"shun AQ": "A-Q", "shun KJ": "K-J"}),
        _in_the_race("In the race, make voids", {"make a void": "the short suit before the long"}),
        _in_the_race("In the race, probe with an early king", {"probe": "in the first three tricks"}),
        _in_the_race("In the race, cash winners late", {"cash late": "not before trick eight"}),
        _in_the_race(
            "In the race, keep the last two trumps",
            {
                "do not lead the last trumps": "rather than lead them",
                "do not ruff with the last trumps": "rather than ruff",
            },
        ),
    ],
)
