"""Getting people to a table: opening one, accepting an invitation, and a rematch."""

import secrets
from dataclasses import replace

from spadille.bots.roster import BOTS, bot_name
from spadille.game.errors import IllegalError, SpadilleError
from spadille.game.fields import Json
from spadille.game.hand import Hand
from spadille.game.match import Match
from spadille.game.rules import Rules
from spadille.game.stock import cut
from spadille.table import players
from spadille.table.events import Event
from spadille.table.players import Player
from spadille.table.referee import NoTableError, Referee
from spadille.table.settings import Settings
from spadille.table.storage import store
from spadille.table.table import Rematch, Rematching, Table

MAX_UNFINISHED = 30
MAX_ACTIVE = 10_000
"""Unfinished tables with an event in the last hour, on the whole server."""


class LimitError(SpadilleError):
    """A stated limit was reached."""


async def open_table(referee: Referee, host: Player, settings: Settings, bot: str | None) -> str:
    """A new table against a bot, or an invitation. Returns its id."""
    table_id = new_id()
    await _open(referee, table_id, host, settings, bot)
    return table_id


async def open_retry(referee: Referee, player: Player, before: Match) -> str:
    """A table at which the player takes over the seat to move, against the strongest bot."""
    hand, seat, rules = before.hand, before.turn, before.rules
    assert hand
    assert seat is not None
    rules = Rules.of(rules, hand_limit=max(1, rules.hand_limit - len(before.results)))
    settings = Settings(rules, head_start=before.scores, head_bags=before.bags)
    table_id = new_id()
    await _open(referee, table_id, player, settings.swapped() if seat else settings, BOTS[-1], retried=hand)
    return table_id


async def accept(referee: Referee, table_id: str, guest: Player) -> None:
    """Take the free seat. Whoever comes later, or again, changes nothing."""

    def sit(table: Table, now: float) -> Event | None:
        return Event("sit", now, 1, sitter) if may_accept(table, guest.id) else None

    if may_accept(await referee.table(table_id), guest.id):
        sitter = await _sitter(referee, guest, "Guest")
        await referee.submit(table_id, sit)


async def rename_host(referee: Referee, table_id: str, host: Player) -> None:
    """Put the host's new name on an invitation that is still open."""

    def sit(table: Table, now: float) -> Event | None:
        hosting = table.status == "inviting" and table.seat_of(host.id) == 0
        return Event("sit", now, 0, {"player": host.id, "name": _name(host, "Host")}) if hosting else None

    await referee.submit(table_id, sit)


def may_accept(table: Table, player: str | None) -> bool:
    invited = not table.follows or table.follows.opponent == player
    return table.status == "inviting" and table.seat_of(player) is None and invited


async def rematch(referee: Referee, table_id: str, player: Player) -> str:
    """The first to ask opens the next table, and the second accepts it. Returns its id."""
    old = await referee.table(table_id)
    if (seat := old.seat_of(player.id)) is None or old.status != "over":
        raise IllegalError("Only the players of a finished match can ask for a rematch.")
    player, offer = replace(player, name=player.name or old.record.players[seat]), old.rematch
    if not (offer and await _is_open(referee, offer.table)):
        # The host is seat 0, and a head start stays with the player who had it.
        next_id, settings = new_id(), old.settings.swapped() if seat else old.settings
        await _open(referee, next_id, player, settings, old.bot, Rematching(old.id, old.players[1 - seat]))

        def ask(table: Table, now: float) -> Event | None:
            return Event("rematch", now, seat, {"table": next_id}) if table.rematch == old.rematch else None

        offer = (await referee.submit(table_id, ask)).rematch or Rematch(next_id, seat)
        if offer.table != next_id:
            await referee.withdraw(next_id)  # both asked at once, and the other was first
    await accept(referee, offer.table, player)
    return offer.table


async def cancel(referee: Referee, table_id: str, player: str | None) -> None:
    """Take back an invitation, and the offer of a rematch that led to it."""

    def take_back(old: Table, now: float) -> Event | None:
        return (
            Event("rematch", now, data={"table": None})
            if old.rematch and old.rematch.table == table_id
            else None
        )

    table = await referee.table(table_id)
    if table.seat_of(player) is None:
        raise IllegalError("Only the player who sent an invitation can cancel it.")
    await referee.withdraw(table_id)
    if table.follows and table.status == "inviting":
        await referee.submit(table.follows.table, take_back)


async def _is_open(referee: Referee, table_id: str) -> bool:
    try:
        return (await referee.table(table_id)).status != "over"
    except NoTableError:
        return False


async def _open(
    referee: Referee,
    table_id: str,
    host: Player,
    settings: Settings,
    bot: str | None,
    follows: Rematching | None = None,
    retried: Hand | None = None,
) -> None:
    now = referee.now()
    if await referee.database.run(store.count_active, now - 3_600) >= MAX_ACTIVE:
        raise LimitError(f"This server has reached its limit of {MAX_ACTIVE:,} open tables. Try again later.")
    secret, cutting = secrets.token_hex(32), cut(None)
    while retried and cutting.winner != retried.first ^ retried.turn:
        cutting = cut(None)
    opening = {"settings": settings.to_json(), "cut": cutting.rounds, "secret": secret, "follows": follows}
    events = [
        Event("open", now, data=opening),
        Event("sit", now, 0, await _sitter(referee, host, "Player" if bot else "Host")),
    ]
    if bot:
        events.append(Event("sit", now, 1, {"bot": bot_name(bot), "name": bot_name(bot).title()}))
    if retried:
        so_far = {"stock": " ".join(retried.stock), "actions": " ".join(retried.actions)}
        events.append(Event("setup", now, data=so_far))
    await referee.database.run(store.create, Table.of(table_id, events), events)


async def _sitter(referee: Referee, player: Player, nameless: str) -> Json:
    if len(await referee.database.run(players.unfinished, player.id)) >= MAX_UNFINISHED:
        raise LimitError(f"You have {MAX_UNFINISHED} unfinished matches. Finish, resign or cancel one first.")
    newcomer = await referee.database.run(players.is_newcomer, player.id)
    return {"player": player.id, "name": _name(player, nameless), "newcomer": newcomer}


def _name(player: Player, nameless: str) -> str:
    # Every page calls its own player "You".
    return player.name if player.name.lower() not in ("", "you") else nameless


def new_id() -> str:
    """Unguessable, and free of letters that are misread or that a chat app would drop from a link."""
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(14))
