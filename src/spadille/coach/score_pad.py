"""Keeping score for a match with real cards, by the game's own scoring."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import Any

from spadille.game.actions import BIDS
from spadille.game.errors import IllegalError, MalformedError, at
from spadille.game.fields import OTHER, Pair, as_object, as_seat, between, by_seat, field, pair_of
from spadille.game.hand import BLIND_DEFICIT, bid_objection, may_bid_blind
from spadille.game.match import Standing
from spadille.game.rules import Rules
from spadille.game.scoring import match_winner, tally
from spadille.game.tricks import TRICKS
from spadille.game.wording import bid_name

MAX_LINES = 1_100


@dataclass(frozen=True, slots=True)
class Row:
    """A line of the pad, and where it leaves the match."""

    points: Pair[int] = (0, 0)
    penalties: Pair[int] = (0, 0)
    standing: Standing = Standing()  # noqa: RUF009 - it is frozen
    hands: int = 0
    last_tricks: Pair[int] = (0, 0)
    winner: int | None = None
    counts: bool = True
    """False after the end, which a correction may have brought forward."""
    blind: int | None = None
    """The seat whose bid was scored as blind."""
    remark: str = ""
    """Why a bid that was marked as blind was not scored so."""
    may_bid_blind: int | None = None
    """The seat that may do so in the next hand."""


def score_lines(rules: Rules, lines: Sequence[object]) -> list[Row]:
    """Each line is a Duel hand {bids, tricks}, a Honeymoon hand {winner}, or a free line {seat, points}.

    A Duel hand may name the seat that bid `blind`. If a later change means that they could not have, the
    bid is scored as an ordinary one, with a remark.

    An error names its line, unless that is marked as the `draft` that the player is still entering.
    """
    if len(lines) > MAX_LINES:
        raise MalformedError(f"A pad holds at most {MAX_LINES:,} lines.")
    rows = [Row()]
    for number, entry in enumerate(lines, 1):
        draft = isinstance(entry, Mapping) and entry.get("draft")
        with nullcontext() if draft else at(f"Line {number}"):
            line, last = as_object(entry), rows[-1]
            # A penalty may follow the last hand, and change who won it all.
            free = "points" in line
            row = _free_line(last, line) if free else _hand(rules, last, line)
        if not last.counts or (last.winner is not None and not free):
            rows.append(replace(_after(last, (0, 0), last.standing.bags), counts=False))
        else:
            scores = row.standing.scores
            winner = match_winner(rules, scores, row.hands, row.last_tricks)
            rows.append(replace(row, winner=winner, may_bid_blind=may_bid_blind(rules, scores)))
    return rows[1:]


def _after(last: Row, points: Pair[int], bags: Pair[int]) -> Row:
    scores = last.standing.scores[0] + points[0], last.standing.scores[1] + points[1]
    return replace(
        last, points=points, penalties=(0, 0), standing=Standing(scores, bags), blind=None, remark=""
    )


def _free_line(last: Row, line: Mapping[str, Any]) -> Row:
    points = by_seat(field(line, "seat", as_seat), field(line, "points", between(-10_000, 10_000)), 0)
    return _after(last, points, last.standing.bags)


def _hand(rules: Rules, last: Row, line: Mapping[str, Any]) -> Row:
    if not rules.bidding:
        return replace(
            _after(last, by_seat(field(line, "winner", as_seat), 1, 0), (0, 0)), hands=last.hands + 1
        )
    bids, tricks = (field(line, key, pair_of(between(0, TRICKS))) for key in ("bids", "tricks"))
    if sum(tricks) != TRICKS:
        raise IllegalError(f"A hand has 13 tricks, but {tricks[0]} and {tricks[1]} make {sum(tricks)}.")
    for bid in bids:
        if reason := bid_objection(rules, BIDS[bid]):
            raise IllegalError(reason)
    blind, remark = field(line, "blind", as_seat, None), ""
    if blind is not None and (reason := _blind_objection(rules, last.standing.scores, blind, bids[blind])):
        if line.get("draft"):
            raise IllegalError(reason)
        blind, remark = None, f"{reason} This one is scored as an ordinary bid."
    a, b = (
        tally(rules, bids[seat], tricks[seat], last.standing.bags[seat], seat == blind) for seat in (0, 1)
    )
    row = replace(_after(last, (a.points, b.points), (a.bags, b.bags)), blind=blind, remark=remark)
    return replace(row, penalties=(a.penalty, b.penalty), hands=last.hands + 1, last_tricks=tricks)


def _blind_objection(rules: Rules, scores: Pair[int], seat: int, bid: int) -> str | None:
    if bid != rules.blind:
        return f"These rules have no {bid_name(bid, blind=True)}."
    if may_bid_blind(rules, scores) != seat:
        score = f"{scores[seat]} to {scores[OTHER[seat]]}"
        return f"A blind bid needs a player to be {BLIND_DEFICIT} behind, but they stood at {score}."
    return None
