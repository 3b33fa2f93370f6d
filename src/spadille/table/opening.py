"""Where a table's cards come from, and the events that begin a match, a rematch, a retry or a shared deal."""

import secrets
from dataclasses import replace
from typing import NamedTuple, Protocol

from spadille.bots.roster import bot_name
from spadille.game.fields import OTHER, Pair
from spadille.game.hand import Hand
from spadille.game.match import Match
from spadille.game.rules import Rules
from spadille.game.stock import Cut, Stock, cut
from spadille.table.events import CallOff, Event, Given, Open, Setup, Sit, Strangers
from spadille.table.settings import Settings
from spadille.table.table import Previous, Table


class DealSource(Protocol):
    def cut(self) -> Cut:
        """For a new table."""

    def secret(self) -> str:
        """The server's share of a fair deal, whose hash is published a hand ahead."""

    def preset(self, table: Table) -> Stock | None:
        """A fixed stock for the table's next hand, or None for a fair deal."""


class FairDeals:
    """Shuffles that neither the server nor a player can choose, unless the table's cards are given."""

    def cut(self) -> Cut:
        return cut(None)

    def secret(self) -> str:
        return secrets.token_hex(32)

    def preset(self, table: Table) -> Stock | None:
        return tuple(table.given.stocks[table.hands_dealt].split()) if table.given else None


class Person(NamedTuple):
    id: str
    name: str
    newcomer: bool


class Plan(NamedTuple):
    """What a new table is to be."""

    settings: Settings
    bot: str | None = None
    follows: Previous | None = None
    retried: Hand | None = None
    given: Given | None = None
    first: int | None = None
    """The seat that must win the cut."""
    pair: Pair[str] | None = None
    """The names of two people who share the host's device."""
    strangers: bool = False


def new_id() -> str:
    """Unguessable, and free of letters that are misread or that a chat app would drop from a link."""
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(14))


def original_id(table_id: str) -> str:
    """A restored copy that has replaced an earlier one has a suffix."""
    return table_id.partition("_")[0]


def opening_events(plan: Plan, host: Person, deals: DealSource, now: float) -> list[Event]:
    cutting, hand = deals.cut(), plan.retried
    while plan.first not in (None, cutting.winner):
        cutting = deals.cut()
    name = host.name
    # A bot does not mind waiting, so nobody forfeits to one.
    settings = replace(plan.settings, days=None) if plan.bot else plan.settings
    if plan.pair:
        name, settings = plan.pair[0], replace(settings, clock=None, days=None, rated=False)
    events = [
        Open(now, 0, settings.to_json(), cutting.rounds, deals.secret(), plan.follows),
        Sit(now, 0, name, host.id, newcomer=host.newcomer),
    ]
    if plan.strangers:
        events.append(Strangers(now, 0))
    if plan.pair:
        events.append(Sit(now, 1, plan.pair[1], host.id, newcomer=host.newcomer))
    if plan.bot:
        events.append(Sit(now, 1, bot_name(plan.bot).title(), bot=bot_name(plan.bot)))
    if hand:
        events.append(Setup(now, 0, " ".join(hand.stock), " ".join(hand.actions)))
    if plan.given:
        events.append(replace(plan.given, at=now))
    return events


def plan_retry(before: Match, bot: str) -> Plan:
    """The player takes over the seat to move."""
    hand = before.hands[-1]
    return Plan(settings_from(before, hand.turn), bot, retried=hand, first=hand.first ^ hand.turn)


def settings_from(match: Match, seat: int) -> Settings:
    """For a table that takes up a match at its hand in progress, with `seat` as the host."""
    rules = Rules.of(match.rules, hand_limit=max(1, match.rules.hand_limit - len(match.results)))
    settings = Settings(rules, head_start=match.scores, head_bags=match.bags)
    return settings.swapped() if seat else settings


def whole_match(rules: Rules) -> Rules:
    """The rules, without the hand limit that `settings_from` gave them."""
    return Rules.of(rules, hand_limit=Rules.of(scoring=rules.scoring).hand_limit)


def plan_rematch(old: Table, seat: int) -> Plan:
    """Whoever asks is the host, and a head start stays with the player who had it."""
    if old.one_device:
        return Plan(old.settings, follows=Previous(old.id, None), pair=old.record.players)
    settings = old.settings.swapped() if seat else old.settings
    if old.prearranged:  # its scores and its hand limit were those of a match half played
        settings = replace(settings, rules=whole_match(settings.rules), head_start=(0, 0), head_bags=(0, 0))
    return Plan(settings, old.bot, Previous(old.id, old.players[OTHER[seat]]), strangers=old.strangers)


def may_accept(table: Table, player: str | None) -> bool:
    invited = not table.follows or table.follows.opponent == player
    return table.status == "inviting" and table.seat_of(player) is None and invited


def acceptance(guest: Person, table: Table, now: float) -> Event | None:
    """The guest takes the free seat. Whoever comes later, or again, changes nothing."""
    return Sit(now, 1, guest.name, guest.id, newcomer=guest.newcomer) if may_accept(table, guest.id) else None


def setting_aside(table: Table, now: float) -> Event | None:
    """Calls off a retry that its player has left behind."""
    return CallOff(now, 0) if table.status == "playing" else None


def renaming(player: str, name: str, table: Table, now: float) -> Event | None:
    """The host's new name, on an invitation that is still open. A stranger is not told it."""
    hosting = table.status == "inviting" and table.seat_of(player) == 0 and not table.strangers
    return Sit(now, 0, name, player) if hosting and name != table.record.players[0] else None
