"""Getting people to a table: opening one, an invitation, and a rematch. A challenge is an offer of one."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Protocol

from spadille.game.errors import IllegalError
from spadille.game.fields import OTHER
from spadille.game.wording import listed_title
from spadille.site.frame.channels import Channels
from spadille.site.frame.http import LimitError
from spadille.site.frame.players import Player, Players
from spadille.site.frame.storage.database import Database
from spadille.site.table import store
from spadille.site.table.matches import Matches
from spadille.site.table.referee import Referee
from spadille.site.table.rooms import NoTableError
from spadille.table import opening, rematches
from spadille.table.changes import table_from
from spadille.table.opening import DealSource, Person, Plan, new_id
from spadille.table.settings import Settings, name_or
from spadille.table.table import Table

MAX_UNFINISHED, MAX_RETRIES = 30, 3
MAX_ACTIVE = 10_000
"""Unfinished tables with a move in the last hour, on the whole server."""


DECLINED, LAPSED = "challenge", "lapsed"
"""Why a challenge came to nothing, as it is stored."""


class Challenges(Protocol):
    """Whoever keeps track of the challenges between two people."""

    async def check_challenge(self, player: str, rival: str, follows: str, seat: int) -> None:
        """Raises if the player may not make another."""

    async def challenge_made(self, player: str, rival: str) -> None: ...

    async def challenge_failed(self, player: str, rival: str, why: str, title: str) -> None: ...


@dataclass
class Lobby:
    database: Database
    referee: Referee
    players: Players
    matches: Matches
    deals: DealSource
    channels: Channels
    is_shared: bool
    """Whether many players use this host, so that each one's tables are limited."""
    challenges: Challenges | None = None

    async def open(self, host: Player, plan: Plan) -> str:
        """A new table against a bot, or an invitation. Returns its id."""
        if plan.retried:
            await self._make_room_for_retry(host.id)
        await self.check_room(host.id)
        table_id, person = new_id(), await self._person(host, plan.strangers, alone=bool(plan.bot))
        events = opening.opening_events(plan, person, self.deals, self.referee.now())
        await self.referee.writer.create(table_from(table_id, events), events)
        return table_id

    async def check_room(self, player: str) -> None:
        """Raises if the server, or the player, has too many tables for another."""
        if await self.database.run(store.count_active, self.referee.now() - 3_600) >= MAX_ACTIVE:
            raise LimitError(
                f"This server has reached its limit of {MAX_ACTIVE:,} open tables. Try again later."
            )
        await self._check_unfinished(player)

    async def accept(self, table_id: str, guest: Player) -> Table:
        """Take the free seat, if there is one."""
        table = await self.referee.table(table_id)
        if opening.may_accept(table, guest.id):
            await self._check_unfinished(guest.id)
            person = await self._person(guest, table.strangers)
            table = await self.referee.submit(table_id, partial(opening.acceptance, person))
        await self._offer_changed(table)
        return table

    async def rename(self, player: Player, name: str) -> Player:
        """Save a name, which may be empty, and put it on the player's open invitations."""
        player = replace(player, name=name)
        await self.players.save(player)
        for listing in await self.matches.unfinished(player.id):
            if listing.status == "inviting":
                with suppress(NoTableError):
                    await self.referee.submit(
                        listing.id, partial(opening.renaming, player.id, _seated_as(player))
                    )
        return player

    async def cancel(self, table_id: str, player: str | None) -> Table | None:
        """Take back an invitation. Returns the table if it is too late, because the match has begun."""
        table = await self.referee.table(table_id)
        if table.seat_of(player) is None:
            raise IllegalError("Only the player who sent an invitation can cancel it.")
        return await self.withdraw(table, why=None)

    async def withdraw(self, table: Table, why: str | None = LAPSED) -> Table | None:
        """Delete an invitation. A table with two players is never deleted, and is returned.

        A challenger is told `why`, unless it was their own doing.
        """
        await self._delete_invitation(table.id)
        begun, host, rival = (
            await self._find(table.id),
            table.players[0],
            table.follows and table.follows.opponent,
        )
        if why and host and rival and not begun and self.challenges:
            await self.challenges.challenge_failed(host, rival, why, listed_title(table.settings.rules))
        await self._offer_changed(table)
        return begun

    async def rematch(
        self,
        table_id: str,
        player: Player,
        offered: str | None = None,
        settings: Settings | None = None,
        has_read: bool = False,
    ) -> str | None:
        """The first to ask opens the next table, and the second accepts it. Returns its id.

        `offered` is the table that the player means to accept. If that offer is gone, nothing is opened.
        With `settings`, a new offer has those instead of the last table's.
        `has_read` says that the player's page showed the offer's terms.
        """
        old, seat = await self._finished(table_id, player.id)
        if offered and offered != rematches.standing(old):
            table = await self._find(offered)
            return table.id if table and table.follows and table.follows.table == old.id else None
        if not rematches.standing(old):
            old = await self._challenge(old, seat, player, settings)
        if not (standing := rematches.standing(old)):
            return None
        # One who asks for other rules is shown the offer that came first, and has not accepted it.
        # So is one who has not been told that it is rated, or that it no longer is.
        table = await self._find(standing)
        is_news = table and table.settings.rated != old.settings.rated and not has_read
        return standing if settings or is_news else (await self.accept(standing, player)).id

    async def decline(self, table_id: str, player: str | None, offered: str) -> None:
        _, seat = await self._finished(table_id, player)
        await self.referee.submit(table_id, partial(rematches.decline_event, seat, offered))
        if (table := await self._find(offered)) and table.follows == (table_id, player):
            await self.withdraw(table, DECLINED)

    async def with_current_offer(self, table_id: str) -> Table:
        """The table, after bringing its offer of a rematch into line with the table that was offered."""
        old = await self.referee.table(table_id)
        if not (offered := rematches.standing(old)):
            return old
        update = partial(rematches.update_event, offered, await self._find(offered))
        return await self.referee.submit(table_id, update)

    async def _challenge(self, old: Table, seat: int, player: Player, settings: Settings | None) -> Table:
        """The one place where a challenge is made. Returns the finished table, with the offer that stands."""
        if old.has_former_player:
            raise IllegalError("Your opponent doesn’t play here, so you can’t challenge them.")
        rival = None if old.one_device else old.players[OTHER[seat]]
        if rival and self.challenges:
            await self.challenges.check_challenge(player.id, rival, old.id, seat)
        plan = opening.plan_rematch(old, seat)
        next_id = await self.open(player, plan._replace(settings=settings or plan.settings))
        old = await self.referee.submit(old.id, partial(rematches.offer_event, seat, next_id))
        if rematches.standing(old) != next_id:  # both asked at once, and the other was first
            await self._delete_invitation(next_id)
        if rival and self.challenges:
            await self.challenges.challenge_made(player.id, rival)
        await self.channels.refresh_pages(*old.players)
        return old

    async def _offer_changed(self, table: Table) -> None:
        if table.follows:
            with suppress(NoTableError):  # nobody moved there, so it was cleaned up
                await self.with_current_offer(table.follows.table)
            await self.channels.refresh_pages(table.players[0], table.follows.opponent)

    async def _finished(self, table_id: str, player: str | None) -> tuple[Table, int]:
        old = await self.with_current_offer(table_id)
        if (seat := old.seat_of(player)) is None or old.status != "over":
            raise IllegalError("Only the players of a finished match can arrange a rematch.")
        return old, seat

    async def _find(self, table_id: str) -> Table | None:
        with suppress(NoTableError):
            return await self.referee.table(table_id)
        return None

    async def _delete_invitation(self, table_id: str) -> None:
        await self.database.run(store.delete_invitation, table_id)
        await self.database.run(self.database.notify, "events", {table_id: 0})
        await self._find(table_id)  # so that its open pages are told

    async def _make_room_for_retry(self, player: str) -> None:
        """Most retries are left after one move, and would pile up until no match could begin."""
        retries = [one for one in await self.matches.unfinished(player) if one.title == store.RETRY]
        for listing in retries[MAX_RETRIES - 1 :]:
            with suppress(NoTableError):
                await self.referee.submit(listing.id, opening.setting_aside)

    async def _check_unfinished(self, player: str) -> None:
        if self.is_shared and len(await self.matches.unfinished(player)) >= MAX_UNFINISHED:
            raise LimitError(
                f"You have {MAX_UNFINISHED} unfinished matches. Finish, resign or cancel one first."
            )

    async def _person(self, player: Player, strangers: bool, alone: bool = False) -> Person:
        name = name_or(player.name, "Player") if alone else _seated_as(player)
        if strangers:
            name = player.public_name
        return Person(player.id, name, await self.matches.is_newcomer(player.id))


def _seated_as(player: Player) -> str:
    return name_or(player.name, player.public_name)
