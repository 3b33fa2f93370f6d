"""What a reason may claim. Each claim is exact, or is a share of the outcomes that gave the move its worth.

A count of tricks is for after the trick in progress, if the move ends it.
A chance that is `proved` is 1 because the seat can force that result, or 0 because no line reaches it.
"""

from dataclasses import dataclass
from typing import Literal, dataclass_transform

from spadille.game.cards import Card


@dataclass_transform(frozen_default=True)
class Claim:
    """Every subclass is a frozen dataclass."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)


Reason = tuple[Claim, ...]
"""The most useful claim is first, and its sentence must make sense alone."""
Drawback = Literal["unlikely", "same stake", "risk", "nil", "bags", "ending", "no gain"]
"""A higher bid mostly fails, or loses most by a set, by sparing their nil or bags, or by not going out.

A set is the "same stake" where the higher bid would win no more.
"""
Prize = Literal["hand", "match"]
FIRM = 0.98
"""A plan that is followed this often is stated with no figure."""


class Forced(Claim):
    """No other move is legal."""


class HardlyMatters(Claim):
    """Every legal move is worth about the same."""


class High(Claim):
    """No unseen card of its suit is above this one."""

    card: Card
    dead: tuple[Card, ...]
    """The higher cards that the seat threw away."""
    all_held: bool
    """Whether the seat holds every higher card."""


class HigherOut(Claim):
    card: Card
    unseen: int


class NextCard(Claim):
    good: int
    """The spades, aces and kings among the unseen cards."""
    unseen: int
    worth_taking: bool
    """Whether the advice is to refuse the offer, and so to take that card."""


class Trump(Claim):
    """The offer is a spade."""

    held: int


class Promoted(Claim):
    """The offer counts as a spade above the ace."""

    card: Card
    place: int
    """1 for the highest spade of the deck."""


class NilPlan(Claim):
    chance: float
    """That the hand, once it is drawn, is bid nil."""


class FewerTricks(Claim):
    """The choice leads to fewer tricks than the other, and not for a nil."""

    bags: Literal["mine", "theirs"] | None
    """Whose bag penalty it makes less likely, or more."""


class ForNil(Claim):
    """How an offer would suit a nil."""

    card: Card
    lower: int
    """The unseen cards of its suit that it would beat."""
    bid: bool
    """Whether the seat has bid nil already. If not, it still may."""
    keep: bool


class Guarded(Claim):
    by: tuple[Card, ...]
    """The seat's cards in the offer's suit."""


class StaysVoid(Claim):
    suit: str


class MayBeTrumped(Claim):
    spades: int
    unseen: int


class BlindStake(Claim):
    bid: int
    stake: int
    behind: int


class BlindFails(Claim):
    """The advice is to pass."""

    chance: float


class Board(Claim):
    """The bid is the lowest that the rules allow, nil aside."""

    bid: int


class TenFor200(Claim):
    """The bid is 10 or more, and stakes 200."""


class FreeMiss(Claim):
    """The bid mostly fails, and the rules have no set penalty."""


class TrumpsWin(Claim):
    """Before the play, the seat can force a win with the tricks that its trumps are sure to take."""

    prize: Prize
    tricks: int


class Makes(Claim):
    bid: int
    chance: float
    proved: bool = False


class Sacrifice(Claim):
    """The bid nearly always fails. It is made for what it does to the opponent."""

    bid: int
    by: Literal["set", "penalty"]
    chance: float


class LongShot(Claim):
    """The bid nearly always fails, and does the opponent no harm that would explain it."""


class EndsMatch(Claim):
    """After this bid, the hand ends the match, for the seat or against it."""

    won: bool
    chance: float
    totals: tuple[int, ...]
    """Totals of tricks that end it so, whenever they come. Empty until the opponent has bid."""


class Threat(Claim):
    """After this bid, the opponent wins the match by taking just what they bid."""

    their_bid: int


class Escape(Claim):
    """The likeliest run of totals that keeps the opponent from winning the match in this hand."""

    totals: tuple[int, ...]
    by: Literal["set", "nil", "penalty", "score"]
    """They are set, their nil fails, they pay for bags, or it is the seat's own score that saves it."""
    chance: float


class NotHigher(Claim):
    """The next bid up is worth no more."""

    bid: int
    chance: float
    """Of making that bid, if it were played for."""
    because: Drawback
    proved: bool = False


class Takes(Claim):
    card: Card
    trumps: bool
    choice: Literal["forced", "unloads", "cheapest", "free"]
    """Every legal card wins, and this is the cheapest or it "unloads" a dearer. Or only some cards win."""


class GivesUpNil(Claim):
    """The card wins, where another would have kept the nil alive."""

    card: Card


class Loses(Claim):
    card: Card
    why: Literal["own nil", "their nil", "cheapest", "equal", "spare", "sheds", "shortens", "empties"]
    """Except for a nil, no legal card would have won. From "equal" on, a cheaper card was legal."""


class Ducks(Claim):
    kept: Card
    """It would have won the trick."""


class Needs(Claim):
    """The tricks that the seat lacks for its bid, or for a Honeymoon hand."""

    more: int
    left: int
    chance: float
    proved: bool = False


class TheyNeed(Claim):
    """If it is more than are left, this trick has set them."""

    more: int
    left: int


class Contract(Claim):
    """Why the seat needs no tricks for its bid. It "makes" or "sets" it with this very trick."""

    state: Literal["makes", "made", "sets", "out of reach", "nil gone"]


class Decided(Claim):
    """The result is the same however the other tricks go."""

    prize: Prize
    won: bool


class Sure(Claim):
    """After this card the seat can force a win, whatever the opponent holds and however they play."""

    prize: Prize
    more: tuple[int, ...]
    """Every number of further tricks that wins."""
    left: int


class MatchNeeds(Claim):
    """Every number of further tricks that wins the match, or that keeps it from being lost in this hand."""

    to_win: bool
    more: tuple[int, ...]
    left: int
    chance: float
    proved: bool = False
    breaks_nil: bool = False
    """Their nil is alive, and each of those numbers ends it."""


class Overtrick(Claim):
    """Winning this trick is an overtrick for one side."""

    mine: bool
    penalty: int
    bags_hurt: bool


class TheyAreVoid(Claim):
    card: Card
    may_trump: bool
    their_nil: bool


class DrawsTrump(Claim):
    """The lead is a spade, and they may have one."""


class Beatable(Claim):
    card: Card
    chance: float


class NilMustLose(Claim):
    """The seat's nil is alive, and it has the lead."""


class UnderNil(Claim):
    """The opponent's nil is alive."""

    card: Card
    lower: int
    """The unseen cards of the suit that would lose to the lead."""


class MakesVoid(Claim):
    """The lead is the seat's last card of a side suit, and it has a spade."""

    card: Card


class Keeps(Claim):
    card: Card
    """The seat's best card in the suit that it leads."""
