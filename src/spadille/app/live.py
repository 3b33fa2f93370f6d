"""A table with its page open. This does for one page what a server's socket and scheduler do for many."""

from functools import partial

from spadille.app.matches import PLAYER, Decision, Matches
from spadille.app.store import StoreError
from spadille.bots.roster import concedes, get_bot
from spadille.game.errors import IllegalError, MalformedError, SpadilleError
from spadille.game.fields import Json
from spadille.table.duties import bot_event, bot_moves_at, duty_event, next_duty, outage_event
from spadille.table.requests import StaleError, grant
from spadille.table.snapshot import snapshot
from spadille.table.table import Table

LOOK_EVERY = 0.5
"""How often a page that is in view looks for another tab's moves. A longer silence means that it was away."""
RETRY_AFTER = 5.0


class OpenTable:
    def __init__(self, matches: Matches, table_id: str) -> None:
        self._matches, self._id = matches, table_id
        self._messages: list[Json] = []
        self._events_shown = self._results_sent = 0
        self._last_alive = 0.0
        self._bot_choice: tuple[int, str] | None = None

    async def step(self, request: object, bot_pause: float) -> Json:
        """Grant a request or, with None, do one thing that is due.

        Returns the messages for the page, and the seconds until the next step, or None if the table is gone.
        """
        wait: float | None = 0.0
        try:
            # Time with no page in view is given back, as a server gives back an outage.
            table = await self._submit(lambda table, now: outage_event(table, self._last_alive, now))
            if request is None:
                wait = await self._do_duty(table, bot_pause)
            else:
                await self._submit(partial(grant, PLAYER, request))
        except (IllegalError, MalformedError, StoreError) as error:
            self._messages.append(
                {"type": "refused", "reason": str(error), "stale": isinstance(error, StaleError)}
            )
            if isinstance(error, StoreError):
                return self._answer(RETRY_AFTER)
        except SpadilleError as error:
            self._messages.append({"type": "closed", "reason": str(error)})
            wait = None
        self._last_alive = self._matches.now()
        return self._answer(wait)

    async def _do_duty(self, table: Table, bot_pause: float) -> float:
        if not (duty := next_duty(table)):
            return LOOK_EVERY
        due_at = bot_moves_at(table, bot_pause) if duty.kind == "bot" else duty.at
        # A page is shown the table before the bot thinks about it.
        if self._messages:
            return 0.0
        choice = self._think(table) if duty.kind == "bot" else None
        if (wait := due_at - self._matches.now()) > 0:
            return min(wait, LOOK_EVERY)
        deals = self._matches.deals
        await self._submit(
            partial(bot_event, choice, table.position) if choice else partial(duty_event, deals)
        )
        return 0.0

    def _think(self, table: Table) -> str:
        assert table.bot
        if not self._bot_choice or self._bot_choice[0] != table.position:
            view = table.match.view()
            self._bot_choice = (
                table.position,
                "concede" if concedes(table.bot, view) else get_bot(table.bot)(view),
            )
        return self._bot_choice[1]

    async def _submit(self, decide: Decision) -> Table:
        try:
            table = await self._matches.submit(self._id, decide)
        except StoreError:
            self._show(await self._matches.table(self._id))  # a full store can still be read
            raise
        self._show(table)
        return table

    def _show(self, table: Table) -> None:
        if table.event_count != self._events_shown:
            seen = snapshot(table, table.seat_of(PLAYER), self._matches.now(), self._results_sent)
            self._messages.append(
                seen | {"type": "table", "online": (True, True), "warming": False, "hints": False}
            )
            self._events_shown, self._results_sent = table.event_count, len(table.match.results)

    def _answer(self, wait: float | None) -> Json:
        messages, self._messages = self._messages, []
        return {"messages": messages, "wait": wait}
