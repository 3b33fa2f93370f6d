"""What can happen at a table. The stored list of these is the truth, so their shapes never change."""

import dataclasses
from dataclasses import dataclass
from typing import Literal

from spadille.game.fields import Json

Kind = Literal[
    "open",  # settings, cut, secret, and follows: for a rematch, the last table and the opponent
    "sit",  # player or bot, name, newcomer
    "value",  # value: a seat's share of the next deal
    "deal",  # stock, and the secret for the hand after it
    "setup",  # stock, actions: a retried hand, up to the decision
    "answer",  # topic, right, which is null for a skipped question
    "move",  # action
    "expiry",  # action: the clock's move for the seat
    "concede",
    "resign",
    "forfeit",  # the seat is the loser
    "wish",  # to pause, or to go on
    "decline",  # a wish, or take it back
    "claimable",  # the absent seat has been waited for long enough
    "outage",  # seconds
    "rematch",  # table, which is null if the offer is taken back
]


@dataclass(frozen=True, slots=True)
class Event:
    kind: Kind
    at: float
    seat: int = 0
    data: Json = dataclasses.field(default_factory=dict)
