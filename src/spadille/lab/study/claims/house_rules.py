"""Claims about jokers and blind bids."""

from spadille.game.cards import ACE, KING, QUEEN, TEN
from spadille.game.fields import Pair
from spadille.lab.study.estimates import mean
from spadille.lab.study.experiments.blind import BLIND_BIDS, EARLY, LATE, blind_early, blind_hands, blind_late
from spadille.lab.study.experiments.draws import keeping, keeping_spade
from spadille.lab.study.experiments.hands import for_tricks
from spadille.lab.study.experiments.jokers import DECKS, joker_hands, joker_offers
from spadille.lab.study.verdicts import Advice, Claim, Figure

_UP_TO_THREE = range(4)

JOKERS = Claim(
    "jokers",
    "With the decks `jokers` and `joker-deuce-deuce`. Offers are judged by open play, and the rest by two "
    "`strong` bots who play for every trick.",
    [joker_offers, joker_hands, for_tricks],
    [
        Advice(
            "With jokers, still keep every spade",
            [
                Figure(f"the 3 to the 9, {deck}", keeping_spade(range(3, TEN), deck=deck), above=0)
                for deck in DECKS
            ],
        ),
        Advice(
            "With jokers, still keep aces and kings",
            [
                Figure(
                    f"{name}, holding up to 3, {deck}", keeping([rank], _UP_TO_THREE, deck=deck), above=bar
                )
                for name, rank, bar in (("an ace", ACE, 0), ("a king", KING, 0), ("a queen", QUEEN, None))
                for deck in DECKS
            ],
        ),
        Advice(
            "Jokers cheapen the other honours",
            [
                Figure(
                    f"change in how often {name} wins, {deck}",
                    mean(f"{deck}: {card} wins of 2") - mean(f"{card} wins of 2"),
                    "share",
                    below=0,
                )
                for name, card in (("the A♠", "AS"), ("a side ace", "A"), ("a side king", "K"))
                for deck in DECKS
            ],
        ),
        Advice(
            "With jokers, the count runs high",
            [
                figure
                for deck in DECKS
                for figure in (
                    Figure(
                        f"by how much more than usual, {deck}",
                        mean(f"{deck}: count less tricks") - mean("count less tricks"),
                        above=0,
                    ),
                    Figure("its bid is there", mean(f"{deck}: bid is there"), "share"),
                    Figure("with a half taken off", mean(f"{deck}: lower bid is there"), "share"),
                )
            ],
        ),
    ],
)


def _from(scores: Pair[int]) -> list[Figure]:
    passing = mean(f"pass wins from {scores}")
    return [
        Figure(f"matches won by passing, {scores[0]} to {scores[1]}", passing, "share"),
        *(
            Figure(
                f"gained by a blind {name}",
                mean(f"blind {name} wins from {scores}") - passing,
                "share",
                above=0,
            )
            for name in BLIND_BIDS
        ),
    ]


BLIND = Claim(
    "blind",
    "`strong` against `strong`, 100 behind in a Duel to 300, bidding blind and passing on the same cards. "
    "At any later choice both pass. Neither changes its bid to suit the score.",
    [blind_hands, blind_early, blind_late],
    [
        Advice(
            "A blind bid scores more than a counted one",
            [
                figure
                for name in BLIND_BIDS
                for figure in (
                    Figure(f"a blind {name} is made", mean(f"blind {name}, made"), "share"),
                    Figure("and gains", mean(f"blind {name}, points"), "points", above=0),
                )
            ],
        ),
        Advice("Bid blind as soon as you may", _from(EARLY)),
        Advice("Bid blind when they are about to go out", _from(LATE)),
    ],
)
