"""What a player can do about a rival: see the offers between them, challenge, hide, and add results."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import Connection

from spadille.game.errors import IllegalError
from spadille.game.fields import Pair
from spadille.site.frame.channels import Channels
from spadille.site.frame.http import NotFoundError
from spadille.site.frame.players import Player
from spadille.site.frame.storage.database import Database, RaceError
from spadille.site.rivals import declines, offers, proposals
from spadille.site.rivals import queries as rivals
from spadille.site.rivals.declines import NOTHING, Decline
from spadille.site.rivals.offers import Challenge
from spadille.site.rivals.proposals import Proposal
from spadille.site.rivals.queries import Counted, History, Rival
from spadille.site.table import Lobby
from spadille.table.results import Side
from spadille.table.settings import Settings
from spadille.table.table import Table

PAPER = "paper"


class NoRivalError(NotFoundError):
    def __init__(self) -> None:
        super().__init__("You have no such rival. A rivalry’s page is shown only to its two players.")


@dataclass(frozen=True, slots=True)
class Offers:
    """All that waits for an answer, from a player or to them, and what of theirs was declined."""

    challenges: list[Challenge]
    proposals: list[Proposal]
    declines: list[Decline]
    names: dict[str, str]
    """Of the rivals in them."""

    def seen(self, result: Counted) -> str:
        """For a form that would change this result."""
        waiting = next((one for one in self.proposals if one.id == result.id), None)
        return proposals.state_of(result.sides, waiting)

    @property
    def tally(self) -> Proposal | None:
        """On a rival's page, the tally from paper that waits."""
        return next((one for one in self.proposals if one.kind == PAPER), None)


@dataclass
class Rivalries:
    database: Database
    lobby: Lobby
    channels: Channels
    now: Callable[[], float]

    async def listed(
        self, player: str | None, skip: int, most: int, *, hidden: bool = False, people: bool = False
    ) -> list[Rival]:
        if not player:
            return []
        return await self.database.run(rivals.listed, player, skip, most, hidden=hidden, people=people)

    async def any_hidden(self, player: str | None) -> bool:
        return await self.database.run(rivals.any_hidden, player) if player else False

    async def find(self, player: str, rival: str) -> Rival | None:
        return await self.database.run(rivals.find, player, rival)

    async def history(self, player: str, rival: Rival) -> History:
        return await self.database.run(rivals.history, player, rival.id)

    async def past(self, player: str, rival: Rival, skip: int, most: int) -> list[Counted]:
        return await self.database.run(rivals.past, player, rival.id, skip, most)

    async def paper(self, player: str, rival: Rival) -> Counted | None:
        return await self.database.run(
            rivals.added, player, rival.id, proposals.result_id(player, rival.id, PAPER)
        )

    async def offers(self, player: str | None, rival: str | None = None) -> Offers:
        return await self.database.run(_offers, player, rival) if player else Offers([], [], [], {})

    async def last_table(self, player: str, rival: Rival) -> Table:
        return await self.lobby.with_current_offer(
            await self.database.run(rivals.last_table, player, rival.id)
        )

    async def challenge(self, player: Player, rival: Rival, settings: Settings | None = None) -> str | None:
        """Offer a rematch of the last match. Returns the table to go to."""
        # Nobody accepts rules unseen, so a challenge that is already waiting is only shown.
        if waiting := await self.database.run(offers.open_for, player.id, rival.id):
            return waiting[0].id
        last = await self.database.run(rivals.last_table, player.id, rival.id)
        return await self.lobby.rematch(last, player, settings=settings)

    async def check_challenge(self, player: str, rival: str, follows: str, seat: int) -> None:
        await self.database.run(offers.check, player, rival, follows, seat, self.now())

    async def challenge_made(self, player: str, rival: str) -> None:
        await self.database.run(declines.remove, player, rival, declines.CHALLENGE)

    async def challenge_failed(self, player: str, rival: str, why: str, title: str) -> None:
        with suppress(RaceError):  # another server has told them
            await self.database.run(
                declines.add, player, Decline(rival, declines.CHALLENGE, why, title), self.now()
            )

    async def hide(self, player: str, rival: Rival, hidden: bool) -> None:
        """Hiding also declines whatever the rival has sent."""
        waiting = await self.database.run(offers.open_for, player, rival.id)
        with suppress(RaceError):  # the same form, sent twice
            await self.database.run(rivals.set_hidden, player, rival.id, hidden)
        if hidden:
            await self.database.run(proposals.decline_all, player, rival.id, self.now())
            for challenge in waiting:
                if not challenge.mine:
                    await self.lobby.decline(challenge.follows, player, challenge.id)
        await self.channels.refresh_pages(player, rival.id)

    async def propose_paper(self, player: str, rival: Rival, won: int, lost: int, seen: str = "") -> bool:
        result_id = proposals.result_id(player, rival.id, PAPER)
        return await self._propose(player, rival, result_id, PAPER, "", (Side(won), Side(lost)), seen)

    async def propose_pad(
        self, player: str, rival: Rival, key: str, title: str, sides: Pair[Side], seen: str = ""
    ) -> bool:
        """`key` tells one match on a pad from another."""
        result_id = proposals.result_id(player, rival.id, f"pad {key}")
        return await self._propose(player, rival, result_id, "pad", title, sides, seen)

    async def propose_removal(self, player: str, rival: Rival, result_id: str, seen: str) -> None:
        if old := await self.database.run(rivals.added, player, rival.id, result_id):
            await self._propose(player, rival, old.id, old.kind, old.title, NOTHING, seen)

    async def dismiss(self, player: str, rival: Rival, decline_id: str) -> None:
        await self.database.run(declines.remove, player, rival.id, decline_id)
        await self.channels.refresh_pages(player)

    async def answer(self, player: str, rival: Rival, result_id: str, version: str, agrees: bool) -> bool:
        """Returns False if the answer came too late."""
        done = await self.database.run(
            proposals.answer, player, rival.id, result_id, version, agrees, self.now()
        )
        await self.channels.refresh_pages(player, rival.id)
        return done

    async def _propose(
        self, player: str, rival: Rival, result_id: str, kind: str, title: str, sides: Pair[Side], seen: str
    ) -> bool:
        """Returns whether it waits for an answer. Raises `UnseenError` unless `seen` is what it replaces."""
        if rival.bot:
            raise IllegalError("A bot cannot agree to a result.")
        if rival.former:
            raise IllegalError("This player has left, so they can’t agree to a result.")
        proposal = Proposal(result_id, rival.id, True, kind, title, sides, self.now())
        try:
            waits = await self.database.run(proposals.propose, player, proposal, seen)
        except RaceError:  # sent twice at once, so the second now finds the first
            waits = await self.database.run(proposals.propose, player, proposal, seen)
        await self.channels.refresh_pages(player, rival.id)
        return waits


def _offers(connection: Connection, player: str, rival: str | None) -> Offers:
    matches = offers.open_for(connection, player, rival)
    results = proposals.open_for(connection, player, rival)
    declined = declines.unread(connection, player, rival)
    others = sorted({one.rival for sent in (matches, results, declined) for one in sent})
    return Offers(matches, results, declined, rivals.names(connection, player, others) if others else {})
