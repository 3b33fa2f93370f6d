"""One hand, from the blind choice or the first offer to the last trick."""

from typing import Literal, NamedTuple

from spadille.game.actions import BIDS, BLIND, BLIND_CHOICES, CHOICES, KEEP, NIL, Action
from spadille.game.cards import EVERY_CARD, SPADES, Card, mention
from spadille.game.errors import IllegalError
from spadille.game.fields import OTHER, Pair, by_seat
from spadille.game.rules import Rules
from spadille.game.stock import Stock
from spadille.game.tricks import TRICKS, beats, objection, playable

Phase = Literal["blind", "draw", "bid", "play"]

DRAW_TURNS = 2 * TRICKS
RACE = 7
BLIND_DEFICIT = 100


def legal_bids(rules: Rules) -> tuple[Action, ...]:
    return (NIL, *BIDS[rules.min_bid :]) if rules.nil else BIDS[rules.min_bid :]


def bid_objection(rules: Rules, bid: Action) -> str | None:
    """Why these rules never allow this bid, or None if they do."""
    if bid in legal_bids(rules):
        return None
    if bid == NIL:
        return f"These rules have no nil: bid from {rules.min_bid} to 13."
    return f"The lowest bid is {rules.min_bid}: bid {_bid_range(rules)}."


def _bid_range(rules: Rules) -> str:
    return f"from {rules.min_bid} to 13{', or nil' if rules.nil else ''}"


def may_bid_blind(rules: Rules, scores: Pair[int]) -> int | None:
    """The seat that gets the choice of a blind bid in a hand that begins at these scores, if either does."""
    if not rules.bidding or rules.blind is None or abs(scores[0] - scores[1]) < BLIND_DEFICIT:
        return None
    return int(scores[1] < scores[0])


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
    blind: int | None = None
    """The seat that bid blind."""
    drawn: tuple[Action, ...] = ()
    """Both seats' keeps and refusals, in order."""
    plays: tuple[Card, ...] = ()
    conceded: int | None = None

    @classmethod
    def new(cls, rules: Rules, first: int, stock: Stock, scores: Pair[int] = (0, 0)) -> "Hand":
        hand = cls(
            rules, first, stock, (), ((), ()), ((), ()), (None, None), (0, 0), first, not rules.break_spades
        )
        behind = may_bid_blind(rules, scores)
        return hand if behind is None else hand._replace(turn=behind, phase="blind")

    @property
    def first_draw(self) -> int:
        """How many actions come before the first keep or refusal."""
        return int(self.actions[0] in BLIND_CHOICES if self.actions else self.phase == "blind")

    @property
    def first_play(self) -> int:
        """How many actions come before the first card."""
        bids = 0 if not self.rules.bidding else 2 if self.blind is None else 1
        return self.first_draw + DRAW_TURNS + bids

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
        if self.phase == "bid":
            return legal_bids(self.rules)
        return CHOICES if self.phase == "draw" else BLIND_CHOICES

    def choices(self, seat: int) -> tuple[Action, ...]:
        return self.drawn[seat ^ self.first :: 2]

    def draws(self, seat: int) -> list[Draw]:
        start = 2 * (seat ^ self.first)
        turns = zip(self.choices(seat), self.stock[start::4], self.stock[start + 1 :: 4], strict=False)
        return [Draw(turn[0], *_taken_and_thrown(*turn)) for turn in turns]

    def objection(self, action: Action) -> str | None:
        """Why the seat whose turn it is may not do this, or None if it may."""
        if action in self.legal:
            return None
        if action in EVERY_CARD and (absence := self.rules.deck.absence(action)):
            return absence
        if self.phase == "blind":
            return "The draw has not begun: say blind, or pass."
        if action in BLIND_CHOICES:
            return "There is no blind bid to make or pass now."
        if self.offer:
            return f"The draw is not over: keep or refuse {mention(self.offer)}."
        if self.phase == "bid":
            if action in BIDS:
                return bid_objection(self.rules, action)
            return f"It is time to bid: say a number {_bid_range(self.rules)}."
        if action in CHOICES:
            return "The draw is over: play a card."
        if action in BIDS:
            return f"{'The bidding is over' if self.rules.bidding else 'Honeymoon has no bids'}: play a card."
        return objection(action, self.held[self.turn], self.led, self.broken, self.rules.deck)

    def apply(self, action: Action) -> "Hand":
        if action not in self.legal:
            raise IllegalError(self.objection(action))
        match self.phase:
            case "blind":
                return self._choose_blind(action)
            case "draw":
                return self._draw(action)
            case "bid":
                return self._bid(action)
            case "play":
                return self._play(action)

    def _choose_blind(self, choice: Action) -> "Hand":
        hand = self._replace(actions=(choice,), turn=self.first, phase="draw")
        if choice != BLIND:
            return hand
        return hand._replace(blind=self.turn, bids=by_seat(self.turn, self.rules.blind, None))

    # The draw and the play pass every field, because `_replace` is much slower.
    def _draw(self, choice: Action) -> "Hand":
        rules, first, stock, actions, held, discards, bids, tricks, seat, broken, phase = self[:11]
        blind, drawn = self.blind, self.drawn
        turn, top = OTHER[seat], 2 * len(drawn)
        taken, thrown = _taken_and_thrown(choice, stock[top], stock[top + 1])
        actions, drawn = (*actions, choice), (*drawn, choice)
        held = by_seat(seat, (*held[seat], taken), held[turn])
        if choice != KEEP or rules.see_discard:
            discards = by_seat(seat, (*discards[seat], thrown), discards[turn])
        if len(drawn) == DRAW_TURNS:
            phase = "bid" if rules.bidding else "play"
            turn = OTHER[first] if blind == first else first
        return Hand(
            rules, first, stock, actions, held, discards, bids, tricks, turn, broken, phase, blind, drawn
        )

    def _bid(self, bid: Action) -> "Hand":
        other = OTHER[self.turn]
        hand = self._replace(
            actions=(*self.actions, bid), bids=by_seat(self.turn, int(bid), self.bids[other])
        )
        return (
            hand._replace(turn=other) if None in hand.bids else hand._replace(turn=self.first, phase="play")
        )

    def _play(self, card: Card) -> "Hand":
        rules, first, stock, actions, held, discards, bids, tricks, seat, broken = self[:10]
        turn, place = OTHER[seat], held[seat].index(card)
        actions, plays = (*actions, card), (*self.plays, card)
        held = by_seat(seat, held[seat][:place] + held[seat][place + 1 :], held[turn])
        broken = broken or rules.deck.suit_of[card] == SPADES
        if led := self.led:
            turn = seat if beats(card, led, rules.deck) else turn
            tricks = by_seat(turn, tricks[turn] + 1, tricks[OTHER[turn]])
        rest = self.phase, self.blind, self.drawn, plays
        return Hand(rules, first, stock, actions, held, discards, bids, tricks, turn, broken, *rest)


def _taken_and_thrown(choice: Action, offer: Card, second: Card) -> tuple[Card, Card]:
    return (offer, second) if choice == KEEP else (second, offer)
