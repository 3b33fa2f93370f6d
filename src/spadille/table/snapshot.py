"""What a page is told. Like a view, it is built by naming what the reader may know."""

from dataclasses import asdict, replace
from functools import lru_cache
from math import ceil

from spadille.bots.roster import CHARACTERS
from spadille.coach.board import open_json, own_json
from spadille.game.fields import OTHER, Json, Pair, with_seat
from spadille.game.finish import reason_to_finish
from spadille.game.match import Match
from spadille.game.scoring import made, tally
from spadille.game.stock import promise
from spadille.game.tricks import TRICKS
from spadille.game.view import View
from spadille.game.wording import arithmetic, count, margin
from spadille.table.events import NoShow
from spadille.table.names import shown_names
from spadille.table.settings import Settings
from spadille.table.table import Table
from spadille.table.unhurried import (
    asked_since,
    device_json,
    has_begun,
    may_look,
    position_for,
    runs_out_at,
    view_for,
)


def snapshot(table: Table, seat: int | None, now: float, results_known: int = 0) -> Json:
    """The table for a seat, or for a watcher. Finished hands that the page already has are left out."""
    match, names = table.match, names_for(table, seat)
    shared = table.one_device and seat is not None
    covered = shared and not may_look(table)
    return _public(table) | {
        "seat": seat,
        "position": position_for(table, seat),
        "asked_since": asked_since(table, seat),
        "draws": _public(table)["draws"] if seat is None else _view(table, seat).draws,
        "names": names,
        "question": _question(table) if seat == 0 else None,
        "device": device_json(table) if shared else None,
        "mine": None if seat is None or covered else _mine(table, _view(table, seat)),
        "clock": _clock(table, now),
        "day_clock": _day_clock(table, now),
        "ways_out": [_way_out(table, 0, now), _way_out(table, 1, now)],
        "promise": _promise(table, seat),
        "results": [_result(table, index) for index in range(results_known, len(match.results))],
        "margin": _margin(table, names),
        "rematch": table.rematch._asdict() if table.rematch and seat is not None else None,
    }


# All the pages at a table are told one after another, so the latest table is enough to remember.
@lru_cache(maxsize=1)
def _public(table: Table) -> Json:
    match, view = table.match, table.match.view(0) if table.unhurried else _view(table, 0)
    moves = len(match.hands[-1].actions) if table.hands_dealt else 0
    return open_json(view) | {
        "status": table.status,
        "bot": table.bot,
        "level": CHARACTERS[table.bot].level if table.bot in CHARACTERS else None,
        "contracts": [_contract(match, seat) for seat in (0, 1)],
        "settings": _settings(table.settings),
        "untimed": table.untimed,
        "cut": None if table.prearranged else table.cut.rounds[-1],
        "hints": table.hints,
        "coached": table.coached,
        "undo": table.allowed.undo,
        "leap": table.leap,
        "given": table.given is not None,
        "no_show": table.no_show_at is not None,
        "former_player": table.has_former_player,
        "phase": "over" if table.status == "over" else match.phase,
        "turn": table.turn,
        "hand_number": view.hand_number,
        "first": view.first,
        "scores": match.scores,
        "bags": match.bags,
        "by_clock": moves in table.record.timeouts.get(view.hand_number, ()),
        "winner": match.winner,
    }


def _contract(match: Match, seat: int) -> Json | None:
    """In the hand in play, or else the last one."""
    hand = match.hand or (match.results[-1].hand if match.results else None)
    if not hand or (bid := hand.bids[seat]) is None:
        return None
    tricks, most = hand.tricks[seat], TRICKS - hand.tricks[OTHER[seat]]
    outcomes = {made(bid, tricks), made(bid, most)}
    so_far = (
        tally(match.rules, bid, tricks, match.bags[seat]) if match.hand else match.results[-1].tallies[seat]
    )
    state = "made" if all(outcomes) else "open" if any(outcomes) else "set"
    return {"state": state, "penalty": so_far.penalty}


@lru_cache(maxsize=2)
def _view(table: Table, seat: int) -> View:
    return view_for(table, seat)


def names_for(table: Table, seat: int | None) -> Pair[str]:
    names = shown_names(table.record)
    return names if seat is None or table.one_device else with_seat(names, seat, "You")


@lru_cache(maxsize=256)
def _settings(settings: Settings) -> Json:
    """With every key of the rules, so that a page need know no default."""
    return asdict(settings)


