"""A view as text. It is plain ASCII, and the same for views that differ only in the order of the draw."""

from collections.abc import Iterable

from spadille.game.notation import format_hand
from spadille.game.view import View


def describe(view: View) -> str:
    """Every pair is in seat order."""
    lines = [
        f"Seat {view.seat}, hand {view.hand_number}, {view.phase}. Seat {view.first} is first.",
        f"Scores: {_pair(view.scores)}" + (f", bags: {_pair(view.bags)}" if view.rules.bidding else ""),
        f"Hand: {format_hand(view.hand)}",
        f"Discards: {format_hand(view.discards)}",
        f"Draws: {_pair(''.join(choice[0] for choice in choices) or None for choices in view.draws)}",
    ]
    if view.offer:
        lines.append(f"Offer: {view.offer}")
    if view.rules.bidding and view.phase != "draw":
        lines.append(f"Bids: {_pair(view.bids)}")
    if view.phase == "play":
        lines += [f"Tricks: {_pair(view.tricks)}", " ".join(["Plays:", *view.plays])]
    return "\n".join(lines)


def _pair(values: Iterable[object]) -> str:
    return " / ".join("-" if value is None else str(value) for value in values)
