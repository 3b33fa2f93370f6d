"""What a page is told. Like a view, it is built by naming what the reader may know."""

from dataclasses import asdict
from functools import lru_cache

from spadille.game.fair_deal import promise
from spadille.game.fields import Json, Pair, by_seat
from spadille.game.lost import is_lost
from spadille.game.tricks import objection
from spadille.game.view import View
from spadille.game.wording import arithmetic, outcome
from spadille.table.clock import CLAIM_WAIT
from spadille.table.settings import Settings
from spadille.table.table import Table


def snapshot(table: Table, seat: int | None, now: float, results_known: int = 0) -> Json:
    """The table for a seat, or for a watcher. Finished hands that the page already has are left out."""
    match, view = table.match, table.match.view(seat or 0)
    moves = sum(map(len, view.draws)) + sum(bid is not None for bid in view.bids) + len(view.plays)
    return {
        "position": table.position,
        "status": table.status,
        "seat": seat,
        "names": names_for(table, seat),
        "bot": table.bot,
        "settings": _settings(table.settings),
        "guided": table.guided and seat in table.newcomers,
        "untimed": table.guided,
        "cut": None if table.retry else table.cut.rounds[-1],
        "hints": table.hints,
        "question": _question(table) if seat == 0 else None,
        "phase": match.phase,
        "turn": match.turn,
        "hand_number": view.hand_number,
        "first": view.first,
        "scores": match.scores,
        "bags": match.bags,
        "draws": view.draws,
        "bids": view.bids,
        "tricks": view.tricks,
        "broken": view.broken,
        "history": [
            {"leader": trick.leader, "lead": trick.lead, "reply": trick.reply, "winner": trick.winner}
            for trick in view.history
        ],
        "by_clock": moves in table.record.timeouts.get(view.hand_number, ()),
        "mine": None if seat is None else _mine(view),
        "clock": _clock(table, now),
        "promise": _promise(table, seat),
        "results": [_result(table, index) for index in range(results_known, len(match.results))],
        "winner": match.winner,
        "outcome": outcome(match, names_for(table, seat)) if match.over else None,
        "rematch_by": table.rematch.asked_by if table.rematch else None,
    }


def names_for(table: Table, seat: int | None) -> Pair[str]:
    names = table.record.players
    return names if seat is None else by_seat(seat, "You", names[1 - seat])


@lru_cache(maxsize=256)
def _settings(settings: Settings) -> Json:
    return settings.to_json()


def _mine(view: View) -> Json:
    playing = view.phase == "play" and view.legal
    unplayable = [card for card in view.hand if playing and card not in view.legal]
    return {
        "hand": view.hand,
        "discards": view.discards,
        "offer": view.offer,
        "legal": view.legal,
        "objections": {card: objection(card, view.hand, view.led, view.broken) for card in unplayable},
        "lost": bool(playing) and is_lost(view),
    }


def _question(table: Table) -> Json | None:
    # The answer goes too: it holds only what the player has seen, and they practise for their own sake.
    question = table.question
    return None if question is None else asdict(question) | {"answer": sorted(question.answer)}


def _clock(table: Table, now: float) -> Json:
    clock, deadline = table.clock, table.deadline
    waited = clock.paused_at if clock.absent is not None and not table.bot else None
    return {
        "left": None if deadline is None else round(deadline - now, 2),
        "paused": clock.paused and not table.match.over,
        "absent": clock.absent,
        "wishes": sorted(clock.wishes),
        "claim_in": None if waited is None else max(0, round(waited + CLAIM_WAIT - now)),
        "claimable": table.claimable,
    }


def _promise(table: Table, seat: int | None) -> Json:
    deal = table.next_deal
    wanted = seat is not None and not deal.values[seat] and not table.match.over
    return {"hand": table.hands_dealt + 1, "hash": promise(deal.secret), "wanted": wanted}


def _result(table: Table, index: int) -> Json:
    """A finished hand, with nothing hidden any more."""
    result = table.match.results[index]
    hand = result.hand
    return {
        "number": index + 1,
        "first": hand.first,
        "bids": hand.bids,
        "tricks": hand.tricks,
        "points": result.points,
        "scores": result.standing.scores,
        "bags": result.standing.bags,
        "conceded": hand.conceded,
        "arithmetic": [arithmetic(result, seat) for seat in (0, 1)],
        "draws": [[draw._asdict() for draw in hand.draws(seat)] for seat in (0, 1)],
        "by_clock": len(table.record.timeouts.get(index + 1, ())),
        "deal": deal.to_json() if (deal := table.record.deals.get(index + 1)) else None,
    }
