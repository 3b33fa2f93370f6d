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
    def phase(self) -> Phase:
        made = len(self.actions)
        return "draw" if made < DRAW_TURNS else "bid" if made < self.first_play else "play"

    @property
    def over(self) -> bool:
        if self.conceded is not None:
            return True
        return sum(self.tricks) == TRICKS if self.rules.bidding else RACE in self.tricks

    @property
    def offer(self) -> Card | None:
        made = len(self.actions)
        return self.stock[2 * made] if made < DRAW_TURNS else None

    @property
    def plays(self) -> tuple[Card, ...]:
        return self.actions[self.first_play :]

    @property
    def led(self) -> Card | None:
        """The card that waits for a reply."""
        made = len(self.actions)
        return self.actions[-1] if made % 2 and made > self.first_play else None

    @property
    def legal(self) -> tuple[Action, ...]:
        """The actions open to the seat whose turn it is."""
        if (phase := self.phase) == "play":
            return playable(self.held[self.turn], self.led, self.broken)
        return CHOICES if phase == "draw" else legal_bids(self.rules)

    def choices(self, seat: int) -> tuple[Action, ...]:
        return self.actions[seat ^ self.first : DRAW_TURNS : 2]

    def draws(self, seat: int) -> list[Draw]:
        start = 2 * (seat ^ self.first)
        turns = zip(self.choices(seat), self.stock[start::4], self.stock[start + 1 :: 4], strict=False)
        return [_draw(*turn) for turn in turns]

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
        return objection(action, self.held[self.turn], self.led, self.broken)

    def apply(self, action: Action) -> "Hand":
        if reason := self.objection(action):
            raise IllegalError(reason)
        seat, other = self.turn, 1 - self.turn
        mine, discards, bids, tricks = self.held[seat], self.discards, self.bids, self.tricks
        turn, broken = other, self.broken
        if action in CHOICES:
            top = 2 * len(self.actions)
            draw = _draw(action, self.stock[top], self.stock[top + 1])
            mine += (draw.taken,)
            if action != KEEP or self.rules.see_discard:
                discards = by_seat(seat, (*discards[seat], draw.thrown), discards[other])
        elif action in mine:
            place = mine.index(action)
            mine = mine[:place] + mine[place + 1 :]
            broken = broken or action[1] == SPADES
            if led := self.led:
                turn = seat if beats(action, led) else other
                tricks = by_seat(turn, tricks[turn] + 1, tricks[1 - turn])
        else:
            bids = by_seat(seat, int(action), bids[other])
        actions, held = (*self.actions, action), by_seat(seat, mine, self.held[other])
        return Hand(self.rules, self.first, self.stock, actions, held, discards, bids, tricks, turn, broken)


def _draw(choice: Action, offer: Card, second: Card) -> Draw:
    return Draw(choice, offer, second) if choice == KEEP else Draw(choice, second, offer)
