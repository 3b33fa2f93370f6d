"""A view as text. It is plain ASCII, and the same for views that differ only in the order of the draw."""

from collections.abc import Iterable

from spadille.envs.resampling import blind_choice
from spadille.game.cards import STANDARD_DECK
from spadille.game.hand import may_bid_blind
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
    if view.rules.deck != STANDARD_DECK:
        lines.insert(1, f"Deck: {view.rules.deck}")
    if choice := blind_choice(view):
        lines.append(f"Seat {may_bid_blind(view.rules, view.scores)} chose: {choice}")
    if view.offer:
        lines.append(f"Offer: {view.offer}")
    if view.rules.bidding and (view.phase in ("bid", "play") or view.blind is not None):
        lines.append(f"Bids: {_pair(view.bids)}")
    if view.phase == "play":
        lines += [f"Tricks: {_pair(view.tricks)}", " ".join(["Plays:", *view.plays])]
    return "\n".join(lines)


def _pair(values: Iterable[object]) -> str:
    return " / ".join("-" if value is None else str(value) for value in values)
