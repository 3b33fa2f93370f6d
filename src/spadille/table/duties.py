"""What a table needs done without being asked, and when. It follows from the table, so a crash loses none."""

from typing import Literal, NamedTuple

from spadille.table.clock import CLAIM_WAIT, GRACE
from spadille.table.table import Table

INVITATION_DAYS = 7
VALUE_WAIT = 8.0
"""How long after its promise a deal waits for a browser's value."""


class Duty(NamedTuple):
    kind: Literal["lapse", "deal", "bot", "expiry", "claimable"]
    at: float


def next_duty(table: Table) -> Duty | None:
    clock = table.clock
    if table.status == "over":
        return None
    if table.status == "inviting":
        return Duty("lapse", table.promised_at + INVITATION_DAYS * 86_400)
    if clock.paused_at is not None:
        waiting = clock.absent is not None and not (table.bot or table.claimable)
        return Duty("claimable", clock.paused_at + CLAIM_WAIT) if waiting else None
    if table.match.turn is None:
        all_given = all(table.next_deal.values[seat] for seat in table.people)
        return Duty("deal", table.moved_at if all_given else table.promised_at + VALUE_WAIT)
    if table.match.turn not in table.people:
        return Duty("bot", table.moved_at)
    return None if table.deadline is None else Duty("expiry", table.deadline + GRACE)
