"""The daily deal and shared hands: making them, each player's one try, and `expert`'s result for a day."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from itertools import count
from typing import NamedTuple

from spadille.game.record import Record
from spadille.game.stock import Cut, cut
from spadille.site.daily import queries as stored
from spadille.site.daily.queries import Ranking, Secret, Shared, Try
from spadille.site.frame.host import Bots
from spadille.site.frame.http import NotFoundError
from spadille.site.frame.players import Player
from spadille.site.frame.storage.database import Database, RaceError, StorageError
from spadille.site.table import Lobby
from spadille.system.installation import source_hash
from spadille.table.opening import DealSource, FairDeals
from spadille.table.shared_deal import SharedDeal, daily_deal, daily_id, day_of, streak

log = logging.getLogger("spadille")


class NoDealError(NotFoundError):
    def __init__(self) -> None:
        days = stored.UNTRIED_DAYS
        super().__init__(f"We can’t find that deal. If nobody tries one, it is gone after {days} days.")


class DealsOfDate(FairDeals):
    """The same cards on every device, with no server to hand them out."""

    def __init__(self, day: int) -> None:
        self._day, self._asked = day, count()

    def cut(self) -> Cut:
        return cut(self._day)

    def secret(self) -> str:
        return sha256(f"daily {self._day} {next(self._asked)}".encode()).hexdigest()


class Today(NamedTuple):
    """Where a player stands with the daily deal."""

    day: int
    attempt: Try | None
    streak: int
    left_over: int | None
    """An earlier day whose try they have yet to finish, and which will still count."""
    scores: dict[int, int | None]
    """Of each day that counts. It is None until Fox has played that day."""


class SharedDeals:
    def __init__(self, database: Database, lobby: Lobby, bots: Bots, now: Callable[[], float]) -> None:
        self._database, self._lobby, self._bots, self._now = database, lobby, bots, now
        self.cards_of: Callable[[int], DealSource] = DealsOfDate
        self.bot_version = source_hash("game", "solver", "bots")[:16]
        self._playing: dict[tuple[str, str], asyncio.Task[None]] = {}

    async def find(self, deal_id: str) -> SharedDeal | None:
        return await self._database.run(stored.find, deal_id)

    async def attempt(self, deal_id: str, player: str | None) -> Try | None:
        return await self._database.run(stored.attempt, deal_id, player) if player else None

    async def results(self, deal: SharedDeal, player: str | None) -> Ranking:
        return await self._database.run(stored.results, deal, player)

    async def shared_by(self, owner: str | None, skip: int, most: int) -> list[Shared]:
        return await self._database.run(stored.shared_by, owner, skip, most) if owner else []

    async def today(self, player: str | None, offset: int = 0) -> Today:
        """`offset` is the seconds by which the player's time zone is ahead of UTC."""
        day = day_of(self._now() + offset)
        if not player:
            return Today(day, None, 0, None, {})
        days = await self._database.run(stored.days_played, player)
        attempt = await self.attempt(daily_id(day), player)
        resigned = attempt and attempt.over and day not in days
        begun = [one.day for one in await self.secrets(player) if one.table_id and one.day < day]
        return Today(day, attempt, 0 if resigned else streak(days, day), min(begun, default=None), days)

    async def is_open_in(self, review_id: str) -> bool:
        """Whether a review holds cards of a daily deal that somebody may yet play."""
        stocks = [stock for secret in await self.secrets(None) for stock in secret.stocks]
        return bool(stocks and await self.stocks_in_review(review_id, stocks))

    async def secrets(self, player: str | None) -> list[Secret]:
        return await self._database.run(stored.secrets, player, day_of(self._now()))

    async def stocks_in_review(self, review_id: str, stocks: list[str]) -> list[str]:
        return await self._database.run(stored.stocks_in_review, review_id, stocks)

    async def share(self, deal: SharedDeal, target: Record) -> None:
        with suppress(RaceError):  # a doubled tap
            await self._database.run(stored.add_hand, deal, target, self._now())

    async def start_daily(self, player: Player, offset: int = 0) -> str:
        """The day's cards do not exist until its first player asks for them."""
        day = day_of(self._now() + offset)
        while not (deal := await self.find(daily_id(day))):
            with suppress(RaceError):  # another's cards were stored first, and they stand
                await self._database.run(stored.add, daily_deal(day, self.cards_of(day)))
        table_id = await self.start(deal, player)
        await self.target(deal, self.bot_version, wait=0)
        return table_id

    async def start(self, deal: SharedDeal, player: Player) -> str:
        """The id of the player's one table for this deal, which is opened if they have none."""
        if not await self.attempt(deal.id, player.id):
            with suppress(RaceError):  # their other tab was first
                return await self._lobby.open(player, deal.plan(self.bot_version))
        if not (attempt := await self.attempt(deal.id, player.id)):
            raise NoDealError
        return attempt.table_id

    async def target(self, deal: SharedDeal, key: str, wait: float) -> Record | None:
        """The record to compare with. If there is none, the bot sets out to make it, for `wait` seconds."""
        if target := await self._database.run(stored.target, deal.id, key):
            return target
        if deal.day is None:  # a hand and its target are stored and deleted together
            raise NoDealError
        if (deal.id, key) not in self._playing:
            self._playing[deal.id, key] = asyncio.create_task(self._set_target(deal, key))
        await asyncio.wait([self._playing[deal.id, key]], timeout=wait)
        return await self._database.run(stored.target, deal.id, key)

    def close(self) -> None:
        for task in self._playing.values():
            task.cancel()

    async def _set_target(self, deal: SharedDeal, key: str) -> None:
        try:
            # Compiling in the pool would hold up the draw at every table.
            while not self._bots.is_ready(deal.bot):
                self._bots.warm_up()
                await asyncio.sleep(0.2)
            await self._database.run(stored.add_target, deal.id, key, await self._played_by_bot(deal))
        except (RaceError, StorageError):
            pass  # another server's stands, or the next page that needs it tries again
        except Exception:
            log.exception("The bot could not play the daily deal, and will try again.")
        finally:
            del self._playing[deal.id, key]

    async def _played_by_bot(self, deal: SharedDeal) -> Record:
        """A move at a time, so that it waits its turn with the tables' bots."""
        match, bot = deal.settings.new_match(deal.first), deal.bot
        for stock in deal.stocks:
            match = match.deal(stock)
            while match.legal:
                match = match.apply(await self._bots.choice(bot, match.view(), deal.seed))
        return Record(match, (bot.title(), bot.title()), (bot, bot))
