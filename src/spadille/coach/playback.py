"""A reviewed match, laid out for stepping through: every position of every hand."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from spadille.coach.position_address import analysis_address
from spadille.coach.review import Decision, account, costliest
from spadille.game.actions import CHOICES
from spadille.game.fields import Json
from spadille.game.hand import Hand
from spadille.game.record import Record
from spadille.game.view import View
from spadille.game.wording import outcome, terms


def playback(record: Record, decisions: Sequence[Decision], *, with_earlier: bool = True) -> Json:
    """Unless `with_earlier` is false, a link to the analysis board spells out the hands before its own."""
    match = record.match
    accounts = [account(match, decisions, seat) for seat in (0, 1)]
    return {
        "deck": match.rules.deck.to_json(),
        "names": record.players,
        "title": " · ".join(terms(match.rules)),
        "outcome": outcome(match, record.players, record.own_seat),
        "person": int(bool(record.bots[0]) and not record.bots[1]),
        "decisions": [asdict(decision) for decision in decisions],
        "accounts": [total and asdict(total) for total in accounts],
        "costliest": [[(one.hand, one.move) for one in costliest(decisions, seat)] for seat in (0, 1)],
        "hands": [
            {
                **asdict(match.standing_after(number - 1)),
                "frames": _frames(record, number, with_earlier),
            }
            for number in range(1, len(match.hands) + 1)
        ],
    }


def _frames(record: Record, number: int, with_earlier: bool) -> list[Json]:
    """The position before each move, and the one after the last."""
    played, scores = record.match.hands[number - 1], record.match.standing_after(number - 1).scores
    hand, frames = Hand.new(played.rules, played.first, played.stock, scores), []
    match = record.match.rewound(number)
    for move, action in enumerate([*played.actions, None], 1):
        frames.append(
            {
                "seat": hand.turn,
                "action": action,
                "by_clock": move in record.timeouts.get(number, ()),
                "held": hand.held,
                "discards": hand.discards,
                "draws": [hand.choices(seat) for seat in (0, 1)],
                "offer": hand.offer if action in CHOICES else None,
                "bids": hand.bids,
                "tricks": hand.tricks,
                "led": hand.led,
                "analysis": _analysis(match.view(), with_earlier) if action else None,
            }
        )
        if action:
            hand, match = hand.apply(action), match.apply(action)
    return frames


def _analysis(view: View, with_earlier: bool) -> str:
    return analysis_address(view if with_earlier else replace(view, earlier=()))
