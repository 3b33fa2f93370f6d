"""A view as the board on a page shows it: at a table, in a puzzle and on the analysis board.

The shape is `Position`, in site/frame/static/board/types.d.ts.
"""

from spadille.game.fields import Json, by_seat
from spadille.game.tricks import objections
from spadille.game.view import View


def board_json(view: View) -> Json:
    names = by_seat(view.seat, "You", "Opponent")
    turn = view.seat if view.legal else None
    return open_json(view) | {"seat": view.seat, "names": names, "turn": turn, "mine": own_json(view)}


def open_json(view: View) -> Json:
    """What a watcher may see too."""
    rules = view.rules
    return {
        "rules": {
            "scoring": rules.scoring,
            "bag_limit": rules.bag_limit,
            "bag_penalty": rules.bag_penalty,
            "break_spades": rules.break_spades,
        },
        "phase": view.phase,
        "scores": view.scores,
        "bags": view.bags,
        "draws": view.draws,
        "bids": view.bids,
        "blind": view.blind,
        "tricks": view.tricks,
        "broken": view.broken,
        "history": [
            {"leader": trick.leader, "lead": trick.lead, "reply": trick.reply, "winner": trick.winner}
            for trick in view.history
        ],
    }


def own_json(view: View) -> Json:
    """What only the seat may see."""
    playing = view.phase == "play" and view.legal
    return {
        "hand": view.hand,
        "discards": view.discards,
        "offer": view.offer,
        "legal": view.legal,
        "objections": objections(view.hand, view.led, view.broken, view.rules.deck) if playing else {},
    }
