"""A reviewed match as its page shows it: what it came to for each seat, and every position of every hand."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from spadille.coach.position_address import analysis_address
from spadille.coach.progress.grade import Losses, grade
from spadille.coach.progress.report import bot_grades, summarise, worst_mistakes
from spadille.coach.review import Decision, account
from spadille.game.actions import CHOICES, KEEP, show_action
from spadille.game.cards import mention
from spadille.game.fields import Json
from spadille.game.hand import Hand
from spadille.game.record import Record
from spadille.game.view import View
from spadille.game.wording import count, margin, terms

MOST_MISTAKES = 3
_UNNAMED = "Player"
"""What a record calls somebody who played a bot and gave no name."""


def playback(
    record: Record,
    decisions: Sequence[Decision],
    *,
    numbers: range | None = None,
    reader: int | None = None,
    with_earlier: bool = True,
) -> Json:
    """`numbers` are the hands to lay out, up to the last that is reviewed. By default, all.

    Unless `with_earlier` is false, a link to the analysis board spells out the hands before its own.
    """
    match = record.match
    numbers = range(1, len(match.hands) + 1) if numbers is None else numbers
    reader = _own_seat(record) if reader is None else reader
    first, second = ("You" if seat == reader else name for seat, name in enumerate(record.players))
    record, finished = replace(record, players=(first, second)), numbers.stop > len(match.hands)
    bots = bot_grades()["duel" if match.rules.bidding else "honeymoon"]
    return {
        "deck": match.rules.deck.to_json(),
        "names": record.players,
        "title": " · ".join(terms(match.rules)),
        "result": f"After {count(len(match.results), 'hand')}"
        if match.winner is None
        else f"{record.players[match.winner]} won",
        "margin": "" if match.winner is None else margin(match, record.players).replace(" -", " −"),
        "person": int(bool(record.bots[0]) and not record.bots[1]) if reader is None else reader,
        "finished": finished,
        "bot_grades": [round(bots[bot]["grade"][0]) for bot in ("novice", "expert")],
        "seats": [_of_seat(record, decisions, seat, reader, finished) for seat in (0, 1)],
        "decisions": [asdict(decision) for decision in decisions if decision.hand in numbers],
        "hands": [
            {**asdict(match.standing_after(number - 1)), "frames": _frames(record, number, with_earlier)}
            for number in numbers
        ],
    }


def _own_seat(record: Record) -> int | None:
    """A record with no name for its player is read by that player. Others are given a name to read."""
    unnamed = any(record.bots) and _UNNAMED in record.players
    return record.players.index(_UNNAMED) if unnamed else record.own_seat


def _of_seat(
    record: Record, decisions: Sequence[Decision], seat: int, reader: int | None, finished: bool
) -> Json:
    whose = "Your" if seat == reader else f"{record.players[seat]}’s"
    tally = summarise(record, decisions, seat).tally if finished else Losses()
    graded = grade([tally])
    total = finished and account(record.match, decisions, seat)
    worst = worst_mistakes(record, decisions, seat)[:MOST_MISTAKES]
    return {
        "whose": whose,
        "grade": round(graded.value) if graded else None,
        "few_moves": round(tally.decisions) if tally.few else None,
        "account": asdict(total) if total else None,
        "mistakes": [
            {"hand": one.hand, "move": one.move, "words": _words(one, view, whose, finished and not place)}
            for place, (one, view) in enumerate(worst)
        ],
    }


def _words(mistake: Decision, view: View, whose: str, is_worst: bool) -> str:
    """As in: Your bid in hand 3 cost the most: 5 was better than 7."""
    best, made = mistake.best, mistake.action
    if view.offer and made in CHOICES:
        right, wrong = ("keeping", "refusing") if best == KEEP else ("refusing", "keeping")
        move, better = "draw", f"{right} {mention(view.offer)} was better than {wrong} it"
    elif view.phase == "blind":
        move, better = "bid", f"it was better {'not ' if best == 'pass' else ''}to bid blind"
    elif view.phase == "bid":
        move, better = "bid", f"{show_action(best)} was better than {show_action(made)}"
    else:
        move = f"play on {mention(view.led)}" if view.led else "lead"
        better = f"{mention(best)} was better than {mention(made)}"
    return f"{whose} {move} in hand {mistake.hand}{' cost the most' if is_worst else ''}: {better}."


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
                "automatic": move in record.automatic.get(number, ()),
                "helped": move in record.helped.get(number, ()),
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
