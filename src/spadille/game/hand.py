"""One hand, from the first offer to the last trick."""

from typing import Literal, NamedTuple

from spadille.game.actions import BIDS, CHOICES, KEEP, NIL, Action
from spadille.game.cards import SPADES, Card, show
from spadille.game.errors import IllegalError
from spadille.game.fields import Pair, by_seat
from spadille.game.rules import Rules
from spadille.game.stock import Stock
from spadille.game.tricks import TRICKS, beats, objection, playable

Phase = Literal["draw", "bid", "play"]

DRAW_TURNS = 2 * TRICKS
RACE = 7


def legal_bids(rules: Rules) -> tuple[Action, ...]:
    return BIDS if rules.nil else BIDS[1:]


class Draw(NamedTuple):
    """One turn of the draw."""

    choice: Action
    taken: Card
    thrown: Card


# Every move makes a new one, and a named tuple is the immutable value that is quickest to make.
class Hand(NamedTuple):
    """The whole truth of a hand, hidden cards and all. Players get a `View` instead."""

    rules: Rules
    first: int
    stock: Stock
    actions: tuple[Action, ...]
    held: Pair[tuple[Card, ...]]
    discards: Pair[tuple[Card, ...]]
    """Those that each seat saw."""
    bids: Pair[int | None]
    tricks: Pair[int]
    turn: int
    broken: bool
    """Whether a spade may be led freely."""
    phase: Phase = "draw"
    drawn: tuple[Action, ...] = ()
    """Both seats' keeps and refusals, in order."""
    plays: tuple[Card, ...] = ()
    conceded: int | None = None

    @classmethod
    def new(cls, rules: Rules, first: int, stock: Stock) -> "Hand":
        return cls(
            rules, first, stock, (), ((), ()), ((), ()), (None, None), (0, 0), first, not rules.break_spades
        )

    @property
    def first_play(self) -> int:
        """How many actions come before the first card."""
        return DRAW_TURNS + 2 if self.rules.bidding else DRAW_TURNS

    @property
    def over(self) -> bool:
        if self.conceded is not None:
            return True
        return sum(self.tricks) == TRICKS if self.rules.bidding else RACE in self.tricks

    @property
    def offer(self) -> Card | None:
        return self.stock[2 * len(self.drawn)] if self.phase == "draw" else None

    @property
    def led(self) -> Card | None:
        """The card that waits for a reply."""
        return self.plays[-1] if len(self.plays) % 2 else None

    @property
    def legal(self) -> tuple[Action, ...]:
        """The actions open to the seat whose turn it is."""
        if self.phase == "play":
            return playable(self.held[self.turn], self.led, self.broken, self.rules.deck)
        return CHOICES if self.phase == "draw" else legal_bids(self.rules)

    def choices(self, seat: int) -> tuple[Action, ...]:
        return self.drawn[seat ^ self.first :: 2]

    def draws(self, seat: int) -> list[Draw]:
        start = 2 * (seat ^ self.first)
        turns = zip(self.choices(seat), self.stock[start::4], self.stock[start + 1 :: 4], strict=False)
        return [_turn_of_draw(*turn) for turn in turns]

    def objection(self, action: Action) -> str | None:
        """Why the seat whose turn it is may not do this, or None if it may."""
        if action in self.legal:
            return None
        if self.offer:
            return f"The draw is not over: keep or refuse {show(self.offer)}."
        if self.phase == "bid":
            if action == NIL:
                return "These rules have no nil: bid from 1 to 13."
            return f"It is time to bid: say a number from 1 to 13{', or nil' if self.rules.nil else ''}."
        if action in CHOICES:
            return "The draw is over: play a card."
        if action in BIDS:
            return f"{'The bidding is over' if self.rules.bidding else 'Honeymoon has no bids'}: play a card."
        return objection(action, self.held[self.turn], self.led, self.broken, self.rules.deck)

    def apply(self, action: Action) -> "Hand":
        if reason := self.objection(action):
            raise IllegalError(reason)
        match self.phase:
            case "draw":
                return self._draw(action)
            case "bid":
                return self._bid(action)
            case "play":
                return self._play(action)

    # The draw and the play pass every field, because `_replace` is much slower.
    def _draw(self, choice: Action) -> "Hand":
        rules, first, stock, actions, held, discards, bids, tricks, seat, broken, phase, drawn, _, _ = self
        turn, top = 1 - seat, 2 * len(drawn)
        _, taken, thrown = _turn_of_draw(choice, stock[top], stock[top + 1])
        actions, drawn = (*actions, choice), (*drawn, choice)
        held = by_seat(seat, (*held[seat], taken), held[turn])
        if choice != KEEP or rules.see_discard:
            discards = by_seat(seat, (*discards[seat], thrown), discards[turn])
        if len(drawn) == DRAW_TURNS:
            phase = "bid" if rules.bidding else "play"
        return Hand(rules, first, stock, actions, held, discards, bids, tricks, turn, broken, phase, drawn)

    def _bid(self, bid: Action) -> "Hand":
        turn = 1 - self.turn
        bids = by_seat(self.turn, int(bid), self.bids[turn])
        phase: Phase = "bid" if None in bids else "play"
        return self._replace(actions=(*self.actions, bid), bids=bids, turn=turn, phase=phase)

    def _play(self, card: Card) -> "Hand":
        rules, first, stock, actions, held, discards, bids, tricks, seat, broken, _, drawn, plays, _ = self
        turn, place = 1 - seat, held[seat].index(card)
        actions, plays = (*actions, card), (*plays, card)
        held = by_seat(seat, held[seat][:place] + held[seat][place + 1 :], held[turn])
        broken = broken or rules.deck.suit_of[card] == SPADES
        if led := self.led:
            turn = seat if beats(card, led, rules.deck) else turn
            tricks = by_seat(turn, tricks[turn] + 1, tricks[1 - turn])
        return Hand(
            rules, first, stock, actions, held, discards, bids, tricks, turn, broken, "play", drawn, plays
        )


def _turn_of_draw(choice: Action, offer: Card, second: Card) -> Draw:
    return Draw(choice, offer, second) if choice == KEEP else Draw(choice, second, offer)
