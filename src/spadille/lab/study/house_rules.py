"""Claims about jokers and blind bids, with their experiments."""

from spadille.bots.bot import play_out
from spadille.game.actions import BLIND, PASS, Action
from spadille.game.cards import ACE, KING, QUEEN, TEN, Deck
from spadille.game.fields import Pair
from spadille.game.match import Match
from spadille.game.rules import Rules
from spadille.game.scoring import made
from spadille.game.view import View
from spadille.lab.study.draw import keeping, keeping_spade, offers
from spadille.lab.study.hands import for_tricks, honours_in
from spadille.lab.study.playing import (
    bid_under,
    cards_drawn,
    count_halves,
    dealt,
    finish,
    grabbing,
    margin,
    usual,
)
from spadille.lab.study.verdicts import Figure, Notes, Saying, StudyClaim, mean

DECKS = Deck.JOKERS, Deck.JOKER_DEUCE_DEUCE

BLIND_BIDS = {"5": 5, "6": 6, "7": 7, "nil": 0}
EARLY, LATE = (0, 100), (150, 250)

_UP_TO_THREE = range(4)


def joker_offers(seed: int) -> Notes:
    for deck in DECKS:
        yield from offers(seed, deck)


def joker_hands(seed: int) -> Notes:
    for deck in DECKS:
        hand = finish(dealt(seed, Rules.of(deck=deck)), (grabbing, grabbing))
        yield from ((f"{deck}: {name}", won) for name, won in honours_in(hand))
        for seat, tricks in enumerate(hand.tricks):
            count = count_halves(cards_drawn(hand, seat), hand.discards[seat], deck)
            yield f"{deck}: count less tricks", count - tricks
            yield f"{deck}: bid is there", tricks >= bid_under(count)
            yield f"{deck}: lower bid is there", tricks >= bid_under(count - 0.5)


def _passing(view: View) -> Action:
    return PASS if view.phase == "blind" else usual(view)


def _after(choice: Action, bid: int, scores: Pair[int], seed: int) -> Match:
    return Match.new(Rules.of(blind=bid), seed=seed, first=seed % 2, scores=scores).deal().apply(choice)


def blind_hands(seed: int) -> Notes:
    passed = finish(_after(PASS, 0, EARLY, seed), (usual, usual))
    for name, bid in BLIND_BIDS.items():
        hand = finish(_after(BLIND, bid, EARLY, seed), (usual, usual))
        yield f"blind {name}, made", made(bid, hand.tricks[0])
        yield f"blind {name}, points", margin(hand) - margin(passed)


def _matches(scores: Pair[int], seed: int) -> Notes:
    """Only the first choice differs. At any later one, both players pass."""

    def wins(choice: Action, bid: int) -> bool:
        return play_out(_after(choice, bid, scores, seed), (_passing, _passing)).winner == 0

    yield f"pass wins from {scores}", wins(PASS, 0)
    for name, bid in BLIND_BIDS.items():
        yield f"blind {name} wins from {scores}", wins(BLIND, bid)


def blind_early(seed: int) -> Notes:
    return _matches(EARLY, seed)


def blind_late(seed: int) -> Notes:
    return _matches(LATE, seed)


JOKERS = StudyClaim(
    "jokers",
    "With the decks `jokers` and `joker-deuce-deuce`. Offers are judged by open play, and the rest by two "
    "`strong` bots who play for every trick.",
    [joker_offers, joker_hands, for_tricks],
    [
        Saying(
            "With jokers, still keep every spade",
            [
                Figure(f"the 3 to the 9, {deck}", keeping_spade(range(3, TEN), deck=deck), above=0)
                for deck in DECKS
            ],
        ),
        Saying(
            "With jokers, still keep aces and kings",
            [
                Figure(
                    f"{name}, holding up to 3, {deck}", keeping([rank], _UP_TO_THREE, deck=deck), above=bar
                )
                for name, rank, bar in (("an ace", ACE, 0), ("a king", KING, 0), ("a queen", QUEEN, None))
                for deck in DECKS
            ],
        ),
        Saying(
            "Jokers cheapen the other honors",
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
        Saying(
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


BLIND_BIDDING = StudyClaim(
    "blind",
    "`strong` against `strong`, 100 behind in a Duel to 300, bidding blind and passing on the same cards. "
    "At any later choice both pass. Neither changes its bid to suit the score.",
    [blind_hands, blind_early, blind_late],
    [
        Saying(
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
        Saying("Bid blind as soon as you may", _from(EARLY)),
        Saying("Bid blind when they are about to go out", _from(LATE)),
    ],
)
