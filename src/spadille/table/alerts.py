"""What a player who is away from a table should be told. It follows from the table, and names no card."""

from typing import NamedTuple

from spadille.game.fields import OTHER, Pair
from spadille.game.match import Match
from spadille.game.wording import listed_title
from spadille.table.duties import next_duty
from spadille.table.table import Table
from spadille.table.unhurried import at_last_trick, early_drawer, has_begun, runs_out_at


class Alert(NamedTuple):
    player: str
    key: str
    """Stays the same for as long as the reason does, so that it is told once."""
    title: str
    body: str
    shown_at: tuple[str, ...]
    """The tables at which the player would see it for themselves."""
    until: float | None = None
    """When it is no use any more, if that is known."""
    last: bool = False
    """The table's last news. It is not kept for later if the player has seen it."""


def audience(table: Table) -> Pair[str | None]:
    """Who may have alerts. This is asked at every move, so it is quick."""
    if table.bot or table.one_device:
        return None, None
    return table.players[0], table.players[1] or (table.follows and table.follows.opponent)


def alerts(table: Table) -> list[Alert]:
    """At most one for each player."""
    if table.status == "inviting":
        invited = audience(table)[1]
        return [_challenge(table, invited)] if invited else []
    if table.status == "over":
        return _results(table)
    found = (
        _kept_waiting(table, seat, player) or _turn(table, seat, player)
        for seat, player in enumerate(audience(table))
        if player
    )
    return [alert for alert in found if alert]


def _challenge(table: Table, invited: str) -> Alert:
    title = f"{table.host_name or 'Your opponent'} challenges you"
    shown_at, lapse = (table.follows.table,) if table.follows else (), next_duty(table)
    return Alert(invited, "challenge", title, table.settings.title, shown_at, lapse and lapse.at)


def _results(table: Table) -> list[Alert]:
    """A match across days often ends while one player is away, or both. Later events tell nothing again."""
    match = table.match
    if (
        not (table.unhurried and (match.over or table.called_off))
        or table.rematch
        or table.changed_at != table.moved_at
    ):
        return []
    resigned = match.ending.seat if match.ending and match.ending.by == "resign" else None
    told = []
    for seat, player in enumerate(audience(table)):
        if player and seat != resigned:
            them = table.record.players[OTHER[seat]]
            if table.called_off:
                title, how = f"Your match with {them} was called off", "No result"
            else:
                outcome = (
                    "drew with" if match.winner is None else "beat" if match.winner == seat else "lost to"
                )
                title, how = f"You {outcome} {them}", _how_it_ended(match, seat)
            body = f"{listed_title(match.rules)} · {how}"
            told.append(Alert(player, "result", title, body, (table.id,), last=True))
    return told


def _how_it_ended(match: Match, seat: int) -> str:
    if not match.ending:
        return f"{match.scores[seat]} : {match.scores[OTHER[seat]]}"
    who = "You" if match.ending.seat == seat else "They"
    return f"{who} {'resigned' if match.ending.by == 'resign' else 'ran out of time'}"


def _kept_waiting(table: Table, seat: int, player: str) -> Alert | None:
    """With a clock in seconds: one of the two has walked out, or the other wants to end a pause."""
    way, asked = table.ways_out[OTHER[seat]], table.clock.paused and OTHER[seat] in table.clock.wishes
    is_back = table.attendance.walked_out == OTHER[seat] and OTHER[seat] not in table.attendance.missing
    if not (table.settings.clock and way and (way.wins or asked or is_back)):
        return None
    title = f"{table.record.players[OTHER[seat]]} is waiting for you"
    body = f"Come back now, or they may {'claim the match' if way.wins else 'call the match off'}."
    key = f"away since {table.attendance.left_at[seat]}"  # asking again does not change it
    return Alert(player, key, title, body, (table.id,), way.at)


def _turn(table: Table, seat: int, player: str) -> Alert | None:
    if table.clock.paused or seat not in (table.turn, early_drawer(table)):
        return None
    if table.unhurried and at_last_trick(table.match):
        return None  # it plays itself
    scores, hand = table.match.scores, table.hands_dealt
    title = f"Your turn against {table.record.players[OTHER[seat]]}"
    body = f"{listed_title(table.match.rules)} · Hand {hand} · {scores[seat]} : {scores[OTHER[seat]]}"
    one_sitting = table.unhurried and table.match.phase in ("blind", "draw")
    key = f"draw {hand}" if one_sitting else f"turn {hand} {_opponents_moves(table, seat)}"
    end = (runs_out_at(table) or table.deadline) if table.turn == seat else None
    turn = Alert(player, key, title, body, (table.id,), end)
    if end is None or table.reminded_at is None:
        return turn
    cost = "you lose the match" if has_begun(table, seat) else "the match is called off"
    title = f"Time is running out against {table.record.players[OTHER[seat]]}"
    return turn._replace(key=f"deadline of {key}", title=title, body=f"Move soon, or {cost}.")


def _opponents_moves(table: Table, seat: int) -> int:
    """In this hand. It does not change when the seat takes a trick and leads again, so that is one turn."""
    hand, them = table.match.hand, OTHER[seat]
    assert hand
    draws = len(hand.choices(them))
    return draws + (hand.bids[them] is not None) + draws - len(hand.held[them])