def _mine(table: Table, view: View) -> Json:
    if table.called_off:
        view = replace(view, legal=(), offer=None)
    seat, allowed = view.seat, table.allowed
    if drawing := table.draws_for(seat):
        view = replace(view, legal=())
    return own_json(view) | {
        "may_undo": allowed.undo and table.assists.last_decision(table.record, seat) is not None,
        "draw_rest": "on" if drawing else "off" if allowed.draw_rest and table.draws_left(seat) else None,
        "finish": reason_to_finish(view),
        "pick": table.picks[view.seat],
        "missed": [move._asdict() for move in table.missed[view.seat]],
    }


def _question(table: Table) -> Json | None:
    # The answer goes too: it holds only what the player has seen, and they practice for their own sake.
    if not (question := table.question):
        return None
    return asdict(question) | {"answer": sorted(question.answer), "right": table.marked_right}


def _clock(table: Table, now: float) -> Json:
    clock, deadline = table.clock, table.deadline
    return {
        "left": None if deadline is None else round(deadline - now, 2),
        "running": clock.running,
        "paused": clock.paused and table.status != "over",
        "absent": clock.absent,
        "wishes": sorted(clock.wishes),
        "away": sorted(table.attendance.away),
    }


def _day_clock(table: Table, now: float) -> Json | None:
    if table.turn is None or (end := runs_out_at(table)) is None:
        return None
    reminded = table.reminded_at is not None
    return {"left": round(end - now), "reminded": reminded, "forfeits": has_begun(table, table.turn)}


def _margin(table: Table, names: Pair[str]) -> str | None:
    match = table.match
    if isinstance(table.called_off, NoShow):
        absent = names[OTHER[table.called_off.seat]]
        return f"{absent} never moved, so the match has no result, and no rating changes."
    if table.settings.rated and table.called_off:
        why = "Nobody came back to it" if table.begun else "It ended before both had drawn a card"
        return f"{why}, so the match has no result, and no rating changes."
    if table.settings.days and table.called_off:
        return "Time ran out before both had drawn a card, so the match has no result."
    if table.called_off:
        return f"{names[table.called_off.seat]} called it off after a wait, so the match has no result."
    if table.settings.days and match.ending and match.ending.by == "forfeit":
        return f"{names[match.ending.seat]} ran out of time."
    if table.given and table.status == "over" and not match.over:
        return "That was the last hand of this deal."
    if not match.over or match.ending:
        return margin(match, names) if match.over else None
    high, low = max(match.scores), min(match.scores)
    if match.rules.bidding and high >= match.rules.target and high > low:
        return f"By {count(high - low, 'point')}, in {count(len(match.results), 'hand')}."
    return margin(match, names).replace("-", "\N{MINUS SIGN}")


def _way_out(table: Table, seat: int, now: float) -> Json | None:
    if not (way := table.ways_out[seat]):
        return None
    # A week is counted in hours, which is all that a page shows of it.
    step = 1 if table.settings.clock else 3_600
    return {"after": max(0, ceil((way.at - now) / step) * step), "wins": way.wins}


def _promise(table: Table, seat: int | None) -> Json:
    deal = table.next_deal
    wanted = seat is not None and not deal.values[table.browser_of(seat)] and table.status != "over"
    return {"hand": table.hands_dealt + 1, "hash": promise(deal.secret), "wanted": wanted}


def _result(table: Table, index: int) -> Json:
    """A finished hand, with nothing hidden any more."""
    result = table.match.results[index]
    hand = result.hand
    played_out = sum(move > hand.first_play for move in table.record.automatic.get(index + 1, ()))
    return {
        "number": index + 1,
        "first": hand.first,
        "bids": hand.bids,
        "blind": hand.blind,
        "tricks": hand.tricks,
        "points": result.points,
        "scores": result.standing.scores,
        "bags": result.standing.bags,
        "conceded": hand.conceded,
        "arithmetic": [arithmetic(result, seat) for seat in (0, 1)],
        "draws": [[draw._asdict() for draw in hand.draws(seat)] for seat in (0, 1)],
        "by_clock": len(table.record.timeouts.get(index + 1, ())),
        "tricks_skipped": ceil(played_out / 2),
        "deal": deal.to_json() if (deal := table.record.deals.get(index + 1)) else None,
    }
