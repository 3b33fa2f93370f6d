"""All that one seat may know. Bots, pages and learning agents get nothing else."""

from dataclasses import dataclass, fields, replace
from typing import NamedTuple

from spadille.game.actions import BLIND, BLIND_CHOICES, CHOICES, KEEP, Action
from spadille.game.cards import Card
from spadille.game.fields import OTHER, Json, Pair, by_seat, with_seat
from spadille.game.hand import RACE, Phase, legal_bids
from spadille.game.notation import parse_card
from spadille.game.rules import Rules
from spadille.game.scoring import Tally, tally
from spadille.game.tricks import TRICKS, Shown, Trick, playable, shown_by, tricks_won

EARLIER_HANDS = 5
"""How many finished hands a view has at most, so that its size does not grow with the match."""


class EarlierHand(NamedTuple):
    """What both seats saw of a finished hand."""

    first: int
    bids: Pair[int | None]
    plays: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class View:
    """The keys are explained in docs/formats.md. Every pair is in seat order."""

    rules: Rules
    seat: int
    first: int
    hand_number: int
    phase: Phase
    scores: Pair[int]
    bags: Pair[int]
    hand: tuple[Card, ...]
    discards: tuple[Card, ...]
    offer: Card | None
    draws: Pair[tuple[Action, ...]]
    bids: Pair[int | None]
    plays: tuple[Card, ...]
    tricks: Pair[int]
    legal: tuple[Action, ...]
    blind: int | None = None
    earlier: tuple[EarlierHand, ...] = ()

    @property
    def opponent(self) -> int:
        return OTHER[self.seat]

    @property
    def led(self) -> Card | None:
        """The card that waits for a reply."""
        return self.plays[-1] if len(self.plays) % 2 else None

    @property
    def shown(self) -> Shown:
        return shown_by(tuple(self.plays), self.first, self.rules.deck, self.rules.break_spades)

    @property
    def broken(self) -> bool:
        """Whether a spade may be led freely."""
        return self.shown.broken

    @property
    def history(self) -> tuple[Trick, ...]:
        """The tricks so far. The last may still lack its reply."""
        return self.shown.tricks

    @property
    def leader(self) -> int:
        """The seat that led to the trick in progress, or that leads to the next."""
        if not self.plays:
            return self.first
        last = self.history[-1]
        return last.leader if last.winner is None else last.winner

    @property
    def turn(self) -> int:
        """The seat whose turn it is, going by the moves made so far."""
        if self.phase == "blind":
            return int(self.scores[1] < self.scores[0])
        if self.phase == "draw":
            return self.first ^ sum(map(len, self.draws)) % 2
        if self.phase == "bid":
            return self.first ^ (self.bids[self.first] is not None)
        return OTHER[self.leader] if self.led else self.leader

    @property
    def tricks_left(self) -> int:
        return TRICKS - sum(self.tricks)

    @property
    def over(self) -> bool:
        """Whether the hand has been played to its end."""
        return not self.tricks_left or (not self.rules.bidding and max(self.tricks) >= RACE)

    @property
    def open_actions(self) -> tuple[Action, ...]:
        """What `legal` should be, going by the other fields."""
        if self.turn != self.seat:
            return ()
        if self.phase == "play":
            return playable(self.hand, self.led, self.broken, self.rules.deck)
        return {"blind": BLIND_CHOICES, "draw": CHOICES, "bid": legal_bids(self.rules)}[self.phase]

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards that this seat has not seen: the opponent's, the dead ones and the stock."""
        seen = {*self.hand, *self.discards, *self.plays, self.offer}
        return tuple(card for card in self.rules.deck.cards if card not in seen)

    @property
    def outstanding(self) -> tuple[Card, ...]:
        """The cards that the opponent could hold: the unseen ones, less the suits that they are out of."""
        voids, suit_of = self.voids(self.opponent), self.rules.deck.suit_of
        return tuple([card for card in self.unseen if suit_of[card] not in voids])

    def outstanding_in(self, suit: str) -> list[Card]:
        """Those of one suit, highest first."""
        return self.rules.deck.in_suit(self.outstanding, suit)

    @property
    def their_hand_size(self) -> int:
        """How many cards the opponent has still to play."""
        return TRICKS - len(self.played_by(self.opponent))

    def played_by(self, seat: int) -> list[Card]:
        return list(self.shown.cards[seat])

    def suit_of(self, card: str) -> str:
        """The suit that a card counts as in this deck. A joker, or a promoted 2♦, is "S"."""
        return self.rules.deck.suit_of[self._in_deck(card)]

    def rank_of(self, card: str) -> int:
        """From 2 to 14 for an ace, and from 15 up for the trumps above the ace."""
        return self.rules.deck.rank_of[self._in_deck(card)]

    def _in_deck(self, text: str) -> Card:
        self.rules.deck.check([card := parse_card(text)])
        return card

    def voids(self, seat: int) -> frozenset[str]:
        """The suits that the play has shown a seat to be out of."""
        return self.shown.voids[seat]

    def tally(self, seat: int, bid: int, tricks: int) -> Tally:
        """What a seat would score for this hand, with this bid and so many tricks."""
        return tally(self.rules, bid, tricks, self.bags[seat], self.blind == seat)

    def after(self, *actions: Action, second: Card | None = None) -> "View":
        """The view after these moves, whichever seat makes them. They are not checked.

        `second` is the card under the seat's own offer. If it is not given, it stays unseen.
        """
        view = self
        for action in actions:
            view = view._with_move(action, second)._settled()
        return view

    def before(self) -> "View | None":
        """One card or one bid earlier. A view forgets the order of a draw, so that cannot be taken back."""
        if self.plays:
            last = self.plays[-1]
            hand = (*self.hand, last) if self.history[-1].card_of(self.seat) == last else self.hand
            return replace(self, hand=hand, plays=self.plays[:-1])._settled()
        for seat in (OTHER[self.first], self.first):
            if self.bids[seat] is not None and seat != self.blind:
                return replace(self, bids=with_seat(self.bids, seat, None))._settled()
        return None

    def _with_move(self, action: Action, second: Card | None) -> "View":
        if self.phase == "play":
            hand = tuple([card for card in self.hand if card != action])
            return replace(self, hand=hand, plays=(*self.plays, action))
        # A table may let a seat draw out of turn.
        seat = self.seat if self.legal else self.turn
        if self.phase == "bid":
            return replace(self, bids=with_seat(self.bids, seat, int(action)))
        if action == BLIND:
            return replace(self, bids=by_seat(seat, self.rules.blind, None), blind=seat)
        if self.phase == "blind":
            return self
        view = replace(self, draws=with_seat(self.draws, seat, (*self.draws[seat], action)))
        return view._with_drawn(action, second) if seat == self.seat else view

    def _with_drawn(self, choice: Action, second: Card | None) -> "View":
        if choice == KEEP:
            taken, thrown = self.offer, second if self.rules.see_discard else None
        else:
            taken, thrown = second, self.offer
        hand = (*self.hand, taken) if taken else self.hand
        discards = (*self.discards, thrown) if thrown else self.discards
        return replace(self, hand=hand, discards=discards, offer=None)

    def _settled(self) -> "View":
        """With the phase, the tricks and the legal moves that follow from the moves made."""
        phase: Phase = "play"
        if min(map(len, self.draws)) < TRICKS:
            phase = "draw"
        elif self.rules.bidding and None in self.bids:
            phase = "bid"
        view = replace(self, phase=phase, tricks=tricks_won(self.history))
        return replace(view, legal=() if view.over else view.open_actions)

    def to_json(self) -> Json:
        data = {key.name: _listed(getattr(self, key.name)) for key in fields(self)}
        return data | {"rules": self.rules.to_json()}


def _listed(value: object) -> object:
    if isinstance(value, EarlierHand):
        return {key: _listed(item) for key, item in value._asdict().items()}
    return [_listed(item) for item in value] if isinstance(value, tuple) else value
