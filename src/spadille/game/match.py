"""A match: an immutable value. Each method returns the next match, or raises."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce
from typing import Literal

from spadille.game.actions import Action, parse_action
from spadille.game.errors import IllegalError, at
from spadille.game.fields import OTHER, Pair, as_seat, as_whole, between, optional, pair_of
from spadille.game.hand import Hand, Phase
from spadille.game.rules import Rules, RulesLike
from spadille.game.scoring import Tally, match_winner, tally
from spadille.game.stock import cut, new_stock, parse_stock
from spadille.game.view import EARLIER_HANDS, EarlierHand, View

MAX_HEAD_START = 100_000


@dataclass(frozen=True, slots=True)
class Standing:
    scores: Pair[int] = (0, 0)
    bags: Pair[int] = (0, 0)


@dataclass(frozen=True, slots=True)
class Result:
    """A finished hand, its arithmetic, and where it left the match."""

    hand: Hand
    tallies: Pair[Tally]
    standing: Standing
    seen: EarlierHand

    @property
    def points(self) -> Pair[int]:
        return self.tallies[0].points, self.tallies[1].points

    def margin(self, seat: int) -> float:
        """The seat's points less the opponent's. In Honeymoon, that is 1 or -1."""
        return float(self.points[seat] - self.points[OTHER[seat]])


@dataclass(frozen=True, slots=True)
class Ending:
    """How a match was given up, and by whom."""

    by: Literal["resign", "forfeit"]
    seat: int


@dataclass(frozen=True, slots=True)
class Match:
    """The whole truth of a match. Start one with `Match.new`."""

    rules: Rules
    first: int
    """The first seat of the first hand."""
    start: Standing
    seed: int | None
    results: tuple[Result, ...] = ()
    hand: Hand | None = None
    """The hand that is dealt and not finished."""
    winner: int | None = None
    ending: Ending | None = None

    @classmethod
    def new(
        cls,
        rules: RulesLike = "duel",
        *,
        seed: int | None = None,
        first: int | None = None,
        scores: Pair[int] = (0, 0),
        bags: Pair[int] = (0, 0),
    ) -> "Match":
        """A match that waits for its first deal. Without `first`, a cut decides."""
        rules = Rules.of(rules)
        with at("seed"):
            seed = optional(as_whole)(seed)
        with at("first"):
            first = cut(seed).winner if first is None else as_seat(first)
        return cls(rules, first, _head_start(rules, scores, bags), seed)

    @property
    def over(self) -> bool:
        return self.winner is not None

    @property
    def phase(self) -> Phase | Literal["deal", "over"]:
        return "over" if self.over else self.hand.phase if self.hand else "deal"

    @property
    def turn(self) -> int | None:
        """The seat to move; None between hands and after the match."""
        return self.hand.turn if self.hand and self.winner is None else None

    @property
    def legal(self) -> tuple[Action, ...]:
        return self.hand.legal if self.hand and self.winner is None else ()

    @property
    def scores(self) -> Pair[int]:
        return self.standing_after(len(self.results)).scores

    @property
    def bags(self) -> Pair[int]:
        return self.standing_after(len(self.results)).bags

    @property
    def hands(self) -> tuple[Hand, ...]:
        """Every hand dealt so far, finished or not."""
        finished = tuple(result.hand for result in self.results)
        return (*finished, self.hand) if self.hand else finished

    def standing_after(self, hands: int) -> Standing:
        return self.results[hands - 1].standing if hands else self.start

    def deal(self, stock: str | Iterable[str] | None = None) -> "Match":
        """Begin the next hand: with this stock, else by the seed, else at random."""
        self._check_not_over()
        played = len(self.results)
        if self.hand:
            raise IllegalError(f"Hand {played + 1} is not finished, so another cannot be dealt.")
        deck = self.rules.deck
        cards = new_stock(self.seed, played + 1, deck) if stock is None else parse_stock(stock, deck)
        return self._with(Hand.new(self.rules, self.first ^ played % 2, cards, self.scores))

    def apply(self, action: str | int) -> "Match":
        """Make a move for the seat whose turn it is."""
        move = parse_action(action)
        return self._with(self._live_hand().apply(move))

    def concede(self, seat: int) -> "Match":
        """Give away the hand in progress of a Honeymoon match."""
        if self.rules.bidding:
            raise IllegalError("A hand of a Duel cannot be conceded: play it out, or resign the match.")
        return self._with(self._live_hand()._replace(conceded=as_seat(seat)))

    def resign(self, seat: int) -> "Match":
        """Give away the match."""
        return self._end(Ending("resign", as_seat(seat)))

    def forfeit(self, seat: int) -> "Match":
        """Take the match from a seat that has left."""
        return self._end(Ending("forfeit", as_seat(seat)))

    def view(self, seat: int | None = None) -> View:
        """What a seat may know of the latest hand; by default, the seat to move."""
        seat = self._live_hand().turn if seat is None else as_seat(seat)
        hand, earlier = self.hand, self.results
        moving = hand is not None and hand.turn == seat and self.winner is None
        if hand is None and earlier:
            hand, earlier = earlier[-1].hand, earlier[:-1]
        elif hand is None:
            hand = Hand.new(self.rules, self.first, (), self.scores)
        before = self.standing_after(len(earlier))
        # By position, since names would double the time.
        return View(
            self.rules,
            seat,
            hand.first,
            len(earlier) + 1,
            hand.phase,
            before.scores,
            before.bags,
            hand.held[seat],
            hand.discards[seat],
            hand.offer if moving else None,
            (hand.choices(0), hand.choices(1)),
            hand.bids,
            hand.plays,
            hand.tricks,
            hand.legal if moving else (),
            hand.blind,
            tuple([one.seen for one in earlier[-EARLIER_HANDS:]]) if earlier else (),
        )

    def rewound(self, hand_number: int, moves: int = 0) -> "Match":
        """The match as it was after so many moves of one of its hands."""
        hand = self.hands[hand_number - 1]
        match = Match(self.rules, self.first, self.start, self.seed, self.results[: hand_number - 1])
        return reduce(Match.apply, hand.actions[:moves], match.deal(hand.stock))

    def _check_not_over(self) -> None:
        if self.winner is not None:
            raise IllegalError("The match is over.")

    def _live_hand(self) -> Hand:
        self._check_not_over()
        if not self.hand:
            raise IllegalError("The hand is over." if self.results else "No hand has been dealt yet.")
        return self.hand

    def _with(self, hand: Hand) -> "Match":
        if not hand.over:
            return Match(self.rules, self.first, self.start, self.seed, self.results, hand)
        result = _result(hand, self.standing_after(len(self.results)))
        results = (*self.results, result)
        winner = match_winner(self.rules, result.standing.scores, len(results), hand.tricks)
        return replace(self, results=results, hand=None, winner=winner)

    def _end(self, ending: Ending) -> "Match":
        self._check_not_over()
        return replace(self, winner=OTHER[ending.seat], ending=ending)


def _result(hand: Hand, before: Standing) -> Result:
    def tally_of(seat: int) -> Tally:
        if (bid := hand.bids[seat]) is not None:
            return tally(hand.rules, bid, hand.tricks[seat], before.bags[seat], hand.blind == seat)
        if hand.conceded is not None:
            return Tally(int(seat != hand.conceded))
        return Tally(int(hand.tricks[seat] > hand.tricks[OTHER[seat]]))

    a, b = tally_of(0), tally_of(1)
    scores = before.scores[0] + a.points, before.scores[1] + b.points
    seen = EarlierHand(hand.first, hand.bids, hand.plays)
    return Result(hand, (a, b), Standing(scores, (a.bags, b.bags)), seen)


def _head_start(rules: Rules, scores: Pair[int], bags: Pair[int]) -> Standing:
    with at("starting scores"):
        scores = pair_of(between(-MAX_HEAD_START if rules.bidding else 0, MAX_HEAD_START))(scores)
        if match_winner(rules, scores, 0, (0, 0)) is not None:
            raise IllegalError(f"{scores[0]} to {scores[1]} has already ended the match.")
    with at("starting bags"):
        bags = pair_of(between(0, MAX_HEAD_START))(bags)
        if any(bags) and not rules.bidding:
            raise IllegalError("Honeymoon has no bags.")
        if rules.bag_limit and max(bags) >= rules.bag_limit:
            raise IllegalError(f"A player cannot carry {max(bags)} when the limit is {rules.bag_limit}.")
    return Standing(scores, bags)
